"""Writes what transformers and PyTorch compute, for test/support/parity.ts to compare with.

    architectures.py fixtures             the tiny seeded checkpoints and their references, into test/fixtures
    architectures.py real NAME FILE       the reference for a checkpoint on the hub, into FILE
"""

import json
import string
import sys
from pathlib import Path

import torch
import transformers as hf
from safetensors.torch import save_file
from tokenizers.pre_tokenizers import ByteLevel

FIXTURES = Path(__file__).parents[2] / "test" / "fixtures"
LABELS = ["negative", "neutral", "positive"]
NLI_LABELS = ["contradiction", "neutral", "entailment"]
TEXTS = [
    "Net sales rose 12% to $4.1 billion, while the margin fell on higher costs of freight.",
    "We may default.",
    "The loss narrowed as demand grew.",
]
SMALL = dict(hidden_size=16, num_hidden_layers=2, num_attention_heads=4, intermediate_size=24)
TINY = {
    "bert": {**SMALL, "num_hidden_layers": 4, "max_position_embeddings": 128},
    "roberta": {**SMALL, "max_position_embeddings": 130, "type_vocab_size": 1},
    "longformer": {**SMALL, "max_position_embeddings": 130, "type_vocab_size": 1, "attention_window": [6, 12]},
    "nystromformer": dict(SMALL, max_position_embeddings=12, num_landmarks=4, segment_means_seq_len=12, conv_kernel_size=5),
    "layoutlmv3": dict(SMALL, max_position_embeddings=130, coordinate_size=3, shape_size=2, input_size=12, patch_size=4),
    "bart": dict(
        d_model=16,
        max_position_embeddings=128,
        scale_embedding=True,
        **{f"{side}coder_{key}": size for side in ("en", "de") for key, size in dict(layers=2, attention_heads=4, ffn_dim=24).items()},
    ),
}


def write_tokenizer(kind, folder):
    if kind in ("bert", "nystromformer"):
        characters = string.ascii_lowercase + string.digits
        words = "the net sales loss profit rose fell we may of to on as".split()
        vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *".,$%", *characters, *(f"##{c}" for c in characters), *words]
        (folder / "vocab.txt").write_text("\n".join(vocabulary) + "\n")
        return hf.BertTokenizer.from_pretrained(folder)
    merges = [("Ġ", "t"), ("h", "e"), ("Ġt", "he"), ("e", "s")]
    vocabulary = ["<s>", "<pad>", "</s>", "<unk>", *sorted(ByteLevel.alphabet()), *map("".join, merges), "<mask>"]
    (folder / "vocab.json").write_text(json.dumps({token: index for index, token in enumerate(vocabulary)}))
    (folder / "merges.txt").write_text("#version: 0.2\n" + "".join(f"{a} {b}\n" for a, b in merges))
    return hf.RobertaTokenizer.from_pretrained(folder)


def write_checkpoint(kind, folder):
    """One file holds every head. No weight is left at zero or one, where a mistake could hide."""
    folder.mkdir(parents=True, exist_ok=True)
    tokenizer = write_tokenizer(kind, folder)
    labels = NLI_LABELS if kind in ("bart", "roberta") else LABELS
    config = hf.AutoConfig.for_model(kind, vocab_size=len(tokenizer), pad_token_id=tokenizer.pad_token_id, id2label=dict(enumerate(labels)), label2id={label: id for id, label in enumerate(labels)}, **TINY[kind])
    models = [hf.AutoModelForSequenceClassification.from_config(config)]
    if kind == "bert":
        models.append(hf.BertForPreTraining(config))
    elif kind not in ("bart", "layoutlmv3"):
        models.append(hf.AutoModelForMaskedLM.from_config(config))
    weights = {name: value for model in models for name, value in model.named_parameters()}
    torch.manual_seed(0)
    is_gain = lambda name: "norm" in name.lower() and name.endswith("weight")
    save_file({name: torch.randn_like(value) * 0.25 + is_gain(name) for name, value in weights.items()}, folder / "model.safetensors", {"format": "pt"})
    config.save_pretrained(folder)
    return tokenizer


