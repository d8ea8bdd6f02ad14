import pytest

from glossator import GlossatorError, Translator
from glossator.indexes.records import Entry, Origin, Sense
from glossator.prompts.parts_of_speech import part_of_speech
from glossator.translator import numbered

WORDS = [("mira", "water"), ("tolu", "to eat"), ("kena", "porcupine"), ("sabi", "beautiful")]
TEXT = "mira tolu kena sabi"


def chosen(folder, method, text=TEXT, to="English", **settings):
    [request] = Translator.open(folder, method=method, **settings).requests(numbered([text]), to=to)
    return [evidence.word for evidence in request.evidence[0]]


def test_the_rarest_entries_come_first_judged_on_the_pivot_side(make_pack):
    folder = make_pack(WORDS)
    assert chosen(folder, "slow", count=1) == ["kena"]
    assert chosen(folder, "slow", "water porcupine", to="Lang", count=1) == ["porcupine"]
    assert chosen(folder, "slow:high-frequency", count=1) == ["mira"]


def test_the_size_is_a_count_a_ratio_or_tokens(make_pack):
    folder = make_pack(WORDS)
    assert len(chosen(folder, "slow", ratio=0.75)) == 3
    assert len(chosen(folder, "slow:full")) == 4
    sizes = {budget: chosen(folder, "slow", budget=budget) for budget in range(45, 100, 5)}
    assert {len(words) for words in sizes.values()} >= {0, 2, 4}
    assert all(words[0] == "kena" for words in sizes.values() if len(words) > 1)


def test_parts_of_speech_are_padded_and_cut_to_equal_size(make_pack):
    folder = make_pack(WORDS)
    assert chosen(folder, "slow:verb", count=1) == ["tolu"]
    padded = chosen(folder, "slow:adjective", count=3)
    assert (padded[0], len(padded)) == ("sabi", 3)
    assert padded == chosen(folder, "slow:adjective", count=3)
    assert {chosen(folder, "slow:noun", count=1, seed=seed)[0] for seed in range(8)} == {"mira", "kena"}


def test_a_pivot_that_wordfreq_lacks_is_judged_by_the_packs_sentences(make_pack):
    words, sentences = [("mira", "yaku"), ("kena", "allqu")], [("mira tolu", "yaku kan"), ("mira", "yaku")]
    assert chosen(make_pack(words, sentences, pivot="Quechua"), "slow", "mira kena", to="Quechua", count=1) == ["kena"]


def test_round_trip_keeps_the_entries_for_words_that_do_not_come_back(make_pack, server):
    replies = iter(["they eat", "mira tolu kena", "done"])
    server.respond = lambda body: next(replies)
    translator = Translator.open(make_pack(WORDS), "openai:m", method="slow:differ-in-round-trip")
    result = translator.translate(TEXT, to="English")
    assert (result.text, [evidence.word for evidence in result.evidence]) == ("done", ["sabi"])


def test_a_batch_holds_no_request_that_depends_on_a_reply_to_come(make_pack):
    translator = Translator.open(make_pack(WORDS), "openai:m", method="slow:differ-in-round-trip")
    translator.asker.hold()
    assert translator.translate(TEXT, to="English").status == "failed"
    assert len(translator.asker.unsent) == 1


def test_differ_in_translation_needs_references(make_pack):
    with pytest.raises(GlossatorError, match="evaluate"):
        chosen(make_pack(WORDS), "slow:differ-in-translation")


@pytest.mark.parametrize(
    ("label", "gloss", "expected"),
    [
        ("n.masc", "to run", "noun"),
        ("Ditransitive verb", "", "verb"),
        ("Adverb", "", "adverb"),
        ("sustantivo", "", "noun"),
        ("", "big house", "noun"),
        ("", "quickly", "adverb"),
    ],
)
def test_part_of_speech_is_the_dictionarys_else_a_taggers(label, gloss, expected):
    assert part_of_speech(Entry("x", (Sense(gloss, label),), Origin("")), "en") == expected
