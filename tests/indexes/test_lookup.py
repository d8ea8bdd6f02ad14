import pytest

from glossator.indexes.pack import Pack
from glossator.indexes.records import Side


@pytest.fixture(scope="module")
def pack(built_example):
    return Pack.open(built_example)


def headwords(report):
    return {found.entry.headword: found.how for found in report.entries}


def test_an_unseen_word_is_cut_into_known_parts_and_marked_as_a_guess(pack):
    [report] = pack.lookup.words("Hawakusoma", Side.LANGUAGE)
    assert (report.analyses[0].segmented, report.analyses[0].basis) == ("ha-wa-ku-soma", "guess")
    assert headwords(report)["soma"] == "stem"


def test_an_unknown_word_has_no_evidence(pack):
    [report] = pack.lookup.words("xqzzv", Side.LANGUAGE)
    assert not report.has_evidence
    assert not report.entries


@pytest.mark.parametrize(
    ("pivot", "gloss", "inflected"), [("English", "to go", "went"), ("Spanish", "tener", "tuvieron")]
)
def test_pivot_words_are_matched_by_lemma(make_pack, pivot, gloss, inflected):
    pack = Pack.open(make_pack([("mira", gloss), ("tolu", "sol")], pivot=pivot))
    assert headwords(pack.lookup.words(inflected, Side.PIVOT)[0]) == {"mira": "lemma"}


def test_phrases_are_matched_from_both_sides(make_pack):
    pack = Pack.open(make_pack([("kena mira", "give up"), ("kena", "dog")]))
    assert headwords(pack.lookup.words("tolu Kena mira", Side.LANGUAGE)[-1]) == {"kena mira": "exact"}
    assert headwords(pack.lookup.words("they gave up", Side.PIVOT)[-1]) == {"kena mira": "exact"}


def test_weak_lookalikes_are_dropped(make_pack):
    pack = Pack.open(make_pack([("balamina", "river"), ("kotorupe", "stone")]))
    near, far = pack.lookup.words("balamino sitoru", Side.LANGUAGE)
    assert list(headwords(near)) == ["balamina"]
    assert not far.entries


def test_another_spelling_or_form_finds_its_relatives(make_pack):
    pack = Pack.open(make_pack([("baazáar", "market")], [("kenáronmi", "river"), ("tolu", "eat")]))
    respelt, inflected, other = pack.lookup.words("bazaar kenaronta tonu", Side.LANGUAGE)
    assert headwords(respelt) == {"baazáar": "look-alike"}
    assert [(near.key, near.induced[0].word) for near in inflected.relatives] == [("kenáronmi", "river")]
    assert not other.relatives


def test_text_without_spaces_is_cut_by_the_dictionary(make_pack):
    pack = Pack.open(make_pack([("中国", "China"), ("喜欢", "to like"), ("我", "me")]))
    assert [report.word for report in pack.lookup.words("我喜欢中国", Side.LANGUAGE)] == ["我", "喜欢", "中国"]


def test_the_language_of_a_text_is_told_from_its_words(pack):
    test = pack.read_sentences(pack.folder / "test.tsv")
    assert all(pack.lookup.side_of(sentence.on(side)) is side for sentence in test for side in Side)


def test_an_exact_headword_is_the_closest_entry(pack):
    assert pack.dictionary.closest("Mti", Side.LANGUAGE, 2)[0].headword == "mti"
