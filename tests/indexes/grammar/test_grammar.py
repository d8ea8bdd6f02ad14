import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glossator.indexes.errors import GlossatorError
from glossator.indexes.grammar import Grammar, build_grammar, embedding
from glossator.indexes.records import Contents, Origin, Passage, Sentence, Side
from glossator.indexes.rows import write_contents
from glossator.indexes.settings import DEFAULT_EMBEDDING_MODEL as MODEL
from glossator.indexes.spelling import Spelling

SPELLINGS = {side: Spelling(side) for side in Side}


def prose(section, text, *forms):
    return Passage(text, Origin("book.md", section=section), forms)


LONG = prose(
    "Sounds",
    " ".join(f"Vowel number {n} is pronounced with rounded lips in slow speech." for n in range(40)) + " So is oo.",
    "oo",
)
EXAMPLE = Passage(
    "(1) mira tavu-lek" + " mira" * 150 + "\nchild sleep-FUT\n‘The child will sleep.’",
    Origin("book.md", 12, "Verbs > Time"),
    is_example=True,
)
WORDS = ["aba", "bilu", "dona", "eku", "falo", "gimi", "hura", "iso", "kelo", "lumi", "mosa", "nuri", "opa", "pelu"]
BOOK = Contents(
    sentences=[Sentence("mira tavulek", "The child will sleep.", EXAMPLE.origin, "mira tavu-lek", "child sleep-FUT")],
    passages=[
        LONG,
        prose("Nouns > Number", "Nouns have no articles."),
        prose("Nouns > Number", "The suffix -ri makes a noun plural, as in mirari ‘children’.", "-ri", "mirari"),
        prose("Verbs > Time", "A suffix on the verb places the event after the moment of speaking."),
        EXAMPLE,
        prose("Verbs > Denial", "A clause is negated by a particle before the verb. Negation needs nothing else."),
        prose("Verbs > Imperatives", "The imperative is the bare stem, followed by ko when it is polite.", "ko"),
        prose("Verbs > Rumour", "One ending shows that the speaker only heard about the event from other people."),
        *(prose("Word list", f"{word} n. a kind of fish", word) for word in WORDS),
    ],
    abbreviations={"HRS": "reported speech"},
)


def sections(hits):
    return [hit.passage.origin.section for hit in hits]


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("vectors")


@pytest.fixture(scope="module")
def build(tmp_path_factory, cache):
    def built(contents, model=MODEL, vectors=cache):
        folder = tmp_path_factory.mktemp("grammar")
        build_grammar(folder, contents, SPELLINGS, model, vectors)
        return Grammar(folder, SPELLINGS, model)

    return built


@pytest.fixture(scope="module")
def grammar(build):
    return build(BOOK)


@pytest.fixture
def embedded(monkeypatch):
    """The texts that reach the real model as passages."""
    texts, embed = [], embedding.embed_passages
    monkeypatch.setattr(embedding, "embed_passages", lambda batch, model: texts.extend(batch) or embed(batch, model))
    return texts


def test_chunks_are_the_whole_book_in_order_with_examples_intact(grammar):
    chunks = grammar.passages()
    assert len(grammar) == len(chunks) > len(BOOK.passages)
    assert " ".join(chunk.text for chunk in chunks) == " ".join(passage.text for passage in BOOK.passages)
    assert EXAMPLE in chunks
    pieces = [chunk for chunk in chunks if chunk.origin == LONG.origin]
    assert all(piece.text.endswith(".") for piece in pieces)
    assert [piece.forms for piece in pieces[-2:]] == [(), ("oo",)]


@given(
    st.lists(st.sampled_from(["word ", "End. ", "ɡhooṣṭ-á", "語", "\n", "x" * 90, "👩‍👧"]), max_size=12),
    st.integers(1, 90),
)
def test_the_model_reads_every_piece_to_its_end(parts, repeats):
    text = "".join(parts) * repeats
    ends, model = embedding.piece_ends(text, MODEL), embedding._load(MODEL)
    assert ends == sorted(ends)
    assert ends[-1] == len(text)
    for start, end in zip([0, *ends], ends, strict=False):
        assert len(model.tokenizer(text[start:end].strip())["input_ids"]) <= model.max_seq_length


def test_vectors_come_back_in_the_order_of_their_texts():
    texts = [f"{'a long ' * (n * 7 % 11)}text about the number {n}" for n in range(40)]
    closeness = embedding.embed_passages(texts, MODEL) @ embedding.embed_queries(texts, MODEL).T
    assert closeness.argmax(axis=1).tolist() == list(range(40))


@pytest.mark.parametrize(
    ("forms", "glosses", "section", "words"),
    [
        (["ri"], [], "Nouns > Number", "The suffix -ri"),
        ([], ["children"], "Nouns > Number", "The suffix -ri"),
        (["lek"], [], "Verbs > Time", "A suffix on the verb"),
        ([], ["will"], "Verbs > Time", "A suffix on the verb"),
        ([], ["go.NEG"], "Verbs > Denial", "A clause is negated"),
        ([], ["HRS"], "Verbs > Rumour", "One ending"),
    ],
)
def test_prose_that_bears_on_a_form_or_a_gloss(grammar, forms, glosses, section, words):
    (hit,) = grammar.bearing_on(forms, glosses, 1)
    assert hit.passage.origin.section == section
    assert hit.passage.text.startswith(words)


