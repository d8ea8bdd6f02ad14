import json
import math
import os
import subprocess
import sys
import unicodedata

import pytest

from glossator.evaluation import Scorer, evidence_recall, read_test
from glossator.indexes.pack import Pack
from glossator.indexes.records import Contents, Origin, Sentence, Side
from glossator.prompts.request import Line, Request


def test_scores_signatures_and_the_bootstrap_are_those_of_sacrebleus_command(pairs, tmp_path):
    references = [translation for _, translation in pairs]
    systems = {
        "a": [text.replace("is ", "") for text in references],
        "b": [text.replace("The ", "A ") if place % 4 else text[:-6] for place, text in enumerate(references)],
    }
    for name, lines in {"references": references, **systems}.items():
        (tmp_path / name).write_text("\n".join(lines) + "\n", encoding="utf-8")

    def sacrebleu(options):
        command = [sys.executable, "-m", "sacrebleu", "references", "-q", "-w", "4", *options.split()]
        return subprocess.check_output(command, cwd=tmp_path, encoding="utf-8", env=os.environ | {"PYTHONUTF8": "1"})

    scorer = Scorer(references)
    scores = scorer.scores(systems["a"])
    for theirs, name in zip(json.loads(sacrebleu("-i a -m bleu chrf -f json")), ["BLEU", "chrF"], strict=True):
        assert (theirs["score"], theirs["signature"]) == (round(scores[name], 4), scorer.signatures[name])
    printed = sacrebleu("-i a b -m chrf -cw 2 --paired-bs -f text")
    ours = scorer.paired_bootstrap(systems, "a")
    for name, texts in systems.items():
        assert f"{scorer.scores(texts)['chrF++']:.4f} ({ours[name].mean:.4f} ± {ours[name].margin:.4f})" in printed
    assert f"(p = {ours['b'].p_value:.4f})" in printed and ours["a"].p_value is None


def test_the_same_translations_are_not_significantly_different():
    texts = ["a small dog", "the cat"]
    assert Scorer(["a dog", "a cat"]).paired_bootstrap({"a": texts, "b": texts}, "a")["b"].p_value == 1


@pytest.mark.parametrize(("theirs", "ours"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_how_accents_are_encoded_costs_nothing(theirs, ours):
    scorer = Scorer([unicodedata.normalize(theirs, "él está aquí")])
    assert scorer.scores(scorer.encoded_alike([unicodedata.normalize(ours, "él está aquí")]))["chrF++"] == 100


@pytest.mark.parametrize(("language", "code", "score"), [("shipibo", "shp", 28.39), ("bribri", "bzd", 25.03)])
def test_system_outputs_get_the_organisers_scores(glossator, data, tmp_path, language, code, score):
    folder = data / language
    for suffix in (code, "es"):
        lines = (folder / f"train.{suffix}").read_bytes().split(b"\n")[:60]
        (tmp_path / f"train.{suffix}").write_bytes(b"\n".join(lines))
    train, pack = [tmp_path / f"train.{code}", tmp_path / "train.es"], tmp_path / "pack"
    glossator("init", pack, "--language", language, "--pivot", "Spanish", "--parallel", *train)
    test = folder / f"dev.{code}", folder / "dev.es"
    ran = glossator("evaluate", pack, "--parallel", *test, "--to", language, "--system", folder / f"dev.nllb.{code}")
    assert f"{score}" in next(line for line in ran.out.split("\n") if "dev.nllb" in line)
    assert len(read_test(Pack.open(pack), *test)) == 996


def test_evidence_recall_weighs_distinct_words_by_rarity(example):
    sentences = [Sentence(f"s{n}", text, Origin("x", n)) for n, text in enumerate(["the dog", "the cat", "a cat"])]
    pack = Pack.open(example).with_contents(Contents(sentences=sentences))
    the, dog, unseen = math.log(4 / 3), math.log(4 / 2), math.log(4)
    references = ["The dog, the DOG!", "The cat's 2."]
    whole = the + dog + the + unseen + unseen
    assert evidence_recall(pack, Side.LANGUAGE, ["dog: hotdog; other", "cat 2 the"], references) == pytest.approx(
        (dog + the + unseen) / whole
    )
    request = Request((Line(2, "x"),), ({"role": "user", "content": "dog cat’s"},), ((),), 0)
    assert evidence_recall(pack, Side.LANGUAGE, [request], references) == pytest.approx(unseen / whole)
