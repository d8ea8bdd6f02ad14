import csv
import io
import json
import unicodedata

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from glossator.indexes.errors import GlossatorError
from glossator.indexes.readers.tables import find_header, parse_delimited, read_grid
from glossator.indexes.records import Sense

WORDS = [("ng'ombe", "cow, ox"), ("café", "coffee house"), ("nan", "to walk"), ("null", "empty"), ("NA", "and")]
WORDS += [("1", "one"), ("mtoto", "child; baby")]
SENTENCES = [("Ng'ombe anakula, sasa.", "The cow is eating, now."), ('"Njoo," alisema.', '"Come," he said.')]


def delimited(rows, delimiter=",", **options):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, **options).writerows(rows)
    return out.getvalue()


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "top", [[], [["Headword", "GLOSS "]], [["My words, 2024"], [], ["Swahili", "English"], ["", ""]], [["sw", "en"]]]
)
def test_a_word_list_however_it_is_saved(pairs_of, delimiter, encoding, top):
    assert pairs_of("words.csv", delimited(top + WORDS, delimiter).encode(encoding)) == WORDS


@pytest.mark.parametrize("header", [[], [("source", "target")], [("English", "Swahili")], [("word", "translation")]])
def test_the_pivot_may_come_first(pairs_of, header):
    assert pairs_of("words.tsv", delimited(header + [row[::-1] for row in WORDS], "\t")) == WORDS


def test_decomposed_accents_and_excels_delimiter_line(pairs_of):
    assert pairs_of("words.csv", "sep=;\n" + unicodedata.normalize("NFD", delimited(WORDS, ";"))) == WORDS


@pytest.mark.parametrize("first", [("neno", "word"), ("de", "of"), ("jina", "name")])
def test_a_first_row_that_resembles_a_header_is_kept(pairs_of, first):
    assert pairs_of("words.csv", delimited([first, *WORDS])) == [first, *WORDS]


def test_quotation_marks_in_unquoted_tsv(reading_of, pairs_of):
    rows = [*SENTENCES, ('"Maji ni', '"Water is'), ('mazuri."', 'good."')]
    text = "".join(f"{text}\t{translation}\n" for text, translation in rows)
    assert pairs_of("pairs.tsv", text) == rows
    assert not reading_of("pairs.tsv", text).contents.entries


def test_every_part_of_an_entry(reading_of):
    header = ["ID", "Lexeme", "POS", "gloss_fr", "gloss_en", "Definition", "Variants", "Example", "Example translation"]
    row = [7, "maji", "n", "eau", "water", "what we drink", "mayi; mai (coast)", "Nipe maji.", "Give me water."]
    contents = reading_of("words.csv", delimited([header, row])).contents
    (entry,), (sentence,) = contents.entries, contents.sentences
    assert (entry.senses, entry.variants) == ((Sense("water", "n", "what we drink"),), ("mayi", "mai"))
    assert (sentence.text, sentence.translation, str(sentence.origin)) == (
        "Nipe maji.",
        "Give me water.",
        "words.csv:2",
    )


def test_numbered_senses(pairs_of):
    assert pairs_of("w.csv", "word,gloss 1,gloss 2\nmwezi,moon,month\n") == [("mwezi", "moon"), ("mwezi", "month")]


def test_no_header_with_numbers_tags_and_tone_digits(reading_of):
    entries = reading_of("w.tsv", "101\tma3ji1\tn.\twater\n102\tku2la4\tv.\tto eat\n").contents.entries
    assert [(e.headword, *e.senses) for e in entries] == [
        ("ma3ji1", Sense("water", "n.")),
        ("ku2la4", Sense("to eat", "v.")),
    ]


def test_interlinear_columns(reading_of):
    text = "transcription,segmentation,glosses,translation\nAnakula.,a- na- kula,3SG- PRS- eat,She is eating.\n"
    (sentence,) = reading_of("igt.csv", text).contents.sentences
    assert (sentence.morphemes, sentence.gloss, sentence.translation) == ("a-na-kula", "3SG-PRS-eat", "She is eating.")


