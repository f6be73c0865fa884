"""Writes what PyTorch gives for FETILDA's head, and scikit-learn for the regressors, to test/fixtures/references."""

import json
import pathlib
import sys

import numpy as np
import torch
from safetensors.torch import save_file
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.svm import SVR

ROOT = pathlib.Path(__file__).parents[2]
OUT = ROOT / "test/fixtures/references"
sys.path.append(str(ROOT / "bench/peers"))
from fetilda import Head


def write_head():
    torch.manual_seed(0)
    head = Head(4, 2, divides=False).eval()
    lengths, numbers, targets = torch.tensor([2, 5, 1]), torch.randn(3, 2), torch.randn(3)
    chunks = torch.randn(5, 3, 4, requires_grad=True)
    found = {"chunks": chunks, "lengths": lengths, "numbers": numbers, "targets": targets}
    found |= {f"weight.{name}": value for name, value in head.named_parameters()}
    for name, head.divides in {"whole": False, "divided": True}.items():
        output, attention, _ = head(chunks, lengths, numbers)
        weights = {**dict(head.named_parameters()), "chunks": chunks}
        gradients = torch.autograd.grad(((output - targets) ** 2).mean(), list(weights.values()))
        found |= {f"{name}.output": output, f"{name}.attention": attention}
        found |= {f"{name}.gradient.{key}": gradient for key, gradient in zip(weights, gradients)}
    save_file({key: value.detach().float().contiguous() for key, value in found.items()}, OUT / "fetilda.safetensors")


def write_regressors():
    random = np.random.default_rng(0)
    x = (random.normal(size=(70, 6)) * (random.random((70, 6)) < 0.7)).round(2)
    y = (np.sin(x[:, 0]) + x[:, 1] / 2 + random.normal(size=70) / 5).round(2)
    seen, new, known = x[:60], x[60:], y[:60]
    texts = [" ".join(random.choice(["net", "loss", "sales", "rose", "fell"], 9)) for _ in range(8)]
    predictions = {
        "linear": LinearRegression().fit(seen, known).predict(new),
        "ridge": Ridge(alpha=3).fit(seen, known).predict(new),
        "kernel ridge": KernelRidge(kernel="rbf", alpha=0.1, gamma=0.1).fit(seen, known - known.mean()).predict(new) + known.mean(),
        "support vectors": SVR(C=0.1, epsilon=1e-4, gamma=0.2, tol=1e-6).fit(seen, known).predict(new),
        "wide support vectors": SVR(C=10, epsilon=0.2, gamma=0.2, tol=1e-6).fit(seen, known).predict(new),
    }
    words = TfidfVectorizer(sublinear_tf=True).fit_transform(texts)
    found = {"x": x.tolist(), "y": known.tolist(), "texts": texts, "cosines": (words @ words.T).toarray()[0].tolist()}
    found["predictions"] = {name: values.tolist() for name, values in predictions.items()}
    (OUT / "regressors.json").write_text(json.dumps(found) + "\n")


write_head()
write_regressors()
