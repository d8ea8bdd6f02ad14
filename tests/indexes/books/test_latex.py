from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from glossator.indexes.books import read_book
from glossator.indexes.errors import GlossatorError
from glossator.indexes.records import Origin
from glossator.indexes.sources import Source

GOATS = ("mbuzi hawali", "mbuzi ha-wa-li", "goat NEG-3PL-eat", "The goats don't eat.")
WORDS, GLOSS, FREE = "mbuzi ha-wa-li", r"goat \textsc{neg-3pl}-eat", "`The goats don't eat.'"
GB4E = rf"\gll {WORDS}\\ {GLOSS}\\ \glt {FREE}"


@pytest.mark.parametrize(
    "source",
    [
        rf"\begin{{exe}}\ex\label{{a}} {GB4E} \end{{exe}}",
        rf"\begin{{exe}}\ex\begin{{xlist}}\ex[]{{{GB4E}}}\end{{xlist}}\end{{exe}}",
        rf"\ea\langinfo{{Swahili}}{{Bantu}}{{}}\\ {GB4E} \jambox*{{\href{{http://a/%20}}{{[t1\_3]}}}} \z",
        rf"\ea {GB4E}\footnote{{Or `will not'.}} (A:TXT004) \z",
        rf"\exg. {WORDS}\\ {GLOSS}\\ {FREE}",
        rf"\ex. \ag. {WORDS}\\ {GLOSS}\\ \glt {FREE}",
        rf"\ex<goats> \begingl \gla {WORDS}// \glb {GLOSS}// \glft {FREE}// \endgl \xe",
        rf"\pex[labeltype=alpha] \a \begingl \gla mbuzi + ha-wa-li// \glb {GLOSS}// \glft {FREE}// \endgl \xe",
        rf"\ex \begingl mbuzi[goat] ha-wa-li[\textsc{{neg-3pl}}-eat] \glft {FREE} \endgl \xe",
        rf"\ea \gll {WORDS}\\ goat \Neg{{}}-\Tpl{{}}-eat\\ \glt {FREE} \z",
        r"\ea \gll mbuzi\\ goat\\ \gll ha-wa-li\\ {\sc neg-3pl}-eat\\ \glt The goats don't eat. \z",
        f"\\begin{{example}}\\gll {WORDS}\n{GLOSS}\n\\glt {FREE}\n\\glend\n\\end{{example}}",
        rf"\digloss[ex]{{{WORDS}}}{{{GLOSS}}}{{The goats don't eat.}}",
        rf"\ea \gll {WORDS}\\ {GLOSS}\\ \glt [Context: they are ill.] {FREE} \z",
        rf"\ea \glll {WORDS}\\ {GLOSS}\\ S V\\ \glt {FREE} \z",
        rf"\ea \gll {{\ob}}mbuzi{{\cb}}$_i$ \textbf{{ha}}-wa-li\\ {GLOSS}\\ \glt {FREE} \z",
        r"\newcommand{\w}[2]{\begin{tabular}[t]{l}#1\\#2\end{tabular} }"
        rf"\ea \w{{mbuzi}}{{goat}}\w{{ha-wa-li}}{{NEG-3PL-eat}}\glt {FREE}\z",
        r"\newcommand{\igt}[4][]{\ea\ifthenelse{\equal{#1}{}}{}{*}\gll #2\\ #3\\ \glt #4\z}"
        rf"\igt{{{WORDS}}}{{{GLOSS}}}{{{FREE}}}",
        rf"\newenvironment{{ig}}{{\begin{{exe}}\ex}}{{\end{{exe}}}}\begin{{ig}}{GB4E}\end{{ig}}",
        r"\def\lab#1{\textsc{#1}}\let\l=\lab\NewDocumentCommand{\no}{O{neg}}{\l{#1}}"
        rf"\ea\gll {WORDS}\\ goat \no-\l{{3pl}}-eat\\ \glt {FREE}\z",
    ],
)
def test_every_notation_gives_the_same_sentence(read, mined, source):
    reading = read("book.tex", f"Before.\n\n{source}\n\nAfter.\n")
    assert mined(reading) == [GOATS]
    example = next(passage for passage in reading.contents.passages if passage.is_example)
    assert example.origin == reading.contents.sentences[0].origin == Origin("book.tex", 3)
    assert reading.contents.passages[-1].text == "After."