def inputs_for(config, tokenizer):
    """Each text is run alone, so the reference knows nothing of padding."""
    torch.manual_seed(1)
    batch = []
    for index, text in enumerate(TEXTS):
        encoded = tokenizer(*([text, TEXTS[1]] if index == 2 else [text]), return_tensors="pt")
        item = {key: encoded[key] for key in ("input_ids", "token_type_ids") if key in encoded}
        if config.model_type == "nystromformer":
            item = {key: value[:, : config.segment_means_seq_len] for key, value in item.items()}
        length = item["input_ids"].shape[1]
        if config.model_type == "longformer":
            item["global_attention_mask"] = (torch.arange(length) == 0).long()[None]
        if config.model_type == "layoutlmv3":
            item["bbox"] = torch.randint(0, 1001, (1, length, 2, 2)).sort(dim=2).values.flatten(2)
            item["pixel_values"] = torch.randn(1, 3, config.input_size, config.input_size)
        batch.append(item)
    return batch


def states_of(output):
    if "encoder_hidden_states" in output:
        return output.encoder_hidden_states + output.decoder_hidden_states[1:]
    return output.hidden_states


def mask_heads(model, heads):
    """transformers no longer takes a head mask, so it is applied to the input of each output projection."""
    projections = [module for name, module in model.named_modules() if name.endswith(("attention.output.dense", "self_attn.out_proj"))]
    mask = (torch.arange(len(projections) * heads) % 3 != 1).float().view(-1, heads)
    for projection, kept in zip(projections, mask):
        projection.register_forward_pre_hook(lambda _, args, kept=kept: args[0] * kept.repeat_interleave(args[0].shape[-1] // heads))
    return mask


def write_reference(name, tokenizer, path):
    torch.manual_seed(2)
    load = dict(dtype=torch.float32, output_loading_info=True)
    model, loading = hf.AutoModelForSequenceClassification.from_pretrained(name, **load)
    batch = inputs_for(model.config, tokenizer)
    found = {f"input.{index}.{key}": value for index, item in enumerate(batch) for key, value in item.items()}
    found |= {f"new.{key}": model.state_dict()[key] for key in loading["missing_keys"]}

    outputs = [model(**item, output_hidden_states=True) for item in batch]
    for stage, states in enumerate(zip(*map(states_of, outputs))):
        found[f"state.{stage}"] = torch.cat([state[0] for state in states])
    found["logits"] = torch.cat([output.logits for output in outputs])
    classes = torch.arange(len(batch)) % model.config.num_labels
    torch.nn.functional.cross_entropy(found["logits"], classes, reduction="sum").backward()
    found |= {f"gradient.{key}": value.grad for key, value in model.named_parameters() if value.grad is not None}

    found["mask"] = mask_heads(model, model.config.num_attention_heads)
    found["masked"] = torch.cat([model(**item).logits for item in batch])

    if model.config.model_type not in ("bart", "layoutlmv3"):
        kind = hf.BertForPreTraining if model.config.model_type == "bert" else hf.AutoModelForMaskedLM
        model, loading = kind.from_pretrained(name, **load)
        if not loading["missing_keys"]:
            output = model(**batch[1])
            found["words"] = output[0][0]
            if "seq_relationship_logits" in output:
                found["next"] = output.seq_relationship_logits
    save_file({key: value.detach().float().contiguous().clone() for key, value in found.items()}, path)


def write_recurrent(kind, path):
    torch.manual_seed(3)
    layer = kind(5, 4, bidirectional=True)
    x = torch.randn(6, 3, 5, requires_grad=True)
    lengths = torch.tensor([6, 2, 4])
    packed, final = layer(torch.nn.utils.rnn.pack_padded_sequence(x, lengths, enforce_sorted=False))
    outputs, _ = torch.nn.utils.rnn.pad_packed_sequence(packed)
    final = torch.cat(list(final[0] if kind is torch.nn.LSTM else final), dim=-1)
    (outputs.tanh().sum() + (final**2).sum()).backward()
    weights = {**dict(layer.named_parameters()), "x": x}
    found = {**weights, "lengths": lengths, "outputs": outputs, "final": final}
    found |= {f"gradient.{key}": value.grad for key, value in weights.items()}
    save_file({key: value.detach().float().contiguous() for key, value in found.items()}, path)


def write_adamw(path):
    """An embedding table and a linear layer, trained as transformers' Trainer would."""
    torch.manual_seed(4)
    weights = {name: torch.randn(shape, requires_grad=True) for name, shape in dict(table=(9, 4), weight=(3, 4), bias=(3,)).items()}
    found = {name: value.detach().clone() for name, value in weights.items()}
    found |= {"rows": torch.randint(0, 7, (12, 4)), "classes": torch.randint(0, 3, (12, 4))}
    table, weight, bias = weights.values()
    optimiser = torch.optim.AdamW([{"params": [table, weight]}, {"params": [bias], "weight_decay": 0}], lr=0.1, weight_decay=0.2)
    schedule = hf.get_linear_schedule_with_warmup(optimiser, 3, 12)
    for rows, classes in zip(found["rows"], found["classes"]):
        optimiser.zero_grad()
        torch.nn.functional.cross_entropy(table[rows] @ weight.T + bias, classes).backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 1.0)
        optimiser.step()
        schedule.step()
    found |= {f"trained.{name}": value for name, value in weights.items()}
    save_file({key: value.detach().float() for key, value in found.items()}, path)


def write_pipelines(path):
    """Poolings worked out from transformers' hidden states, and what its pipelines give."""
    folder = lambda kind: str(FIXTURES / "models" / kind)
    model, tokenizer = hf.AutoModel.from_pretrained(folder("bert")), hf.AutoTokenizer.from_pretrained(folder("bert"))

    def pooled(text):
        output = model(**tokenizer(text, return_tensors="pt"), output_hidden_states=True)
        states = output.hidden_states
        found = {"pooler": output.pooler_output[0], "mean": states[-1][0].mean(0), "first": states[-1][0, 0]}
        for name, rows in {"second-last": states[-2][0], "last-four": torch.cat(states[-4:], 1)[0]}.items():
            found |= {f"mean-{name}": rows.mean(0), f"max-{name}": rows.max(0).values}
        return {name: [round(value, 6) for value in vector.tolist()] for name, vector in found.items()}

    def zero_shot(kind, labels, **options):
        results = hf.pipeline("zero-shot-classification", folder(kind), device="cpu")(TEXTS, labels, **options)
        return {"kind": kind, "labels": labels, **options, "expected": [dict(zip(row["labels"], row["scores"])) for row in results]}

    classify = hf.pipeline("text-classification", folder("bert"), device="cpu", top_k=None)
    cases = [(["debt", "growth", "costs"], {}), (["debt", "growth"], dict(multi_label=True, hypothesis_template="On {}.")), (["debt"], {})]
    found = {
        "texts": TEXTS,
        "pooled": [pooled(text) for text in TEXTS],
        "classified": [{score["label"]: score["score"] for score in row} for row in classify(TEXTS)],
        "zeroShot": [zero_shot(kind, labels, **options) for kind in ("roberta", "bart") for labels, options in cases],
    }
    path.write_text(json.dumps(found) + "\n")


hf.logging.set_verbosity_error()
hf.logging.disable_progress_bar()
if sys.argv[1] == "real":
    write_reference(sys.argv[2], hf.AutoTokenizer.from_pretrained(sys.argv[2]), sys.argv[3])
else:
    references = FIXTURES / "references"
    references.mkdir(exist_ok=True)
    for kind in TINY:
        folder = FIXTURES / "models" / kind
        write_reference(folder, write_checkpoint(kind, folder), references / f"{kind}.safetensors")
    write_recurrent(torch.nn.LSTM, references / "lstm.safetensors")
    write_recurrent(torch.nn.GRU, references / "gru.safetensors")
    write_adamw(references / "adamw.safetensors")
    write_pipelines(references / "pipelines.json")
