import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sacrebleu import CHRF

from glossator.indexes.drafter import scoring
from glossator.indexes.readers import read
from glossator.indexes.sources import Source
from glossator.indexes.spelling import Spelling

DICTIONARY = {
    "kula": "to eat; to consume (of food)",
    "mtoto": "a child",
    "maji": "water",
    "tikiti": "watermelon",
    "moto": "fire",
    "maji moto": "soup",
    "ng'ombe": "cow",
    "barafu tamu": "ice cream",
    "nani": "who?",
    "panda": "climb.up",
    "-ni": "LOC",
}


@pytest.fixture(scope="module")
def glosser(train):
    return train([], DICTIONARY)


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_new_sentences_get_the_target_word_order(verb_final):
    assert verb_final.to_pivot("Tamu kiro senik.") == "The dog sees the woman."
    assert verb_final.from_pivot("The dog sees the goat.") == "Tamu gu'e senik."


@pytest.mark.parametrize(
    "copied", ["Xavier Quimby", "Jean-Luc", "zzyzx", "3,000.50", "10:30", "10km", "{0}", "<|endoftext|>", "%s", "🐐"]
)
def test_names_numbers_and_symbols_are_copied(verb_final, copied):
    assert copied in verb_final.to_pivot(f"Kiro {copied} morak.")
    assert copied in verb_final.from_pivot(f"The woman follows {copied}.")


def test_an_unseen_word_borrows_from_its_lookalike_but_a_name_does_not(verb_final):
    assert "follows" in verb_final.to_pivot("Kiro tamu amorak.")
    assert "Amorak" in verb_final.to_pivot("Kiro tamu Amorak.")


def test_fixed_translations_are_used(verb_final):
    assert "wolf" in verb_final.to_pivot("Kiro tamu morak.", {"tamu": "wolf"})
    draft = verb_final.from_pivot("The woman hears the hunter-dog.", {"hunter": "wrong", "hunter dog": "{tazi}"})
    assert sorted(draft.lower().rstrip(".").split()) == ["dulek", "kiro", "{tazi}"]


@pytest.mark.parametrize(
    ("text", "translation"),
    [
        ("kula", "eat"),
        ("Mtoto kula tikiti, ng'ombe panda!", "Child eat watermelon, cow climb up!"),
        ("mtoto maji moto", "child soup"),
        ("moto maji", "fire water"),
        ("barafu tamu", "ice cream"),
        ("Nani?", "Who?"),
    ],
)
def test_a_dictionary_alone_glosses_word_by_word(glosser, text, translation):
    assert glosser.to_pivot(text) == translation
    assert glosser.from_pivot(translation) == text


def test_a_dictionary_alone_serves_inflected_words_and_later_senses(glosser):
    assert glosser.to_pivot("majini") == "water"
    assert glosser.from_pivot("cows eating, consumed") == "ng'ombe kula, kula"


def test_the_dictionary_supplies_what_the_sentences_lack(train, verb_final_sentences):
    both = train(verb_final_sentences, {"zeb": "horse"})
    assert "horse" in both.to_pivot("Kiro zeb morak.")
    assert "zeb" in both.from_pivot("The woman follows the horse.")


def test_an_unseen_word_is_drafted_from_its_morphemes(train):
    people = {"ni": ("1SG", "I"), "tu": ("1PL", "We"), "wa": ("3PL", "They")}
    verbs = {"soma": "read", "pika": "cook", "lala": "sleep", "imba": "sing"}
    trained = train(
        [
            (f"{prefix}{stem}.", f"{pronoun} {verb}.", f"{prefix}-{stem}", f"{gloss}-{verb}")
            for prefix, (gloss, pronoun) in people.items()
            for stem, verb in verbs.items()
            if prefix + stem != "tupika"
        ]
    )
    assert trained.to_pivot("tupika.") == "We cook."


def test_a_name_that_only_began_sentences_keeps_its_capital(train):
    trained = train([("Juma lala.", "Juma sleeps."), ("Juma imba.", "Juma sings."), ("Paka lala.", "Cats sleep.")])
    assert "Juma" in trained.to_pivot("Lala Juma.")
    assert "cats" in trained.to_pivot("Juma imba paka.")


