"""The counts in the data's SOURCES.tsv. Where ours differ, the comment says why."""

import pytest

from glossator.indexes.errors import GlossatorError
from glossator.indexes.readers import read
from glossator.indexes.sources import Hints, Source
from glossator.indexes.spelling import Spelling

COUNTS = [
    # 11,974 entries: 396 only point to a main entry, 50 have no English meaning, 1 has no headword.
    # 138 more examples lack their text or their translation.
    ("natugu/dictionary.lift", 11974 - 396 - 50 - 1, 1784, 396 + 50 + 1 + 138),
    # Of 172 translated examples, 45 are translated into English: see the test in Portuguese.
    ("formats/lift/sena_flex8.lift", 1462, 45, 165),
    ("formats/lift/tuwari.lift", 10, 0, 6),
    ("kalamang/cldf", 2737, 1763, 0),
    ("kalamang/cldf/cldf-metadata.json", 2737, 1763, 0),
    ("palula/cldf/senses.csv", 2700, 1919, 0),
    # 3,832 records: 681 only point to a main entry and 22 have no meaning. 6 of 1,797 examples have no English.
    ("formats/toolbox_dictionary/kalamang.sfm", 3832 - 681 - 22, 1791, 681 + 22 + 6),
    # 4,199 \xv fields, of which 437 continue an example that wraps.
    ("formats/toolbox_dictionary/palula.sfm", 2700, 4199 - 437, 0),
    # 1,454 records and the 262 subentries that have a meaning.
    ("formats/toolbox_dictionary/teanu.sfm", 1454 + 262, 3907, 0),
    ("formats/toolbox_dictionary/pemon_shoebox.db", 41, 0, 0),
    ("formats/panlex_tsv/panlex_zho-eng.txt", 10679, 0, 0),
    ("formats/panlex_tsv/gatitos_gn_en.tsv", 3991, 0, 0),
    # 3,217 rows with the header. The second sheet is named as skipped.
    ("formats/spreadsheet/media_lengua.xlsx", 3216, 3216, 1),
    ("formats/spreadsheet/tsez_glossary.csv", 2409, 0, 0),
    ("formats/toolbox_text/tuwari.txt", 0, 7, 0),
    ("formats/toolbox_text/pemon_shoebox.db", 0, 7, 0),
    ("formats/flextext/kalamang.flextext", 0, 9, 108 - 9),
    ("formats/flextext/aingae_kuke_chiste.flextext", 0, 239, 0),
    ("formats/flextext/tuwari_flex_export.xml", 0, 14, 1),
    ("formats/elan/aingae_kuke_chiste.eaf", 0, 160, 1),
    ("formats/elan/turkish_poio.eaf", 0, 9, 0),
    ("formats/tmx/tico19_en-lg.tmx", 0, 3071, 0),
    ("formats/xliff/symfony_cy.xlf", 0, 116 - 6, 6),
    # One book alone has no translations.
    ("formats/usfm/web_1JN.SFM", 0, 0, 105),
    ("natugu/train.txt", 0, 791, 0),
    ("gitksan/dev.txt", 0, 42, 0),
    ("tsez/dev.txt", 0, 445, 0),
]


@pytest.mark.parametrize(("name", "entries", "sentences", "skipped"), COUNTS)
def test_counts_without_hints(data, name, entries, sentences, skipped):
    reading = read(Source(data / name))
    contents = reading.contents
    assert (len(contents.entries), len(contents.sentences), len(reading.skipped)) == (entries, sentences, skipped)
    assert all(len(s.morphemes.split()) == len(s.gloss.split()) for s in contents.sentences if s.gloss)
    assert read(Source(data / name, fields=reading.fields)) == reading


