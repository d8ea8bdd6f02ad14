import json
import math
from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from glossator import Translator
from glossator.evaluation import evaluate, read_test
from glossator.evaluation.analyses.books import Book, perplexity
from glossator.evaluation.analyses.languages import changes, wins
from glossator.evaluation.analyses.regression import regression
from glossator.evaluation.results import Row

WINDOW = 16


@pytest.fixture(scope="module")
def language(built_example):
    """Makes the results of an invented language from its methods' scores."""
    translator = Translator.open(built_example)
    test = read_test(translator.pack, built_example / "test.tsv")
    (real,) = evaluate(translator, test, to="English", limit=2, methods=[])

    def make(name, scores, **sizes):
        rows = [Row(method, "method", {"chrF++": score}) for method, score in scores.items()]
        rows.append(Row("nllb", "system", {"chrF++": 99}))
        return replace(real, rows=rows, conditions=replace(real.conditions, pack=name, language=name, **sizes))

    return make


@pytest.fixture(scope="module")
def tiny_gpt_2(tmp_path_factory):
    """GPT-2's architecture and tokenizer class, with random weights, a token for each byte and a short window."""
    import torch
    from tokenizers.pre_tokenizers import ByteLevel
    from transformers import GPT2Config, GPT2LMHeadModel, GPT2Tokenizer

    torch.manual_seed(0)
    folder = tmp_path_factory.mktemp("gpt2")
    tokenizer = GPT2Tokenizer(vocab={piece: n for n, piece in enumerate(sorted(ByteLevel.alphabet()))}, merges=[])
    config = GPT2Config(vocab_size=257, n_positions=WINDOW, n_embd=8, n_layer=1, n_head=1, initializer_range=0.5)
    model = GPT2LMHeadModel(config).eval()
    tokenizer.save_pretrained(folder)
    model.save_pretrained(folder)
    return folder, tokenizer, model


def test_wins_are_counted_among_the_methods(language):
    results = [language("A", {"W": 10, "W+S": 30}, sentences=5), language("B", {"W": 20, "W+S": 10}, sentences=9)]
    (table,) = wins([*results, language("C", {"W+S": 20}, sentences=1)])
    assert table.headings == ["system", "B", "A", "C", "mean", "wins"]
    assert table.rows[:3] == [
        ["W", "» 20.00", "10.00", "", "", "1"],
        ["W+S", "10.00", "» 30.00", "» 20.00", "20.00", "2"],
        ["nllb", "99.00", "99.00", "99.00", "99.00", ""],
    ]


def test_changes_are_counted_by_size(language):
    gains = [25, 6, 1, 0, -0.5, -11]
    results = [language(f"L{gain}", {"slow --ratio 0.3": 40 + gain, "slow:noun": 40}) for gain in gains]
    (table,) = changes(results, "slow", "slow:noun", "chrF++")
    assert [" ".join(row[1:]) for row in table.rows] == ["improved 6 3 2 2 2 2 1 1", "degraded 6 2 1 1 1 1 1 0"]


def test_the_regression_agrees_with_scikit_learn(language):
    random = np.random.default_rng(0)
    features = random.integers(1, 100, (12, 5)) * [1, 100, 10_000, 1, 1000]
    scores = features[:, 0] / 2 - features[:, 3] / 5 + random.normal(30, 3, 12)
    results = [
        language(str(n), {"book": scores[n], "bare": row[0]}, entries=row[1], sentences=row[2])
        for n, row in enumerate(features)
    ]
    books = {str(n): Book(row[4], row[3]) for n, row in enumerate(features)} | {"bookless": Book(0, None)}
    (table,) = regression([*results, language("bookless", {"book": 1, "bare": 1})], "book", "bare", "chrF++", books.get)

    def r_squared(columns):
        standard = columns / columns.std(axis=0)
        return f"{LinearRegression().fit(standard, scores).score(standard, scores):.3f}"

    assert [row[1:3] for row in table.rows] == [
        [r_squared(features[:, : n + 1]), r_squared(features[:, [n]])] for n in range(5)
    ]
    assert table.rows[0][3].startswith("+") and table.rows[3][3].startswith("-")
    (table,) = regression(results[:3], "book", "bare", "chrF++", books.get)
    assert [bool(row[1]) for row in table.rows] == [True, False, False, False, False]


