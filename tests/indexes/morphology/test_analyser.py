import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glossator.indexes.morphology import Analyser, Morpheme, morphemes_of
from glossator.indexes.morphology.allomorphs import surface_pieces
from glossator.indexes.morphology.interlinear import glossed_words
from glossator.indexes.morphology.training import train_analyser
from glossator.indexes.readers import read
from glossator.indexes.records import Entry, Origin, Sense, Sentence
from glossator.indexes.sources import Source
from glossator.indexes.spelling import Spelling

SPELLING = Spelling()
HERE = Origin("made-up.txt", 1)


def line(morphemes, gloss, text=None):
    return Sentence(text or morphemes.replace("-", "").replace("=", ""), "", HERE, morphemes, gloss)


def entry(headword, *glosses, part_of_speech="", variants=()):
    return Entry(headword, tuple(Sense(gloss, part_of_speech) for gloss in glosses), HERE, variants)


def shown(analyses):
    return [(analysis.segmented, analysis.gloss, analysis.basis) for analysis in analyses]


SWAHILI = [
    line("ni-na-soma ki-tabu", "1SG-PRS-read CL7-book"),
    line("u-li-pika", "2SG-PST-cook"),
    line("tu-ta-lala", "1PL-FUT-sleep"),
    line("ni-li-lala", "1SG-PST-sleep"),
]


@pytest.fixture(scope="module")
def train(tmp_path_factory):
    def trained(sentences=(), entries=(), spelling=SPELLING):
        folder = tmp_path_factory.mktemp("analyser")
        train_analyser(folder, sentences, entries, spelling)
        return Analyser(folder, spelling)

    return trained


@pytest.fixture(scope="module")
def swahili(train):
    return train(SWAHILI, [entry("andika", "write (letters); record"), entry("paka", "cat"), entry("paka", "smear")])


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("Ninasoma", [("ni-na-soma", "1SG-PRS-read", "attested")]),
        ("ni-na-soma", [("ni-na-soma", "1SG-PRS-read", "attested")]),
        ("andika", [("andika", "write", "headword")]),
        ("paka", [("paka", "cat", "headword"), ("paka", "smear", "headword")]),
        ("tulisoma", [("tu-li-soma", "1PL-PST-read", "guess")]),
        ("utaandika", [("u-ta-andika", "2SG-FUT-write", "guess")]),
        ("nilicheza", [("ni-li-cheza", "1SG-PST-?", "guess")]),
        ("zzzzzz", []),
        ("", []),
        ("ni" * 5000, []),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_analyses(swahili, word, expected):
    assert shown(swahili.analyse(word)) == expected


def test_a_runner_up_is_kept_only_when_it_is_close(train):
    analyser = train([line("a-b c-d", "X-go Y-see")] * 9 + [line("a-b", "Z-go")] * 6 + [line("c-d", "Z-see")])
    assert [(analysis.gloss, analysis.confidence) for analysis in analyser.analyse("ab")] == [
        ("X-go", 0.6),
        ("Z-go", 0.4),
    ]
    assert [analysis.gloss for analysis in analyser.analyse("cd")] == ["Y-see"]


def test_dictionary_affixes_and_variants_lead_to_headwords(train):
    entries = [
        entry("kitap", "book", variants=("kitab",)),
        entry("-lar", "PL", variants=("-ler",)),
        entry("ev", "house"),
    ]
    analyser = train(
        [], [*entries, entry("=im", "my"), entry("-kubwa", "big", part_of_speech="adj"), entry("m-", "CL1")]
    )
    assert shown(analyser.analyse("evlerim")) == [("ev-lar-im", "house-PL-my", "guess")]
    assert shown(analyser.analyse("kitab")) == [("kitap", "book", "headword")]
    assert analyser.analyse("mkubwa")[0].morphemes == (Morpheme("m", "CL1", False), Morpheme("kubwa", "big", True))


def test_sound_changes_carry_over_to_other_stems(train):
    stems = {"bala": "child", "tora": "net", "kuma": "sand"}
    lines = [line(f"{stem}-i", f"{gloss}-PL", f"{stem[:-1]}i") for stem, gloss in stems.items()]
    analyser = train(lines, [entry("sopa", "stick")])
    assert shown(analyser.analyse("sopi")) == [("sopa-i", "stick-PL", "guess")]


def test_a_prefix_is_read_by_the_suffix_that_goes_with_it(train):
    stems = ["bala", "tora", "kuma", "sopa", "rudo", "weli"]
    lines = [line(f"na-{stem}-ku na-{stem}-m", "NMLZ-go-POSS 3PL-go-PST") for stem in stems]
    analyser = train([*lines, line("fego", "run")])
    assert [analyser.analyse(word)[0].gloss for word in ("nafegoku", "nafegom")] == ["NMLZ-run-POSS", "3PL-run-PST"]


def test_a_clitic_with_a_lexical_gloss_is_not_a_stem(train):
    analyser = train([line(f"{stem}=que", "thing=and") for stem in ("arma", "vir", "rex", "lux", "pax", "nox")])
    assert [morpheme.is_stem for morpheme in analyser.analyse("rexque")[0].morphemes] == [True, False]


