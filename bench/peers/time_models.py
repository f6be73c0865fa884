"""Times PyTorch with transformers on one job. Usage: time_models.py JOB.json. bench/time-models.js is its twin."""

import json
import os
import resource
import statistics
import sys
import time

import torch
import transformers as hf


def loaded(kind, job, **options):
    model = kind.from_pretrained(job["model"], dtype=torch.float32, attn_implementation="sdpa", **options)
    if job.get("precision") == "int8":
        model = torch.ao.quantization.quantize_dynamic(model, {torch.nn.Linear}, dtype=torch.qint8, inplace=True)
    return model, hf.AutoTokenizer.from_pretrained(job["model"])


def embed(job):
    model, tokenizer = loaded(hf.AutoModel, job)

    @torch.inference_mode()
    def run(texts):
        pieces = tokenizer(texts, add_special_tokens=False)["input_ids"]
        chunks = sorted((ids[at : at + 510] for ids in pieces for at in range(0, len(ids), 510)), key=len)
        # Sorted by length, in the batches that were quickest.
        size = 1 if len(chunks[-1]) > 256 else 32
        for at in range(0, len(chunks), size):
            ids = [[tokenizer.cls_token_id, *chunk, tokenizer.sep_token_id] for chunk in chunks[at : at + size]]
            model(**tokenizer.pad({"input_ids": ids}, return_tensors="pt"))
        return sum(map(len, pieces))

    run(["Warm up."])
    started = time.perf_counter()
    return {"tokens": run(job["texts"]), "seconds": time.perf_counter() - started}


def zero_shot(job):
    model, tokenizer = loaded(hf.AutoModelForSequenceClassification, job)
    pipeline = hf.pipeline("zero-shot-classification", model=model, tokenizer=tokenizer, device="cpu")
    pipeline("Warm up.", job["labels"])
    started = time.perf_counter()
    results = pipeline(job["texts"], job["labels"], batch_size=len(job["labels"]))
    seconds = time.perf_counter() - started
    return {"seconds": seconds, "probabilities": [dict(zip(result["labels"], result["scores"])) for result in results]}


def explain(job):
    """shap's exact explainer, with a word's absence as its baseline."""
    import numpy
    import shap

    model, tokenizer = loaded(hf.AutoModelForSequenceClassification, job)
    words, labels, size = job["text"].split(), job.get("labels"), job["batchSize"]
    if labels:
        pipeline = hf.pipeline("zero-shot-classification", model=model, tokenizer=tokenizer, device="cpu")
        scores = lambda texts: [[row["scores"][row["labels"].index(label)] for label in labels] for row in pipeline(texts, labels, batch_size=size)]
    else:
        pipeline = hf.pipeline("text-classification", model=model, tokenizer=tokenizer, device="cpu", top_k=None)
        scores = lambda texts: [[part["score"] for part in sorted(row, key=lambda part: part["label"])] for row in pipeline(texts, batch_size=size)]
    text_of = lambda mask: " ".join(word for word, kept in zip(words, mask) if kept) + "."
    explained = lambda outputs: shap.ExactExplainer(outputs, numpy.zeros((1, len(words))))(numpy.ones((1, len(words))))
    # shap compiles its loops at their first use.
    explained(lambda masks: numpy.stack([masks.sum(1)] * 2, 1))
    scores(["Warm up."])
    started = time.perf_counter()
    values = explained(lambda masks: numpy.array(scores([text_of(mask) for mask in masks]))).values[0]
    return {"seconds": time.perf_counter() - started, "probabilities": [dict(enumerate(values[:, 0].tolist()))]}


def step(job):
    model, tokenizer = loaded(hf.AutoModelForSequenceClassification, job)
    optimiser = torch.optim.AdamW(model.train().parameters(), lr=5e-5, fused=True)
    times = []
    for at in range(job["steps"]):
        started = time.perf_counter()
        rows = job["rows"][at * job["batchSize"] :][: job["batchSize"]]
        batch = tokenizer([row["text"] for row in rows], return_tensors="pt")
        optimiser.zero_grad()
        model(**batch, labels=torch.tensor([int(row["label"]) for row in rows])).loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
        times.append(time.perf_counter() - started)
    return {"seconds": statistics.median(times)}