@pytest.mark.parametrize("length", [2, WINDOW, WINDOW + 1, 3 * WINDOW, 3 * WINDOW + 5])
def test_perplexity_predicts_each_token_once_from_its_window(tiny_gpt_2, length):
    import torch

    folder, tokenizer, model = tiny_gpt_2
    text = ("Mtoto anasoma kitabu. " * 3)[:length]
    ids = tokenizer(text)["input_ids"]
    losses = []
    for place in range(1, length):
        end = min(max(WINDOW, (place // (WINDOW // 2) + 1) * (WINDOW // 2)), length)
        logits = model(torch.tensor([ids[max(0, end - WINDOW) : place]])).logits[0, -1]
        losses.append(-logits.log_softmax(0)[ids[place]].item())
    assert perplexity(text, str(folder)) == pytest.approx(math.exp(np.mean(losses)), rel=1e-4)


def test_each_analysis_runs_on_saved_results(glossator, evaluated, example, speaker, tiny_gpt_2, tmp_path):
    names = ["back-to-school:zero-shot", "back-to-school:W+S+G", "slow", "slow:noun"]
    _, _, rows = evaluated("--model", "openai:gpt-4o-mini", "--limit", 6, *(f"--method={name}" for name in names))

    def analysed(analysis, *options, path=tmp_path / "results.json"):
        ran = glossator("analyse", analysis, path, "--json", "--perplexity-model", tiny_gpt_2[0], *options)
        assert ran.status == 0, ran.err
        (table,) = json.loads(ran.out)
        return {next(iter(row.values())): row for row in table["rows"]}

    won = analysed("wins", "--metric", "BLEU", "--sentences", "Swahili=7")
    assert won["back-to-school:W+S+G"]["wins"] == 1 and won["(sentences in the pack)"]["Swahili"] == 7
    assert won["slow"]["mean"] == round(rows["slow"].scores["BLEU"], 2)
    tested = analysed("significance", "--baseline", names[0])
    assert tested[names[0]]["p"] is None and tested[names[1]]["p"] < 0.05
    assert analysed("significance")[names[1]]["difference"] == 0
    assert analysed("case", "--line", 2)["slow"]["text"] == rows["slow"].texts[1]
    nouns = analysed("entries", "--method", "slow:noun")
    assert nouns["noun"]["share %"] > 50 and 50 <= nouns["all"]["coverage %"] < 100
    assert analysed("regression")["book's perplexity"]["R² added"] is None
    size = analysed("packs", "--perplexity", path=example)["Swahili"]
    assert size["entries"] > 400 and size["book's tokens"] > 2000 and size["perplexity"] > 100
    printed = glossator("analyse", "changes", tmp_path / "results.json", "--method", names[1], "--baseline", names[0])
    assert printed.out.splitlines()[3].split()[-9:-6] == ["improved", "1", "1"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("wins swahili/test.tsv", "these are not results"),
        ("wins results.json results.json", "would count twice"),
        ("wins results.json --metric COMET", "--comet"),
        ("wins results.json --sentences Tsez=4", "no language 'Tsez'"),
        ("changes results.json", "--method and --baseline"),
        ("significance results.json --baseline glossator", "with a chat model"),
        ("entries results.json", "no one system 'slow'"),
        ("entries results.json --method glossator", "selected no entries"),
        ("case results.json --line 3", "from 1 to 2"),
    ],
)
def test_bad_input_gets_one_line(glossator, evaluated, tmp_path, monkeypatch, words, message):
    evaluated("--limit", 2)
    monkeypatch.chdir(tmp_path)
    ran = glossator("analyse", *words.split())
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1) and message in ran.err