def test_ambiguity_lists_the_choices_and_a_field_settles_it(pairs_of):
    text = "maji\twater\tfrom the river\nmtoto\tchild\tsaid by my mother\n"
    with pytest.raises(GlossatorError, match=r"2 \(water \| child\); 3 \(from the river.*--field gloss="):
        pairs_of("w.tsv", text, "dictionary")
    assert pairs_of("w.tsv", text, "dictionary", gloss="2") == [("maji", "water"), ("mtoto", "child")]


def test_known_words_tell_the_columns_where_the_pivot_has_no_frequencies(pairs_of):
    text = "wara\tmaji\npikinini\tmtoto\n"
    with pytest.raises(GlossatorError, match="cannot tell"):
        pairs_of("w.tsv", text, pivot="Tok Pisin")
    assert pairs_of("w.tsv", text, pivot="Tok Pisin", words="maji mtoto") == [("maji", "wara"), ("mtoto", "pikinini")]


@pytest.mark.parametrize(
    ("text", "fields", "message"),
    [
        (delimited([("English", "Swahili"), *WORDS]), {}, "look swapped"),
        ("word,pos\nmaji,n\n", {}, "a column for each language"),
        ("word,Spanish\nmaji,agua\n", {}, "English gloss"),
        ("maji\nmtoto\n", {}, "a column for each language"),
        ('word,gloss\nmaji,"water\nmtoto,child\n', {}, r"w\.csv:2: cannot read this row"),
        ("word,gloss\nmaji,water\n", {"gloss": "meaning"}, "not in the file"),
        ("word,gloss\nmaji,water\n", {"glos": "gloss"}, "unknown field"),
        ("word,gloss\nmaji,water\n", {"header": "9"}, "line number"),
    ],
)
def test_refusals(reading_of, text, fields, message):
    with pytest.raises(GlossatorError, match=message):
        reading_of("w.csv", text, "dictionary", **fields)


def test_bad_rows_are_skipped_with_their_lines(reading_of):
    reading = reading_of("w.csv", 'word,gloss\nmaji,"water\nto drink"\nmtoto,child, baby\nkula,\n,fire\n')
    assert [(s.origin.line, s.reason[:10]) for s in reading.skipped] == [
        (4, "more cells"),
        (5, "no gloss o"),
        (6, "no headwor"),
    ]


def test_a_column_by_number_and_an_unfamiliar_header(pairs_of):
    assert pairs_of("w.csv", "word,gloss,notes\nmaji,water,rain\n", gloss="3") == [("maji", "rain")]
    assert pairs_of("w.csv", "xq,zz\nmaji,water\n", headword="xq", gloss="zz") == [("maji", "water")]
    assert pairs_of("w.csv", "xq,zz\nmaji,water\n", header="1") == [("maji", "water")]


def test_workbook(reading_of, pairs_of, tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["About this list"])
    sheet = workbook.create_sheet("Words")
    for row in [[], ["Title"], ["word", "meaning"], *WORDS[:5], [1, "one"], WORDS[6]]:
        sheet.append(row)
    workbook.save(saved := io.BytesIO())
    assert pairs_of("w.xlsx", saved.getvalue()) == WORDS
    grid = read_grid(tmp_path / "w.xlsx")
    assert (grid.sheet, grid.rows[0], find_header(grid.rows)) == ("Words", ["", ""], 2)
    for content, fields, message in [(saved.getvalue(), {"sheet": "X"}, "no sheet"), (b"PK", {}, "not a readable")]:
        with pytest.raises(GlossatorError, match=message):
            reading_of("w.xlsx", content, **fields)


@given(
    st.lists(st.tuples(*[st.text('ab,;"\n é', min_size=1).map(lambda cell: f"x{cell}")] * 2)), st.sampled_from(",;\t")
)
def test_cells_survive_quoting(rows, delimiter):
    rows = [["word", "gloss"], *map(list, rows)]
    assert parse_delimited(delimited(rows, delimiter, lineterminator="\n"), "w.csv").rows == rows


