import csv
import json

import openpyxl
import pytest
from chat_server import asked, shout
from hypothesis import given
from hypothesis import strategies as st

from glossator.documents.paragraphs import Paragraphs
from glossator.translation import Translation


@pytest.fixture
def translate(example, server, glossator):
    return lambda *options: glossator("translate", example, "--to", "English", "--model", "openai:m", *options)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_lines_keep_their_places_however_the_file_was_saved(translate, tmp_path, encoding):
    (tmp_path / "in.txt").write_bytes("\r\nMama café\r\n \r\nbaba\x0cleo\r\n\r\nmtoto".encode(encoding))
    assert translate("-i", tmp_path / "in.txt")[:2] == (0, "\nMAMA CAFÉ\n\nBABA LEO\n\nMTOTO\n")


def test_a_failed_line_stays_in_place_with_its_cause(translate, server, tmp_path):
    server.respond = lambda body: shout(body).replace("BABA", "")
    ran = translate("mama\nbaba\nmtoto", "-o", tmp_path / "out.jsonl")
    records = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    assert [(r["line"], r["status"], r["text"]) for r in records] == [
        (1, "translated", "MAMA"),
        (2, "failed", ""),
        (3, "translated", "MTOTO"),
    ]
    assert records[0]["usage"]["input_tokens"] > 0
    assert any(evidence["origin"].startswith("dictionary.tsv:") for evidence in records[0]["evidence"])
    assert (ran.status, "Line 2: failed: the reply was empty" in ran.err) == (1, True)


def test_paragraphs_are_split_given_context_and_put_back(translate, server):
    ran = translate(
        "Hadithi\n\n  Mama anapika. Baba\nanasoma! Je?\n1. Moja.\n2. Mbili.", "--paragraphs", "--group", "1"
    )
    assert ran.out == "HADITHI\n\n  MAMA ANAPIKA. BABA ANASOMA! JE?\n1. MOJA.\n2. MBILI.\n"
    [prompt] = [body["messages"][-1]["content"] for body in server.requests if asked(body)[""] == "Je?"]
    assert "Hadithi Mama anapika. Baba anasoma!" in prompt


@given(
    st.lists(st.sampled_from(["Aa", "bb", " ", ". ", "! ", "\n", "\n\n", '"', "- ", "3.", "仇。"]), max_size=30).map(
        "".join
    )
)
def test_paragraphs_lose_nothing(text):
    document = Paragraphs(text)
    results = [Translation(line.number, line.source, line.source, "draft") for line in document.lines]
    assert "".join(b"".join(document.render(results, "")).decode().split()) == "".join(text.split())


def test_a_csv_column_gets_a_column_of_translations_that_stay_text(translate, tmp_path):
    (tmp_path / "in.csv").write_text('Survey\nid;SWAHILI\n1;mama\n\n2;"baba\nleo"\n3;=sum(a1)\n')
    assert translate("-i", tmp_path / "in.csv", "-o", tmp_path / "out.csv").status == 0
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file, delimiter=";"))
    assert [row[2] for row in rows] == ["", "English", "MAMA", "", "BABA LEO", "'=SUM(A1)"]
    assert rows[4][:2] == ["2", "baba\nleo"]


def test_a_workbook_keeps_its_sheets_and_formulas_and_gains_none(translate, tmp_path):
    workbook = openpyxl.Workbook()
    for row in [("n", "Answer"), (1, "mama"), ("=A2+1", "=baba")]:
        workbook.active.append(row)
    workbook.active["B3"].data_type = "s"
    workbook.create_sheet("Notes")["A1"] = "kept"
    workbook.save(tmp_path / "in.xlsx")
    assert translate("-i", tmp_path / "in.xlsx", "--column", "answer", "-o", tmp_path / "out.xlsx").status == 0
    written = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert [(cell.value, cell.data_type) for cell in written.active[3]] == [
        ("=A2+1", "f"),
        ("=baba", "s"),
        ("=BABA", "s"),
    ]
    assert written["Notes"]["A1"].value == "kept"


def test_an_unclear_column_lists_the_choices(translate, tmp_path):
    (tmp_path / "in.csv").write_text("id,text\n1,mama\n")
    ran = translate("-i", tmp_path / "in.csv")
    assert (ran.status, "2 ('text')" in ran.err) == (2, True)


@pytest.mark.parametrize(
    "name", ["in.txt", "link.txt", "swahili/sentences.txt", "swahili/glossator.toml", "swahili/.indexes/x"]
)
def test_output_never_replaces_an_input_or_part_of_the_pack(translate, server, tmp_path, name):
    (tmp_path / "in.txt").write_text("mama\n")
    (tmp_path / "link.txt").hardlink_to(tmp_path / "in.txt")
    ran = translate("-i", tmp_path / "in.txt", "-o", tmp_path / name)
    assert (ran.status, "never replaced" in ran.err, server.requests) == (2, True, [])


def test_a_line_past_the_limit_is_refused_before_anything_is_sent(translate, server):
    ran = translate("mama\n" * 50 + "a " * 5001)
    assert (ran.status, "Line 51" in ran.err, server.requests) == (2, True, [])