def test_more_evidence_scores_higher_and_none_finds_nothing(grammar):
    weak, strong = (grammar.bearing_on(*clues, 1)[0].score for clues in ((["ri"], []), (["mirari", "ri"], ["PL"])))
    assert 0 < weak < strong < 1
    assert grammar.bearing_on(["zzz"], ["XYZ"], 5) == []


def test_nearest_is_by_meaning_in_any_language(grammar):
    assert sections(grammar.nearest("el plural de los sustantivos", 1)) == ["Nouns > Number"]
    assert not any(hit.passage.is_example or "fish" in hit.passage.text for hit in grammar.nearest("fish", 100))


@pytest.mark.parametrize(
    ("question", "section"),
    [
        ("How do I tell someone to do something?", "Verbs > Imperatives"),
        ("What does -ri mean?", "Nouns > Number"),
        ("¿Cómo se pronuncian las vocales?", "Sounds"),
        ("gimi", "Word list"),
    ],
)
def test_search_finds_the_section(grammar, question, section):
    assert sections(grammar.search(question, 3))[0] == section


def test_search_gives_distinct_sections_first(grammar):
    found = sections(grammar.search("suffix", 3))
    assert sorted(found[:2]) == ["Nouns > Number", "Verbs > Time"]
    assert len(found) == 3


@pytest.mark.parametrize("question", ["What is the capital of France?", "How does ergativity work?", "?!", ""])
def test_search_is_empty_when_the_book_has_nothing(grammar, question):
    assert grammar.search(question, 3) == []


def test_only_an_edited_paragraph_is_embedded_again(grammar, build, embedded):
    edited = replace(BOOK.passages[1], text="Nouns have neither articles nor gender.")
    build(replace(BOOK, passages=[BOOK.passages[0], edited, *BOOK.passages[2:]]))
    assert embedded == [edited.text]


def test_an_interrupted_build_keeps_its_vectors(grammar, build, cache, embedded, tmp_path):
    def interrupting(steps, label):
        yield steps[0]
        if label == "Embedding passages":
            raise KeyboardInterrupt
        yield from steps[1:]

    book = Contents(passages=[prose("Rules", f"Rule {n}.") for n in range(150)])
    with pytest.raises(KeyboardInterrupt):
        build_grammar(tmp_path, book, SPELLINGS, MODEL, cache, interrupting)
    assert 0 < len(embedded) < 150
    assert len(build(book)) == 150
    assert len(embedded) == len(set(embedded))


@pytest.mark.parametrize("passages", [[], [prose("", " ")], [EXAMPLE], [prose("", "…")], [prose("", "One line.")]])
def test_books_with_next_to_nothing(build, passages):
    grammar = build(replace(BOOK, passages=passages))
    kept = [passage for passage in passages if passage.text.strip()]
    assert grammar.passages() == kept
    for hits in (grammar.bearing_on(["mira"], ["NEG"], 3), grammar.nearest("line", 3), grammar.search("line", 3)):
        assert all(hit.passage in kept for hit in hits)


def test_a_book_without_headings_or_italics_still_gives_each_place(build):
    places = {3: "Rule: a verb takes -ko here.", 90: "Rule: the word ko ‘please’ is polite."}
    grammar = build(Contents(passages=[prose("", places.get(n, f"Rule {n}.")) for n in range(100)]))
    for hits in (grammar.bearing_on(["ko"], [], 5), grammar.search("ko", 2)):
        assert {hit.passage.text for hit in hits} == set(places.values())


def test_a_folder_that_holds_no_model_is_one_line_with_the_remedy(build, tmp_path):
    with pytest.raises(GlossatorError, match=r"^Cannot load the embedding model .* set embedding_model [^\n]*$"):
        build(BOOK, str(tmp_path))


REBUILD = """
import sys
from pathlib import Path
from glossator.indexes.grammar import Grammar, build_grammar
from glossator.indexes.settings import DEFAULT_EMBEDDING_MODEL as MODEL
from glossator.indexes.records import Side
from glossator.indexes.rows import read_contents
from glossator.indexes.spelling import Spelling

folder, cache = map(Path, sys.argv[1:])
spellings = {side: Spelling(side) for side in Side}
build_grammar(folder, read_contents(folder / "book.json"), spellings, MODEL, cache)
grammar = Grammar(folder, spellings, MODEL)
assert grammar.bearing_on(["ri"], ["NEG"], 2) and "torch" not in sys.modules
connections = []
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and connections.append(event))
assert grammar.search("plural", 1) and not connections
"""


def test_a_cached_build_needs_no_torch_and_the_model_loads_quietly_and_offline(grammar, cache, tmp_path):
    write_contents(tmp_path / "book.json", BOOK)
    done = subprocess.run([sys.executable, "-c", REBUILD, tmp_path, cache], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
