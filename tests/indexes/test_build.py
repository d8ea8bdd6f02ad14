import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from glossator import GlossatorError, Translator
from glossator.indexes.build import build
from glossator.indexes.pack import Pack
from glossator.indexes.records import Side

WORDS = [("mira", "fish"), ("tolu", "to eat")]
SENTENCES = [("mira tolu", "fish eat"), ("kena tolu", "dogs eat")]


def append(path, text):
    with path.open("a", encoding="utf-8") as file:
        file.write(text)


def test_only_what_changed_is_built_again(example):
    before = build(example).indexes
    append(example / "dictionary.tsv", "zulia\tn\tcarpet\n")
    after = build(example).indexes
    assert {name for name in before if before[name] != after[name]} == {"dictionary", "lemmas", "analyser", "drafter"}


def test_moving_sentences_down_a_file_retrains_nothing(example):
    before = build(example).indexes
    path = example / "sentences.txt"
    path.write_text("\n" + path.read_text(encoding="utf-8"), encoding="utf-8")
    after = build(example).indexes
    assert before["sentences"] != after["sentences"]
    assert before["drafter"] == after["drafter"]


def test_an_edit_that_keeps_the_size_and_date_is_noticed(make_pack):
    folder = make_pack(WORDS)
    Pack.open(folder)
    path = folder / "dictionary.tsv"
    status = path.stat()
    path.write_text(path.read_text().replace("fish", "bird"))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert Translator.open(folder).translate("mira", to="English").text == "bird"


def test_a_failed_build_leaves_the_last_good_indexes(make_pack):
    folder = make_pack(WORDS, SENTENCES)
    good = build(folder)
    running = Translator.open(folder)
    (folder / "sentences.tsv").rename(folder / "away")
    with pytest.raises(GlossatorError, match=r"sentences\.tsv"):
        build(folder)
    assert running.translate("mira tolu", to="English").text == "fish eat"
    (folder / "away").rename(folder / "sentences.tsv")
    assert good.holds(folder)


def test_a_killed_build_leaves_the_last_good_indexes(make_pack):
    folder = make_pack(WORDS, SENTENCES)
    good = build(folder)
    original = (folder / "sentences.tsv").read_bytes()
    append(folder / "sentences.tsv", "kena mira\tthe dog has a fish\n")
    killed_in_training = (
        "import os, sys, glossator.indexes.drafter.training as d, glossator.cli as c;"
        "d.train_drafter = lambda *_: os._exit(9); c.main(['build', sys.argv[1]])"
    )
    assert subprocess.run([sys.executable, "-c", killed_in_training, folder]).returncode == 9
    edited = (folder / "sentences.tsv").read_bytes()
    (folder / "sentences.tsv").write_bytes(original)
    assert good.holds(folder)
    (folder / "sentences.tsv").write_bytes(edited)
    assert len(Pack.open(folder).corpus) == 3


def test_indexes_are_safe_to_delete_and_lessons_outlive_them(make_pack):
    folder = make_pack(WORDS, SENTENCES)
    Translator.open(folder).approve("mira", "A fish!", to="English")
    shutil.rmtree(folder / ".indexes")
    assert Translator.open(folder).translate("mira", to="English").text == "A fish!"


def test_damaged_indexes_are_built_again(make_pack):
    folder = make_pack(WORDS, SENTENCES)
    (folder / ".indexes" / build(folder).indexes["sentences"] / "sizes.npy").write_bytes(b"")
    assert len(Pack.open(folder).corpus) == 2


def test_builds_at_the_same_time_agree(make_pack):
    folder = make_pack(WORDS, SENTENCES)
    with ThreadPoolExecutor(3) as pool:
        first, *others = pool.map(build, [folder] * 3)
    assert others == [first, first]


def test_old_indexes_are_swept_away(make_pack):
    folder = make_pack(WORDS)
    (folder / ".indexes" / "thesis").mkdir(parents=True)
    for number in range(4):
        append(folder / "dictionary.tsv", f"word{number}\tthing\n")
        build(folder)
    assert len(list((folder / ".indexes").glob("dictionary-*"))) == 2
    assert (folder / ".indexes" / "thesis").exists()


def test_nothing_in_a_pack_is_a_pickle(built_example):
    files = [path for path in (built_example / ".indexes").rglob("*") if path.is_file()]
    assert files
    assert not [path for path in files if path.read_bytes()[:2] in (b"\x80\x04", b"\x80\x05") or "pkl" in path.suffix]


@pytest.mark.parametrize(("words", "sentences"), [(WORDS, ()), ((), SENTENCES)])
def test_any_kind_of_source_may_be_missing(make_pack, words, sentences):
    translator = Translator.open(make_pack(words, sentences))
    assert "fish" in translator.translate("mira", to="English").text
    assert "mira" in translator.translate("fish", to="Lang").text


def test_spelling_equivalences_join_the_dictionary_to_the_text(make_pack):
    pack = Pack.open(make_pack([("ŋara", "moon")], [("ngara tolu", "it shines")], '[spelling]\n"ŋ" = "ng"'))
    assert pack.manifest.coverage == 0.5
    assert pack.lookup.words("Ngara", Side.LANGUAGE)[0].entries[0].entry.headword == "ŋara"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("", "the pack is empty"),
        ('model = "openai:x"', "`model` is not a setting"),
        ('[translation]\nbase_url = "http://localhost:1"', "`base_url` is not a setting"),
        ('[translation]\nbudget = "many"', "whole number"),
        ("[[dictionary]]", "`path` is missing"),
        ('dictionary = "words.tsv"', r"a \[\[table\]\] for each file"),
        ('[[dictionary]]\npath = "C:\\Users"', "line 4"),
        ('[[dictionary]]\npath = "gone.tsv"', r"gone\.tsv: no such file"),
    ],
)
def test_bad_settings_are_explained(make_pack, settings, message):
    with pytest.raises(GlossatorError, match=message):
        Pack.open(make_pack(settings=settings))
