import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glossator import GlossatorError
from glossator.indexes.pack import Pack
from glossator.indexes.records import Side
from glossator.prompts.composer import Composer
from glossator.prompts.methods import METHODS, method_named
from glossator.prompts.request import Line
from glossator.prompts.tokens import count_messages

SENTENCE = "Watoto hawakusoma vitabu vyangu jana."
WORDS = [*SENTENCE.split(), "the", "teacher", "books", "{0}", "$source", "<|endoftext|>", "[s2]", "12.", "仇"]


@pytest.fixture(scope="module")
def pack(built_example):
    return Pack.open(built_example)


def compose(pack, text=SENTENCE, method=None, side=Side.LANGUAGE, draft="", **settings):
    return Composer(pack, side, method_named(method, **settings)).compose([Line(1, text, draft)])


def text_of(request):
    return "\n".join(message["content"] for message in request.messages)


@given(
    texts=st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=8).map(" ".join), min_size=1, max_size=4),
    name=st.sampled_from([name for name, method in METHODS.items() if method.grammar != "book"]),
    side=st.sampled_from(Side),
    budget=st.integers(230, 900),
)
def test_a_prompt_never_exceeds_its_budget_and_keeps_the_text(pack, texts, name, side, budget):
    composer = Composer(pack, side, method_named(name, budget=budget))
    lines = [Line(number, text) for number, text in enumerate(texts[: composer.group])]
    request = composer.compose(lines)
    assert request.tokens == count_messages(request.messages) <= budget * len(lines)
    assert all(line.source in text_of(request) for line in lines)
    assert all(evidence.target in text_of(request) for shown in request.evidence for evidence in shown)


def test_a_budget_that_is_too_small_says_what_would_do(pack):
    lines = [Line(1, "Mama."), Line(2, SENTENCE)]
    with pytest.raises(GlossatorError, match="Line 2") as raised:
        Composer(pack, Side.LANGUAGE, method_named(budget=10)).check(lines)
    enough = int(re.search(r"at least (\d+)", str(raised.value))[1])
    assert compose(pack, budget=enough).tokens == enough


def test_a_sentence_of_the_pack_brings_its_own_translation(pack):
    assert "The child is reading a book." in text_of(compose(pack, "mtoto anasoma kitabu", budget=75))


def test_nothing_is_said_twice(pack):
    request = Composer(pack, Side.LANGUAGE, method_named(budget=900)).compose([Line(1, SENTENCE), Line(2, SENTENCE)])
    sources = [evidence.source for evidence in request.evidence[0] if evidence.kind == "sentence"]
    assert len(sources) == len(set(sources)) > 3
    assert text_of(request).count("ha-wa-ku-soma") == 1


def test_what_is_constant_comes_first(pack):
    assert compose(pack).messages[0] == compose(pack, "Mama anapika.").messages[0]


def test_the_papers_prompt_has_two_matches_a_word_and_its_parts_in_order(pack):
    request = compose(pack, "Mtoto anapika", "post-correction", draft="A child cooks")
    assert [evidence.kind for evidence in request.evidence[0]] == ["book", *["entry"] * 4, *["sentence"] * 4]
    parts = ["Mtoto anapika", "dictionary", "reference sentences", "complete grammar", "A child cooks", "guess as well"]
    assert sorted(parts, key=text_of(request).index) == parts
    assert text_of(request).endswith("Swahili: Mtoto anapika\nEnglish translation:")


@pytest.mark.parametrize(("parts", "kinds"), [("zero-shot", set()), ("W", {"entry"}), ("W+S", {"entry", "sentence"})])
def test_the_papers_ablations(pack, parts, kinds):
    assert {evidence.kind for evidence in compose(pack, method=f"back-to-school:{parts}").evidence[0]} == kinds


def test_the_papers_leave_out_a_dictionary_under_100_words(make_pack):
    assert compose(Pack.open(make_pack([("mira", "fish")])), "mira", "back-to-school:W").evidence == ((),)


def test_the_whole_book_is_checked_against_the_context(pack):
    with pytest.raises(GlossatorError, match="the model reads 1000"):
        Composer(pack, Side.LANGUAGE, method_named("back-to-school"), 1000).compose([Line(1, SENTENCE)])


@pytest.mark.parametrize("mode", ["embedding", "lcs"])
def test_grammar_modes_find_the_section(pack, mode):
    request = compose(pack, "The negative prefix stands before the subject", side=Side.PIVOT, grammar=mode, budget=800)
    assert "Negation" in [evidence.source for evidence in request.evidence[0] if evidence.kind == "passage"]


def test_grammar_can_be_left_out(pack):
    assert "passage" not in {evidence.kind for evidence in compose(pack, grammar="none", budget=3000).evidence[0]}


def test_a_users_template_replaces_the_parts_it_gives(pack, tmp_path):
    path = tmp_path / "own.toml"
    path.write_text('system = "Traduce del $source_language. Cuesta $$1."')
    assert compose(pack, template=path).messages[0]["content"] == "Traduce del Swahili. Cuesta $1."


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('user = "Go"', "Add \\$lines"),
        ('user = "$lines $secret"', "may use only"),
        ("usr = ''", "`usr`"),
        ("=", "TOML"),
    ],
)
def test_a_faulty_template_is_explained(pack, tmp_path, text, message):
    (tmp_path / "own.toml").write_text(text)
    with pytest.raises(GlossatorError, match=message):
        compose(pack, template=tmp_path / "own.toml")


@pytest.mark.parametrize("settings", [{"budget": 0}, {"group": -1}, {"ratio": 2}, {"match": "x"}, {"bugdet": 1}])
def test_bad_settings_are_refused(settings):
    with pytest.raises(GlossatorError, match=next(iter(settings))):
        method_named(**settings)


def test_the_default_prompt_has_the_passage_that_states_the_rule(pack):
    shown = compose(pack, "Mtoto hasomi.", budget=800).evidence[0]
    assert next(evidence.source for evidence in shown if evidence.kind == "passage") == "Negation"


def test_examples_with_one_translation_are_given_once(make_pack):
    sentences = [("mira tu", "It is a fish."), ("mira ko", "It is a fish!"), ("mira na", "Fish swim.")]
    request = compose(Pack.open(make_pack(sentences=sentences)), "mira", budget=500)
    assert len([evidence for evidence in request.evidence[0] if evidence.kind == "sentence"]) == 2
