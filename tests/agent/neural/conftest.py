import itertools
import socket

import pytest

from glossator.neural.run import Recipe, Run

SUBJECTS = {"ŋaʷ": "the dog", "ɓo³": "the cat", "k'u": "a man", "ɛli": "a girl"}
VERBS = {"taŋa": "sees", "moɗi": "hears", "sɔ": "likes"}
OBJECTS = {"nuɲ": "fish", "peʔ": "rain", "rɨ": "birds", "g̲a": "us"}


@pytest.fixture(scope="session")
def pairs():
    """An invented verb-final language, full of letters that no stock tokenizer has."""
    return [
        (f"{subject} {thing} {verb}.", f"{SUBJECTS[subject]} {VERBS[verb]} {OBJECTS[thing]}.")
        for subject, verb, thing in itertools.product(SUBJECTS, VERBS, OBJECTS)
    ]


@pytest.fixture(scope="session")
def tiny_nllb(tmp_path_factory):
    """NLLB's architecture, tokenizer class and 202 language codes, with random weights and only ASCII letters."""
    import torch
    from transformers import M2M100Config, M2M100ForConditionalGeneration, NllbTokenizer

    torch.set_num_threads(1)
    torch.manual_seed(0)
    pieces = ["<s>", "<pad>", "</s>", "<unk>", "▁", *"abcdefghijklmnopqrstuvwxyz.", "▁t", "he", "▁the"]
    merges = [("▁", "t"), ("h", "e"), ("▁t", "he")]
    tokenizer = NllbTokenizer(vocab={piece: number for number, piece in enumerate(pieces)}, merges=merges)
    sizes = {"layers": 1, "attention_heads": 4, "ffn_dim": 64, "layerdrop": 0.0}
    config = M2M100Config(
        vocab_size=len(tokenizer),
        d_model=48,
        max_position_embeddings=64,
        dropout=0.0,
        attention_dropout=0.0,
        **{f"{half}_{name}": size for half in ("encoder", "decoder") for name, size in sizes.items()},
    )
    folder = tmp_path_factory.mktemp("nllb")
    tokenizer.save_pretrained(folder)
    M2M100ForConditionalGeneration(config).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def make_run(tiny_nllb, pairs):
    def make(output, epochs=2, base=tiny_nllb):
        flipped = [pair[::-1] for pair in pairs]
        train = [pair for pair in flipped if pair not in flipped[::9]]
        recipe = Recipe(str(base), epochs, batch_size=14, learning_rate=1e-2)
        return Run("English", "Bribri", train, flipped[::9], recipe, output / "into-language")

    return make


@pytest.fixture(scope="session")
def trained(make_run, tmp_path_factory):
    """A run that has learnt the invented language, and its record."""
    from glossator.neural.training import train

    run = make_run(tmp_path_factory.mktemp("trained"), epochs=100)
    return run, train(run, lambda check: None)


@pytest.fixture
def connections(monkeypatch):
    """Every address that is looked up. The lookup fails, as it does with no network."""
    asked = []

    def refuse(*address, **options):
        asked.append(address)
        raise socket.gaierror("no network")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    return asked