@pytest.mark.parametrize(
    "source",
    [
        rf"\ea[*]{{{GB4E}}}\z",
        rf"\ea\gll *{WORDS}\\ {GLOSS}\\ \glt {FREE}\z",
        rf"\exg. *{WORDS}\\ {GLOSS}\\ {FREE}",
        rf"\ex\begingl\gla \ljudge{{*}}{WORDS}// \glb {GLOSS}// \glft {FREE}//\endgl\xe",
        r"\ea[*]{mbuzi hawali}\z",
    ],
)
def test_a_starred_example_is_a_passage_but_never_a_sentence(read, texts, source):
    reading = read("book.tex", source)
    assert not reading.contents.sentences
    assert "ungrammatical" in reading.skipped[0].reason
    assert texts(reading)[0].startswith("(1) *mbuzi")


def test_braces_keep_a_column_together(read, mined):
    reading = read(
        "book.tex", r"\ea\gll a-li-ondoka {Dar es Salaam} ... \\ {3SG-PST-go away} Dar {}\\ \glt `He left.'\z"
    )
    assert mined(reading)[0][1:3] == ("a-li-ondoka Dar_es_Salaam", "3SG-PST-go.away Dar")


def test_lines_that_do_not_match_up_give_no_gloss(read, mined):
    assert mined(read("book.tex", r"\ea\gll a b c\\ x y\\ \glt `Z.'\z")) == [("a b c", "", "", "Z.")]


def test_prose_is_clean_and_knows_its_place(read):
    source = r"""\chapter{Verbs}\section{The prefix \textit{ha-}}\label{s}
    % a comment
    Negation\is{negation} is \emph{ha-}, as in \textit{hawal\'{i}} \citep[3]{k1999}; see \sectref{s}.\footnote{Mostly.}
    \iffalse hidden \fi \newif\ifdraft \ifdraft draft \else\textipa{N}~50\%\fi

    \begin{table}\caption{Forms}\begin{tabular}{ll}\toprule \sc sg & \itshape si-\\[2pt] \cmidrule(r){1-2}
    pl & hatu-\\ \end{tabular}\end{table}"""
    prose, note, table = read("book.tex", source).contents.passages
    assert prose.text == "Negation is ha-, as in hawalí; see §1.1. ŋ 50%"
    assert prose.forms == ("ha-", "hawalí")
    assert prose.origin == Origin("book.tex", 3, "Verbs > The prefix ha-")
    assert (note.text, table.text) == ("Mostly.", "Table 1: Forms\nSG | si-\npl | hatu-")


def test_a_folder_is_read_from_its_main_file(tmp_path, mined):
    files = {
        "thesis.tex": r"\documentclass{book}\usepackage{own,babel}\title{T}\begin{document}\include{\dir/one}"
        "\n\\end{document}\nnotes to self",
        "own.sty": r"\ProvidesPackage{own}\newcommand{\dir}{parts}\newleipzig{no}{neg}{negation}",
        "parts/one.tex": rf"\ea\gll {WORDS}\\ goat \No-3PL-eat\\ \glt {FREE}\z",
        "parts/unused.tex": "Not included.",
    }
    (tmp_path / "parts").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    reading = read_book(Source(tmp_path))
    assert mined(reading) == [GOATS]
    assert [passage.origin.file for passage in reading.contents.passages] == ["parts/one.tex"]
    assert {path.name for path in reading.files} == {"thesis.tex", "own.sty", "one.tex"}
    assert reading.contents.abbreviations == {"NEG": "negation"}