def fine_tune(job):
    started = time.perf_counter()
    hf.set_seed(job["seed"])
    labels = sorted({row["label"] for row in job["rows"]})
    model, tokenizer = loaded(hf.AutoModelForSequenceClassification, job, num_labels=len(labels))
    rows = lambda split: [{**tokenizer(row["text"]), "label": labels.index(row["label"])} for row in job["rows"] if row["split"] == split]
    arguments = hf.TrainingArguments(
        job["out"],
        num_train_epochs=job["epochs"],
        per_device_train_batch_size=16,
        learning_rate=5e-5,
        warmup_steps=0.1,
        weight_decay=0.01,
        seed=job["seed"],
        eval_strategy="epoch",
        save_strategy="epoch",
        save_only_model=True,
        load_best_model_at_end=True,
        metric_for_best_model="accuracy",
        report_to="none",
        disable_tqdm=True,
        use_cpu=True,
    )
    accuracy = lambda result: {"accuracy": float((result.predictions.argmax(-1) == result.label_ids).mean())}
    trainer = hf.Trainer(model, arguments, train_dataset=rows("train"), eval_dataset=rows("validation"), processing_class=tokenizer, compute_metrics=accuracy)
    trainer.train()
    seconds = time.perf_counter() - started
    return {"seconds": seconds, "accuracy": trainer.evaluate(rows("test"))["eval_accuracy"]}


def sweep(job):
    """FETILDA's frozen sweep. Unless it `caches`, it encodes in every epoch, as the paper does."""
    from fetilda import Head
    from sklearn.kernel_ridge import KernelRidge
    from sklearn.linear_model import Ridge
    from sklearn.svm import SVR

    started = time.perf_counter()
    model, tokenizer = loaded(hf.AutoModel, job)
    rows = job["rows"]
    for row, ids in zip(rows, tokenizer([row["text"] for row in rows], add_special_tokens=False)["input_ids"]):
        row["chunks"] = [torch.tensor([[tokenizer.cls_token_id, *ids[at : at + 510], tokenizer.sep_token_id]]) for at in range(0, len(ids), 510)]

    @torch.no_grad()
    def vectors(row):
        if not job["caches"] or "vectors" not in row:
            row["vectors"] = torch.cat([model(chunk).last_hidden_state.mean(1) for chunk in row["chunks"]])
        return row["vectors"]

    def batches(some):
        some = sorted(some, key=lambda row: len(row["chunks"]))
        return [some[at : at + 16] for at in range(0, len(some), 16)]

    def run(head, batch):
        previous = torch.tensor([[row["previous"]["target"]] for row in batch])
        lengths = torch.tensor([len(row["chunks"]) for row in batch])
        output, _, features = head(torch.nn.utils.rnn.pad_sequence([vectors(row) for row in batch]), lengths, previous, packs=False)
        return output, torch.cat([previous, features], 1), torch.tensor([row["targets"]["target"] for row in batch])

    @torch.no_grad()
    def read(head, some):
        return [torch.cat(parts).numpy() for parts in zip(*(run(head.eval(), batch) for batch in batches(some)))]

    def fitted(rate, some, validation):
        head = Head(model.config.hidden_size, 1, divides=False)
        optimiser = torch.optim.AdamW(head.parameters(), lr=rate, fused=True)
        for _ in range(job["epochs"]):
            for batch in batches(some):
                output, _, targets = run(head.train(), batch)
                optimiser.zero_grad()
                ((output - targets) ** 2).mean().backward()
                torch.nn.utils.clip_grad_norm_(head.parameters(), 1.0)
                optimiser.step()
            held = validation and read(head, validation)
        _, features, targets = read(head, some)
        for regressor in (Ridge(1.5), SVR(C=0.1, epsilon=1e-4), KernelRidge(kernel="rbf", alpha=0.1, gamma=0.1)):
            regressor.fit(features, targets).predict(held[1] if held else features)

    validation = [row for row in rows if row["date"] >= job["validationFrom"]]
    for rate in job["rates"]:
        fitted(rate, [row for row in rows if row["date"] < job["validationFrom"]], validation)
    fitted(job["rates"][0], rows, None)
    return {"seconds": time.perf_counter() - started}


def predict(job):
    """Loads a classifier that Tenkay saved."""
    model, loading = hf.AutoModelForSequenceClassification.from_pretrained(job["model"], output_loading_info=True)
    assert not loading["missing_keys"], loading
    pipeline = hf.pipeline("text-classification", model=model, tokenizer=job["model"], device="cpu", top_k=None)
    return {"probabilities": [{score["label"]: score["score"] for score in scores} for scores in pipeline(job["texts"])]}


hf.logging.set_verbosity_error()
hf.logging.disable_progress_bar()
torch.set_num_threads(len(os.sched_getaffinity(0)))
with open(sys.argv[1], encoding="utf-8") as file:
    job = json.load(file)
result = {"embed": embed, "zeroShot": zero_shot, "explain": explain, "step": step, "fineTune": fine_tune, "predict": predict, "sweep": sweep}[job["task"]](job)
print(json.dumps({**result, "megabytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6}))