def test_word_forms_alone_give_segments_without_glosses(train):
    stems = ["".join(letters) for letters in product("ptkmns", "aeiou", "lwy", "aeiou")][::7]
    words = [stem + suffix for stem in stems for suffix in ("", "bo", "nin")]
    words.remove(f"{stems[0]}nin")
    (analysis,) = train([Sentence(" ".join(words), "", HERE)]).analyse(f"{stems[0]}nin")
    assert analysis.morphemes == (Morpheme(stems[0], "", True), Morpheme("nin", "", False))
    assert (analysis.gloss, analysis.basis) == ("?-?", "guess")


def test_spelling_equivalences_apply(train):
    analyser = train([line("ŋa-ma", "eat-PST")], spelling=Spelling(equivalences={"ŋ": "ng"}))
    assert shown(analyser.analyse("ngama")) == shown(analyser.analyse("Ŋama")) == [("nga-ma", "eat-PST", "attested")]


def test_an_empty_pack_knows_nothing(train):
    assert train().analyse("word") == []


def test_training_ignores_origins_and_gives_the_same_bytes(tmp_path):
    moved = [replace(sentence, origin=Origin("elsewhere.txt", 9)) for sentence in SWAHILI]
    for name, sentences in (("one", SWAHILI), ("two", moved)):
        (tmp_path / name).mkdir()
        train_analyser(tmp_path / name, sentences, [entry("paka", "cat")], SPELLING)
    one, two = ({path.name: path.read_bytes() for path in (tmp_path / name).iterdir()} for name in ("one", "two"))
    assert one == two


def test_threads_agree(train):
    words = ["".join(parts) for parts in product(["ni", "u", "tu"], ["na", "li", "ta"], ["soma", "pika", "ona"])] * 4
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(train(SWAHILI).analyse, words)) == list(map(train(SWAHILI).analyse, words))


def test_importing_loads_nothing_heavy():
    code = "import sys, glossator.indexes.morphology; assert not {'numpy', 'scipy', 'torch'} & set(sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (line("Ni-na-soma .", "1SG-PRS-read ."), "ni:1SG na:PRS SOMA:read"),
        (line("a-ja , «tu»", "3SG-come just"), "a:3SG JA:come TU:just"),
        (line("an=bon", "1SG=COM"), "AN:1SG bon:COM"),
        (line("kuja", "INF-come"), "KUJA:INF.come"),
        (line("a-lala sasa", "3SG-sleep"), "a: LALA: SASA:"),
        (line("a-lala", "3SG-??"), "a:3SG LALA:"),
        (Sentence("a-ja", "", HERE, gloss="3SG-venir"), "a:3SG JA:venir"),
        (Sentence("aja", "", HERE), ""),
    ],
)
def test_morphemes_of_interlinear_lines(sentence, expected):
    found = morphemes_of(sentence, SPELLING)
    assert " ".join(f"{one.form.upper() if one.is_stem else one.form}:{one.gloss}" for one in found) == expected


@given(st.lists(st.text("abc", min_size=1, max_size=4), min_size=1, max_size=4), st.text("abcd", min_size=4))
def test_surface_pieces_spell_the_word(forms, word):
    pieces = surface_pieces(word, forms)
    assert "".join(pieces) == word
    assert len(pieces) == len(forms)
    assert all(pieces)


ragged = st.text("abAB1-= .'∅é", max_size=14)


@given(st.lists(st.tuples(ragged, ragged, ragged), max_size=6), st.lists(ragged, max_size=4), ragged)
def test_ragged_data_gives_well_formed_analyses(train, lines, headwords, word):
    sentences = [Sentence(text, "", HERE, morphemes, gloss) for text, morphemes, gloss in lines]
    analyser = train(sentences, [entry(headword, headword or "x") for headword in headwords])
    for text in [word, *headwords, *(text for text, _, _ in lines)]:
        confidences = [analysis.confidence for analysis in analyser.analyse(text)]
        assert confidences == sorted(confidences, reverse=True)[:2]
        assert 0 <= sum(confidences) <= 1.000001
        assert all(morpheme.form for analysis in analyser.analyse(text) for morpheme in analysis.morphemes)


@pytest.mark.parametrize("language", ["natugu", "tsez"])
def test_most_unseen_words_are_glossed_exactly(train, data, language):
    known, dev = (read(Source(data / language / name)).contents.sentences for name in ("train.txt", "dev.txt"))
    seen = {word for sentence in known for word, _ in glossed_words(sentence, SPELLING)}
    unseen = [pair for sentence in dev for pair in glossed_words(sentence, SPELLING) if pair[0] not in seen]
    analyser = train(known)
    right = sum(
        [one.gloss for one in best.morphemes] == [one.gloss for one in gold]
        for word, gold in unseen
        for best in analyser.analyse(word)[:1]
    )
    assert right > len(unseen) / 2