def test_a_dictionary_typed_with_capitals_does_not_put_them_in_drafts(train):
    assert train([], {"Kula": "Eat", "Maji": "Water"}).to_pivot("Kula maji") == "Eat water"


def test_equivalences_that_delete_characters(train):
    trained = train([("ma-ji - h", "water")], {"ku-la": "eat"}, spelling=Spelling(equivalences={"-": "", "h": ""}))
    assert trained.to_pivot("kula") == "eat"


def test_a_script_without_spaces(train):
    dictionary = {"小孩": "child", "喝": "drink", "水": "water"}
    trained = train([], dictionary, spelling=Spelling(headwords=dictionary))
    assert trained.to_pivot("小孩喝水") == "child drink water"
    assert trained.from_pivot("child drink water") == "小孩喝水"


def test_an_empty_pack_copies(train):
    assert train().to_pivot("One {two}, (three)  4.5") == "One {two}, (three) 4.5"


def test_blank_and_very_long_lines(train, verb_final):
    assert verb_final.to_pivot(" \t") == ""
    assert verb_final.to_pivot("Tamu kiro senik. " * 600).lower().count("dog") == 600
    assert train([("a " * 5000, "b " * 5000), ("", "c"), ("kula", "eat")]).to_pivot("kula") == "eat"


@given(st.lists(st.sampled_from(["tamu", "Senik", "the", "dog", ",", "-", " ", '"', "?", "7"]) | st.text(max_size=4)))
def test_any_text_is_drafted_on_one_line_with_its_digits(verb_final, parts):
    text = "".join(parts)
    for draft in (verb_final.to_pivot(text), verb_final.from_pivot(text)):
        assert len(draft.splitlines()) <= 1
        assert draft.count("7") >= text.split().count("7")
        assert draft.count("?") >= text.count("?")


def test_threads_share_a_drafter(train, verb_final, verb_final_sentences):
    texts = [text for text, _ in verb_final_sentences]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(train(verb_final_sentences).to_pivot, texts)) == list(map(verb_final.to_pivot, texts))


def test_a_phrase_table_written_in_parts_is_the_same(train, verb_final, verb_final_sentences, monkeypatch):
    monkeypatch.setattr(scoring, "_PART_UNITS", 50)
    assert contents(train(verb_final_sentences).folder) == contents(verb_final.folder)


def test_every_process_trains_the_same_drafter_without_heavy_libraries(tmp_path, verb_final, verb_final_sentences):
    script = f"""
import sys
from pathlib import Path
from glossator.indexes import morphology, records, spelling
from glossator.indexes.drafter import drafter, training
folder, spellings = Path(sys.argv[1]), {{side: spelling.Spelling(side) for side in records.Side}}
sentences = [records.Sentence(*pair, records.Origin(sys.argv[1])) for pair in {verb_final_sentences!r}]
analyser = morphology.Analyser(Path({str(verb_final.folder.parent)!r}), spellings["language"])
training.train_drafter(folder, sentences, [], spellings, analyser)
drafter.Drafter(folder, spellings, analyser).draft("Tamu amorak.", records.Side.LANGUAGE)
assert not {{"scipy", "torch", "wordfreq", "simplemma"}} & set(sys.modules)
"""
    for seed in "12":
        (tmp_path / seed).mkdir()
        environment = os.environ | {"PYTHONHASHSEED": seed}
        subprocess.run([sys.executable, "-", tmp_path / seed], input=script.encode(), env=environment, check=True)
    assert contents(tmp_path / "1") == contents(tmp_path / "2")


def test_natugu_from_its_sentences_alone(train, data):
    training, dev = (read(Source(data / "natugu" / name, "sentences")).contents for name in ("train.txt", "dev.txt"))
    trained = train([(sentence.text, sentence.translation) for sentence in training.sentences])
    texts, translations = [s.text for s in dev.sentences], [s.translation for s in dev.sentences]
    chrf = CHRF(word_order=2)
    assert chrf.corpus_score(list(map(trained.to_pivot, texts)), [translations]).score > 40.2
    assert chrf.corpus_score(list(map(trained.from_pivot, translations)), [texts]).score > 40.2
