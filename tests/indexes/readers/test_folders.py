import json

import pytest

from glossator.indexes.errors import GlossatorError
from glossator.indexes.readers import discover, read
from glossator.indexes.sources import Hints, Source

TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"


def metadata(*tables, **rest):
    described = [
        {
            "url": url,
            "dc:conformsTo": TERMS + kind,
            "tableSchema": {"columns": [{"name": name, "propertyUrl": TERMS + term} for name, term in columns.items()]},
        }
        for url, kind, columns in tables
    ]
    return json.dumps({"tables": described, **rest})


def test_cldf_columns_are_known_by_their_terms(write, pairs_of):
    write("a.tsv", "k\tneno\n1\tmwezi\n")
    write("b.tsv", "of\tmaana\n1\tmoon\n1\tmonth\n")
    text = metadata(
        ("a.tsv", "EntryTable", {"k": "id", "neno": "headword"}),
        ("b.tsv", "SenseTable", {"of": "entryReference", "maana": "description"}),
        dialect={"delimiter": "\t"},
    )
    assert pairs_of("Dictionary-metadata.json", text) == [("mwezi", "moon"), ("mwezi", "month")]


def test_a_cldf_word_list_gives_only_the_packs_language(write, tmp_path):
    write("forms.csv", "ID,Language_ID,Parameter_ID,Form\n1,a,w,amazzi\n2,b,w,maji\n")
    write("parameters.csv", "ID,Name\nw,water\n")
    write("languages.csv", "ID,Name\na,Luganda\nb,Swahili\n")
    (entry,) = read(Source(tmp_path), Hints("Swahili", "English")).contents.entries
    assert (entry.headword, entry.senses[0].gloss, str(entry.origin)) == ("maji", "water", "forms.csv:3")
    with pytest.raises(GlossatorError, match=r"a \(amazzi\); b \(maji\).*--field language="):
        read(Source(tmp_path))


def test_cldf_examples_in_two_meta_languages(write, pairs_of):
    write(
        "examples.csv",
        "Primary_Text,Translated_Text,Meta_Language_ID,Grammaticality_Judgement\n"
        "Ni maji.,It is water.,eng,\nNi moto.,Es fuego.,spa,\nMaji ni.,Water is.,eng,*\n",
    )
    assert pairs_of("x-metadata.json", metadata(("examples.csv", "ExampleTable", {}))) == [("Ni maji.", "It is water.")]


def test_a_cldf_table_outside_its_folder_is_refused(write, reading_of):
    write("private.csv", "Primary_Text,Translated_Text\nSiri.,A secret.\n")
    with pytest.raises(GlossatorError, match="outside the dataset's folder"):
        reading_of("cldf/x-metadata.json", metadata(("../private.csv", "ExampleTable", {})))


def found(folder):
    return {
        source.path.relative_to(folder).as_posix(): (source.role, source.pivot_path and source.pivot_path.name)
        for source in discover(folder)
    }


def test_discovery(write, tmp_path):
    words, prose = "word,gloss\nmaji,water\n", "Nouns fall into classes.\n\nEach class has a prefix.\n"
    swahili, english = "Mtoto analala sasa.\nNinapenda maji safi.\n", "The child sleeps now.\nI like clean water.\n"
    files = {
        **dict.fromkeys(["words.csv", ".git/w.csv", "saved/w.csv", "~$words.csv"], words),
        **dict.fromkeys(["sketch.md", "notes.txt", "README.md", "book/one.tex", "book/main.pdf"], prose),
        "text/train.sw": swahili,
        "text/train.en": english,
        "en/story.txt": english,
        "sw/story.txt": swahili,
        "a/MRK.sfm": f"\\id MRK\n\\c 1\n\\v 1 {english}",
        "b/41MRK.sfm": f"\\id MRK\n\\c 1\n\\v 1 {swahili}",
        "book/main.tex": "\\documentclass{book}\n\\input{one}",
        "cldf/entries.csv": "ID,Headword\n1,maji\n",
        "cldf/senses.csv": "Entry_ID,Description\n1,water\n",
        "glossator.toml": "",
        "settings.json": '{"width": 3, "height": 4}',
        "speakers.csv": "id,date\n1,2020\n",
        "photo.bin": bytes(range(256)),
    }
    for name, content in files.items():
        write(name, content)
    assert found(tmp_path) == {
        "words.csv": ("dictionary", None),
        "cldf": ("dictionary", None),
        "text/train.sw": ("sentences", "train.en"),
        "sw/story.txt": ("sentences", "story.txt"),
        "b/41MRK.sfm": ("sentences", "MRK.sfm"),
        **dict.fromkeys(["sketch.md", "notes.txt", "book/main.tex"], ("grammar", None)),
    }


def test_a_pair_with_a_missing_line_is_not_taken_for_two_grammars(write, tmp_path):
    write("sw.txt", "Mtoto analala sasa.\n" * 4)
    write("en.txt", "The child sleeps now.\n" * 3)
    assert found(tmp_path) == {"sw.txt": (None, "en.txt")}


def test_real_projects(data):
    assert found(data / "kalamang") == {
        "cldf/cldf-metadata.json": ("dictionary", None),
        "grammar/main.tex": ("grammar", None),
    }
    assert found(data / "bribri") == {"dev.bzd": ("sentences", "dev.es"), "train.bzd": ("sentences", "train.es")}
