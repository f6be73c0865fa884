"""Writes test/fixtures/references/novelty.json: what pytorch-ood and scikit-learn make of some seeded features."""

import json
from pathlib import Path

import numpy
import torch
from pytorch_ood import detector
from scipy.optimize import minimize_scalar
from sklearn.covariance import LedoitWolf
from sklearn.decomposition import PCA
from sklearn.metrics import roc_auc_score, roc_curve, silhouette_score
from sklearn.neighbors import NearestNeighbors

WIDTH, LABELS = 12, 3
torch.manual_seed(0)
centres, mixing = 2 * torch.randn(LABELS, WIDTH), torch.randn(WIDTH, WIDTH) / 2
layer = torch.nn.Linear(WIDTH, LABELS)
layer.weight.data = centres / 8 + torch.randn(LABELS, WIDTH) / 5


def drawn(count, spread=1.0):
    labels = torch.arange(count) % LABELS
    head = centres[labels] + spread * torch.randn(count, WIDTH) @ mixing
    views = {"head": head, "first": head, "pretrained": head.flip(1) + torch.randn(count, WIDTH), "logits": layer(head).detach()}
    return views, labels


(train, labels), (validation, truths), (probes, _) = drawn(45), drawn(21, 1.5), drawn(8, 2.0)
head, logits = probes["head"], probes["logits"]


def shrunk(view, count=45):
    """Squared Mahalanobis distances under Ledoit and Wolf's covariance."""
    vectors, classes = train[view][:count].double().numpy(), labels[:count].numpy()
    means = numpy.stack([vectors[classes == label].mean(0) for label in range(LABELS)])
    covariance = LedoitWolf(assume_centered=True).fit(vectors - means[classes])
    return lambda views: numpy.min([covariance.mahalanobis(views[view].double().numpy() - mean) for mean in means], 0)


def standardised(distance):
    return (distance(probes) - distance(validation).mean()) / distance(validation).std(ddof=1)


def softened_loss(temperature):
    doubt = 1 / (len(truths) + 2)
    targets = torch.full((len(truths), LABELS), doubt / (LABELS - 1)).scatter(1, truths[:, None], 1 - doubt)
    return torch.nn.functional.cross_entropy(validation["logits"].double() / temperature, targets.double()).item()


vim = detector.ViM(None, WIDTH // 2, layer.weight, layer.bias).fit_features(train["head"], labels)
principal = PCA(WIDTH // 2).fit(train["head"].numpy())
share = numpy.linalg.norm(principal.transform(head.numpy()), axis=1) / numpy.linalg.norm(head.numpy() - principal.mean_, axis=1)
familiar, unfamiliar = validation["logits"][:, 0].round(decimals=0).tolist(), logits[:, 0].round(decimals=0).tolist()
is_familiar, liking = [1] * len(familiar) + [0] * len(unfamiliar), [-score for score in familiar + unfamiliar]
false_rates, true_rates, _ = roc_curve(is_familiar, liking, drop_intermediate=False)
distances, _ = NearestNeighbors(n_neighbors=10, metric="cosine").fit(train["first"]).kneighbors(validation["first"])

reference = {
    "train": train,
    "validation": validation,
    "probes": probes,
    "labels": labels,
    "truths": truths,
    "weights": layer.weight,
    "biases": layer.bias,
    "pytorchOod": {
        "max-softmax": detector.MaxSoftmax(None).predict_logits(logits),
        "max-logit": detector.MaxLogit(None).predict_logits(logits),
        "energy": detector.EnergyBased(None).predict_logits(logits),
        "kl": detector.KLMatching(None).fit_logits(validation["logits"]).predict_logits(logits),
        "gradnorm": detector.GradNorm(layer, lambda name: name == "weight").predict(head),
        "knn": detector.KNN(None, k=10).fit_features(train["first"], labels).predict_features(head),
        "vim": vim.predict_features(head),
        "residual": ((head - vim.u) @ vim.principal_subspace).norm(dim=1),
    },
    # It gives half the squared distance, under a covariance that is not divided by the number of rows.
    "unshrunk": (2 * 45 * detector.Mahalanobis(None).fit_features(train["first"], labels).predict_features(head)).sqrt(),
    "scikitLearn": {
        "mahalanobis": shrunk("first")(probes) ** 0.5,
        "gnome": (standardised(shrunk("first")) + standardised(shrunk("pretrained"))) / 2,
        "neco": -share * logits.max(1).values.numpy(),
    },
    "fromNineRows": shrunk("first", 9)(probes) ** 0.5,
    "silhouette": silhouette_score(validation["first"].numpy(), truths.numpy(), metric="cosine"),
    "temperature": minimize_scalar(softened_loss, bounds=(0.01, 100), options={"xatol": 1e-9}).x,
    "similarity": 1 - distances.mean(),
    "separation": {
        "scores": {"familiar": familiar, "unfamiliar": unfamiliar},
        "auroc": roc_auc_score(is_familiar, liking),
        "fpr": false_rates[numpy.argmax(true_rates >= 0.95)],
    },
}
path = Path(__file__).parents[2] / "test/fixtures/references/novelty.json"
path.write_text(json.dumps(reference, default=lambda values: values.tolist(), separators=(",", ":")) + "\n")