@pytest.mark.parametrize(
    ("name", "pivot", "fields"),
    [
        ("formats/lift/sena_flex8.lift", "Portuguese", {"gloss": "pt"}),
        ("formats/toolbox_dictionary/kalamang.sfm", "English", {"gloss": "g_Eng", "translation": "x_Eng"}),
        ("formats/toolbox_dictionary/kalamang.sfm", "Malay", {"gloss": "g_Mal", "translation": "x_Mal"}),
        ("formats/toolbox_dictionary/teanu.sfm", "English", {"gloss": "dn", "translation": "xn"}),
        ("kalamang/cldf", "Indonesian", {"gloss": "alt_translation1", "translation": "alt_translation1"}),
        ("formats/spreadsheet/media_lengua.xlsx", "Spanish", {"headword": "headword", "gloss": "Spanish"}),
        ("formats/elan/aingae_kuke_chiste.eaf", "English", {"text": "A'ingae", "gloss_line": "Gloss"}),
        ("formats/elan/aingae_kuke_chiste.eaf", "Spanish", {"text": "A'ingae", "translation": "Español"}),
        ("formats/flextext/aingae_kuke_chiste.flextext", "Spanish", {"translation": "es", "gloss_line": "es"}),
        ("formats/toolbox_text/pemon_shoebox.db", "German", {"translation": "f"}),
    ],
)
def test_the_pivot_decides_the_fields(data, name, pivot, fields):
    assert fields.items() <= read(Source(data / name), Hints("", pivot)).fields.items()


def test_sena_examples_in_portuguese(data):
    readings = (
        read(Source(data / "formats/lift/sena_flex8.lift"), Hints("Sena", p)) for p in ("English", "Portuguese")
    )
    assert len({sentence.origin for reading in readings for sentence in reading.contents.sentences}) == 172


def test_german_is_not_taken_for_english(data):
    with pytest.raises(GlossatorError, match="English translation"):
        read(Source(data / "formats/toolbox_text/pemon_shoebox.db"), Hints("Pemon", "English"))


def test_natugu_writing_system_follows_the_sentences(data):
    path = data / "natugu/dictionary.lift"
    text = " ".join(sentence.text for sentence in read(Source(data / "natugu/train.txt")).contents.sentences)
    reading = read(Source(path), Hints("Natugu", "English", frozenset(Spelling().keys(text))))
    assert reading.fields == {"headword": "qaa-x-stc-natqgu", "gloss": "en"}
    lines = path.read_text(encoding="utf-8").split("\n")
    assert all(lines[entry.origin.line - 1].startswith("<entry") for entry in reading.contents.entries)

    older = read(Source(path, fields={"headword": "qaa-x-stc-natugu"})).contents.entries
    words = frozenset(Spelling().keys(" ".join(entry.headword for entry in older)))
    assert read(Source(path), Hints("Natugu", "English", words)).fields["headword"] == "qaa-x-stc-natugu"


@pytest.mark.parametrize("language", ["kalamang", "palula"])
def test_toolbox_and_cldf_agree(data, language):
    """The CLDF editions leave out some loans and unconfirmed records, and give the definition as the meaning."""
    toolbox = read(Source(data / f"formats/toolbox_dictionary/{language}.sfm")).contents
    cldf = read(Source(data / language / "cldf")).contents
    senses = {(e.headword, s.definition or s.gloss) for e in toolbox.entries for s in e.senses}
    assert {(e.headword, s.gloss) for e in cldf.entries for s in e.senses} <= senses
    sentences = {(s.text, s.translation) for s in toolbox.sentences}
    assert sum((s.text, s.translation) in sentences for s in cldf.sentences) > 0.99 * len(cldf.sentences)


def test_one_example_with_malay_in_the_english_column_is_righted(data):
    sentences = read(Source(data / "kalamang/cldf"), Hints("Kalamang", "English")).contents.sentences
    assert sentences[0].translation.startswith("He ")


def test_a_usfm_book_pairs_verse_for_verse_without_notes(data):
    path = data / "formats/usfm/web_1JN.SFM"
    sentences = read(Source(path, pivot_path=path)).contents.sentences
    assert len(sentences) == 105
    assert not any("\\" in sentence.text or "1:3" in sentence.text for sentence in sentences)


def test_real_parallel_files_in_either_order(data):
    shipibo, spanish = data / "shipibo/dev.shp", data / "shipibo/dev.es"
    hints = Hints("Shipibo", "Spanish")
    assert len(read(Source(shipibo, "sentences", spanish), hints).contents.sentences) == 996 - 2  # two lines are empty
    with pytest.raises(GlossatorError, match="swap the two files"):
        read(Source(spanish, "sentences", shipibo), hints)