@pytest.mark.parametrize(
    "records",
    [
        [{"text": text, "translation": translation} for text, translation in SENTENCES],
        [{"translation": {"en": translation, "sw": text}} for text, translation in SENTENCES],
        [list(pair) for pair in SENTENCES],
        [{"big-bench-canary": "x"}] + [{"original": e, "translation": s, "url": "http://a"} for s, e in SENTENCES],
        [{"original": s, "translation": "", "ground_truth": e} for s, e in SENTENCES],
    ],
)
def test_json_sentences(pairs_of, records):
    assert pairs_of("s.jsonl", "\n".join(map(json.dumps, records))) == SENTENCES
    assert pairs_of("s.json", json.dumps(records, indent=1)) == SENTENCES
    assert pairs_of("s.json", json.dumps(records)) == SENTENCES


def test_json_word_lists(pairs_of, reading_of):
    assert pairs_of("w.json", json.dumps(dict(WORDS))) == WORDS
    mtob = json.dumps({"big-bench-canary": "x", "ke": {"maji": ["n", "water"]}, "ek": {"water": "maji"}})
    assert [entry.senses for entry in reading_of("wordlist.json", mtob).contents.entries] == [(Sense("water", "n"),)]


def test_broken_json_names_its_line(reading_of):
    with pytest.raises(GlossatorError, match=r"s\.jsonl:3: broken JSON"):
        reading_of("s.jsonl", '{"a": "b"}\n\n{"a": \n')


PLAIN = [("maji", "water"), ("mtoto", "child"), ("nyumba", "house"), ("mbwa", "dog"), ("kitabu", "book")]


@pytest.mark.parametrize("separator", [" = ", " - ", " – ", ": ", " ||| ", "     ", " "])
def test_a_typed_list(pairs_of, separator):
    assert pairs_of("words.txt", "".join(f"{separator.join(pair)}\n" for pair in PLAIN), "dictionary") == PLAIN


@pytest.mark.parametrize("header", ["Column1,Column2", "A,B", "Front,Back", "swh_Latn,eng_Latn", "word,gloss\n---,---"])
def test_a_stock_header_is_not_an_entry(pairs_of, header):
    assert pairs_of("words.csv", f"{header}\n{delimited(PLAIN)}") == PLAIN


@pytest.mark.parametrize("title", ["text", "sentence", "lang"])
@pytest.mark.parametrize("order", [1, -1])
def test_numbered_columns_may_be_the_two_languages(pairs_of, title, order):
    rows = [(f"{title}1", f"{title}2"), *(pair[::order] for pair in SENTENCES)]
    assert pairs_of("pairs.csv", delimited(rows)) == SENTENCES


def test_one_headword_that_looks_like_the_pivot_does_not_swap_the_columns(pairs_of):
    assert pairs_of("words.csv", "headword,gloss\nmine,halfbeak\n") == [("mine", "halfbeak")]


def test_id_is_indonesian_where_the_column_is_in_indonesian(pairs_of):
    rows = [("maji", "air"), ("mtoto", "anak"), ("nyumba", "rumah"), ("mbwa", "anjing"), ("kitabu", "buku")]
    assert pairs_of("words.csv", delimited([("word", "gloss_id"), *rows]), pivot="Indonesian") == rows
    numbered = [(f"w{number}", *row) for number, row in enumerate(rows)]
    assert pairs_of("words.csv", delimited([("id", "word", "gloss"), *numbered]), pivot="Indonesian") == rows


def test_a_short_list_in_another_language_is_not_taken_for_the_pivot(pairs_of):
    with pytest.raises(GlossatorError, match="English gloss"):
        pairs_of("words.csv", "word,gloss\nmaji,agua\nmbwa,perro\nmtoto,niño\n")


def test_an_attribution_is_not_a_language(pairs_of):
    rows = [(*pair, f"CC-BY 2.0 (France) Attribution: number {n} by a contributor") for n, pair in enumerate(SENTENCES)]
    assert pairs_of("pairs.tsv", delimited(rows, "\t")) == SENTENCES


@pytest.mark.parametrize(
    "document",
    [
        {"word": ["mwezi", "mwezi"], "gloss": ["moon", "month"]},
        [{"word": "mwezi", "senses": [{"gloss": "moon"}, {"gloss": "month"}]}],
    ],
)
def test_json_by_column_and_by_sense(pairs_of, document):
    assert pairs_of("words.json", json.dumps(document)) == [("mwezi", "moon"), ("mwezi", "month")]
