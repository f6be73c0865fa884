"""Times the mask search, and prediction with Avg-Avg's Mahalanobis distance, in PyTorch. Usage: time_pages.py JOB.json."""

import json
import os
import sys
import time

import torch
import transformers as hf
from safetensors.torch import load_file
from sklearn.covariance import LedoitWolf
from torch.nn.functional import normalize

hf.logging.set_verbosity_error()
hf.logging.disable_progress_bar()
torch.set_num_threads(len(os.sched_getaffinity(0)))
torch.set_grad_enabled(False)
with open(sys.argv[1], encoding="utf-8") as file:
    job = json.load(file)
model = hf.AutoModelForSequenceClassification.from_pretrained(job["model"], attn_implementation="sdpa")
if job["precision"] == "int8":
    model = torch.ao.quantization.quantize_dynamic(model, {torch.nn.Linear}, dtype=torch.qint8)
tokenizer = hf.AutoTokenizer.from_pretrained(job["model"])
heads = model.config.num_attention_heads


def encoded(texts):
    """One page at a time, which needs no padding."""
    return [tokenizer(text, truncation=True, max_length=512, return_tensors="pt") for text in texts]


def silence(layer, silenced):
    keeps = torch.tensor([float(head not in silenced) for head in range(heads)])
    keeps = keeps.repeat_interleave(model.config.hidden_size // heads)
    return layer.attention.output.dense.register_forward_pre_hook(lambda _, inputs: inputs[0] * keeps)


def search(train, validation):
    similarities = []
    for mask in job["masks"]:
        hooks = [silence(layer, silenced) for layer, silenced in zip(model.bert.encoder.layer, mask)]
        known, new = (normalize(torch.cat([model.bert(**page)[0][:, 0] for page in pages])) for pages in (train, validation))
        similarities.append((new @ known.T).topk(10).values.mean().item())
        for hook in hooks:
            hook.remove()
    return similarities


def predictor():
    vectors = load_file(f"{job['model']}/reference.safetensors")["train.average"].double()
    with open(f"{job['model']}/classifier.json", encoding="utf-8") as file:
        labels = torch.tensor([example["label"] for example in json.load(file)["examples"]])
    centres = torch.stack([vectors[labels == label].mean(0) for label in labels.unique()])
    precision = torch.tensor(LedoitWolf(assume_centered=True).fit(vectors - centres[labels]).precision_)
    directions = normalize(vectors)

    def predict(page):
        output = model(**page, output_hidden_states=True)
        average = torch.cat(output.hidden_states[1:]).mean((0, 1)).double()
        output.logits.softmax(1), (directions @ average).topk(3)
        return ((average - centres) @ precision * (average - centres)).sum(1).min().sqrt().item()

    return predict


predict = predictor()
predict(encoded(["Warm up."])[0])
train, validation = encoded(job["train"]), encoded(job["validation"])
started = time.perf_counter()
similarities = search(train, validation)
searched = time.perf_counter()
novelties = [predict(page) for page in encoded(job["pages"])]
seconds = {"search": searched - started, "predict": time.perf_counter() - searched}
print(json.dumps({"seconds": seconds, "similarities": similarities, "novelties": novelties}))
