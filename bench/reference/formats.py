"""Writes test/fixtures/formats with torch, safetensors and transformers, beside what they read back from it.

Usage: python bench/reference/formats.py
"""

import json
import shutil
import zipfile
from collections import OrderedDict
from pathlib import Path

import torch
from safetensors.torch import save_file
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers, processors
from tokenizers.implementations import ByteLevelBPETokenizer
from transformers import AutoTokenizer

FOLDER = Path(__file__).resolve().parents[2] / "test/fixtures/formats"
SENTENCES = [
    "Net sales rose 12.5% to $1,204 million in the year.",
    "The Company's segments are Motion Control and Services.",
    "Interest rates and the cost of steel may harm our results.",
]
TEXTS = SENTENCES + [
    "",
    "  two  spaces\tand a\nline ",
    "Caf\u00e9 and cafe\u0301 rose \U0001f4c8 in \u6771\u4eac, \U0001f468\u200d\U0001f469 too",
    "zero\u200bwidth\u00a0\ufb01ling \u0130stanbul \ufffd",
    "the ebitda rose",
]


def write_json(path, value):
    path.write_text(json.dumps(value) + "\n")


def make_state_dict():
    torch.manual_seed(0)
    state = torch.nn.Linear(3, 2).state_dict()  # Carries _metadata.
    shared = torch.randn(4, 6)
    extremes = torch.tensor([0.0, 1.5, -2.25, 6e-8, 3e-5, 65504.0, -1e-3])
    state.update(
        shared=shared,
        tied=shared,
        last_rows=shared[2:],
        transposed=shared.T,
        stepped=shared[1:, ::2],
        permuted=torch.randn(2, 3, 4).permute(2, 0, 1),
        expanded=torch.randn(3).expand(2, 3),
        parameter=torch.nn.Parameter(torch.randn(2)),
        scalar=torch.tensor(0.5),
        empty=torch.zeros(0, 3),
        int8=torch.tensor([-128, 0, 127], dtype=torch.int8),
        float16=extremes.half(),
        bfloat16=extremes.bfloat16(),
        position_ids=torch.arange(5).expand(1, 5),
        mask=torch.tensor([True, False, True]),
    )
    return state


def rewrite_as_zip64(source, target):
    """torch.save uses zip64 offsets only beyond 4 GB."""
    limit, zipfile.ZIP64_LIMIT = zipfile.ZIP64_LIMIT, 0
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            new.writestr(zipfile.ZipInfo(name), old.read(name))
    zipfile.ZIP64_LIMIT = limit


def write_weights():
    state = make_state_dict()
    torch.save(state, FOLDER / "zip.bin")
    torch.save(state, FOLDER / "protocol4.bin", pickle_protocol=4)
    torch.save(state, FOLDER / "legacy.bin", _use_new_zipfile_serialization=False)
    rewrite_as_zip64(FOLDER / "zip.bin", FOLDER / "zip64.bin")
    torch.save(OrderedDict(model=state, epoch=3), FOLDER / "nested.bin")
    save_file({name: t.detach().contiguous().clone() for name, t in state.items()}, FOLDER / "model.safetensors", {"format": "pt"})
    weights = {name: t for name, t in state.items() if t.is_floating_point() or t.dtype == torch.int8}
    expected = {
        name: {"shape": t.shape, "type": str(t.dtype).removeprefix("torch."), "values": t.float().flatten().tolist()}
        for name, t in weights.items()
    }
    write_json(FOLDER / "tensors.json", expected)


def write_word_pieces(folder):
    text = " ".join(SENTENCES)
    letters = sorted(set(text + text.lower() + "\u00e9\u6771") - {" "})
    words = ["the", "The", "rose", "sales", "net", "Net", "and", "cafe", "##ing"]
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{c}" for c in letters), *words]
    (folder / "vocab.txt").write_text("\n".join(pieces) + "\n", encoding="utf-8")
    return len(pieces)


def write_cased_word_pieces(folder):
    size = write_word_pieces(folder)
    write_json(folder / "added_tokens.json", {"[ITEM]": size, "ebitda": size + 1})
    write_json(folder / "tokenizer_config.json", {"do_lower_case": False, "additional_special_tokens": ["[ITEM]"]})


def write_byte_pairs(folder):
    tokenizer = ByteLevelBPETokenizer()
    specials = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    tokenizer.train_from_iterator(SENTENCES, vocab_size=300, special_tokens=specials, show_progress=False)
    tokenizer.save_model(str(folder))


def write_prefixed_byte_pairs(folder):
    write_byte_pairs(folder)
    write_json(folder / "tokenizer_config.json", {"add_prefix_space": True})


def write_unigram(folder):
    """Laid out as ALBERT's is."""
    specials = ["<pad>", "<unk>", "[CLS]", "[SEP]", "[MASK]"]
    letters = sorted(set(" ".join(SENTENCES).lower() + "\u2581<>[]/") - {" "})
    words = ["\u2581the", "\u2581rose", "\u2581and", "\u2581cafe", "es", "ing"]
    vocab = [(p, 0.0) for p in specials] + [(p, -4.0) for p in words] + [(p, -5.0) for p in letters]
    tokenizer = Tokenizer(models.Unigram(vocab, unk_id=1))
    tokenizer.normalizer = normalizers.Sequence(
        [normalizers.NFKD(), normalizers.StripAccents(), normalizers.Lowercase(), normalizers.Replace(Regex(" {2,}"), " ")]
    )
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()])
    tokenizer.post_processor = processors.TemplateProcessing(
        single="[CLS] $A [SEP]", pair="[CLS] $A [SEP] $B:1 [SEP]:1", special_tokens=[("[CLS]", 2), ("[SEP]", 3)]
    )
    tokenizer.add_special_tokens(specials)
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    write_json(folder / "tokenizer_config.json", {"mask_token": "[MASK]"})


TOKENIZERS = {
    "word-pieces": ("bert", write_word_pieces),
    "cased-word-pieces": ("bert", write_cased_word_pieces),
    "byte-pairs": ("roberta", write_byte_pairs),
    "prefixed-byte-pairs": ("roberta", write_prefixed_byte_pairs),
    "unigram": ("nystromformer", write_unigram),
}


def write_tokenizers():
    for name, (model_type, write) in TOKENIZERS.items():
        folder = FOLDER / name
        folder.mkdir()
        write_json(folder / "config.json", {"model_type": model_type})
        write(folder)
        tokenizer = AutoTokenizer.from_pretrained(folder)
        pair = tokenizer(SENTENCES[0], SENTENCES[1])
        expected = {
            "vocabularySize": len(tokenizer),
            "maskId": tokenizer.mask_token_id,
            "texts": TEXTS,
            "ids": tokenizer(TEXTS, add_special_tokens=False).input_ids,
            "single": tokenizer(SENTENCES[0]).input_ids,
            "pair": {"ids": pair.input_ids, "types": pair.get("token_type_ids", [0] * len(pair.input_ids))},
        }
        write_json(folder / "expected.json", expected)


if __name__ == "__main__":
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir(parents=True)
    write_weights()
    write_tokenizers()