def test_a_lone_chapter_says_which_macro_it_lacks(read, mined):
    reading = read("one.tex", r"\ea\gll ha-li\\ \myneg-eat\\ \glt `No.'\z")
    assert mined(reading)[0][2] == "?-eat"
    assert r"\myneg is not defined" in reading.skipped[0].reason


@pytest.mark.parametrize("name", ["../private", "{outside}", "link", "linked/private", "parts/../../private.tex"])
def test_nothing_outside_the_folder_is_read(read, texts, tmp_path, name):
    outside = tmp_path / "private.tex"
    outside.write_text("Private.", encoding="utf-8")
    (tmp_path / "book" / "parts").mkdir(parents=True)
    try:
        (tmp_path / "book" / "link.tex").symlink_to(outside)
        (tmp_path / "book" / "linked").symlink_to(tmp_path)
    except OSError:
        pytest.skip("needs symbolic links")
    reading = read("book/main.tex", rf"Public. \input{{{name.format(outside=outside.as_posix())}}}")
    assert texts(reading) == ["Public."] == texts(read_book(Source(tmp_path / "book")))
    assert "outside the book's folder" in reading.skipped[0].reason
    assert outside not in reading.files


def test_include_cycles_and_missing_files_are_reported(read, texts, tmp_path):
    (tmp_path / "b.tex").write_text(r"two \input{a}\input{gone}", encoding="utf-8")
    reading = read("a.tex", r"one \input{b}three")
    assert texts(reading) == ["one two three"]
    assert ["only once" in reading.skipped[0].reason, "no such file" in reading.skipped[1].reason] == [True, True]


LAUGHS = r"\def\xa{ha}" + "".join(
    rf"\def\x{b}{{{(chr(92) + 'x' + a) * 10}}}" for a, b in zip("abcdefghi", "bcdefghij", strict=True)
)


@pytest.mark.parametrize(
    "runaway",
    [r"\def\a{x\a}\a", r"\def\p{\q}\def\q{\p}\p", r"\def\a#1{#1#1}\a\a", r"\def\a#1{#1{#1#1}}\a\a", LAUGHS + r"\xj"],
)
def test_a_runaway_macro_costs_nothing_else(read, texts, runaway):
    reading = read("book.tex", f"Before.\n\n{runaway}\n\nAfter.")
    assert texts(reading) == ["Before.", "After."]
    assert "without end" in reading.skipped[0].reason


def test_an_unclosed_brace_is_named(read):
    with pytest.raises(GlossatorError, match=r"book\.tex:2: a \{ here is never closed"):
        read("book.tex", "One.\n\\label{a\nTwo.")


PIECES = [
    r"{",
    r"}",
    r"[",
    r"]",
    r"\\",
    r"&",
    r"$",
    r"_",
    r"#",
    r"#1",
    r"//",
    r".",
    r"*",
    r"`",
    r"'",
    r"a-b",
    r"\ea",
    r"\z",
    r"\ex",
    r"\a",
    r"\b",
    r"\exg",
    r"\gll",
    r"\glll",
    r"\glt",
    r"\gla",
    r"\glb",
    r"\begingl",
    r"\endgl",
    r"\xe",
    r"\par",
    r"\section",
    r"\footnote",
    r"\item",
    r"\def",
    r"\let",
    r"\newcommand",
    r"\x",
    r"\textit",
    r"\'",
    r"\ifx",
    r"\else",
    r"\fi",
    r"\begin{exe}",
    r"\end{exe}",
    r"\begin{tabular}",
    r"\end{tabular}",
    r"\caption",
    r"\multicolumn",
    r"\input",
    r"\ref",
    r"\cmidrule",
    r"\newif",
    r"\newleipzig",
    r"\documentclass",
    r"\end{document}",
]


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from([*PIECES, " ", "\n", "\n\n"]), max_size=30))
def test_any_source_gives_clean_text_or_a_message(read, texts, pieces):
    with suppress(GlossatorError):
        assert not any(
            "\ufdd0" <= letter <= "\ufdef" for text in texts(read("b.tex", "".join(pieces))) for letter in text
        )
