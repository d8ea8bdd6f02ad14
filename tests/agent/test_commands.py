import io
import json
import shutil
import tomllib
from importlib.metadata import version

import pytest
from chat_server import asked
from sacrebleu import corpus_chrf


@pytest.fixture
def init(glossator, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *options, pivot="English": glossator("init", "pack", "--language", "Lang", "--pivot", pivot, *options)


def test_init_takes_what_is_in_a_project_folder(init, glossator, built_example, tmp_path):
    (tmp_path / "pack").mkdir()
    for name in ("dictionary.tsv", "sentences.txt"):
        shutil.copy(built_example / name, tmp_path / "pack")
    assert "headword=headword" in init().out
    settings = tomllib.loads((tmp_path / "pack" / "glossator.toml").read_text(encoding="utf-8"))
    assert [settings[role][0]["path"] for role in ("dictionary", "sentences")] == ["dictionary.tsv", "sentences.txt"]
    assert "The dictionary has" in glossator("build", "pack").out
    assert "exists already" in init().err


def test_a_field_is_for_the_file_before_it(init, glossator, tmp_path):
    (tmp_path / "words.csv").write_text("A,B,C\nmira,ikan,fish\ntolu,makan,eat\n")
    assert init("--dictionary", "words.csv", "--field", "headword=B", "--field", "gloss=C").status == 0
    assert glossator("translate", "pack", "--to", "English", "ikan").out == "fish\n"


@pytest.mark.parametrize(
    ("options", "named"), [(["--dictionary", "gone.lift"], "gone.lift"), (["--parallel", "a.txt", "b.txt"], "b.txt")]
)
def test_init_refuses_bad_sources_and_writes_nothing(init, tmp_path, options, named):
    (tmp_path / "a.txt").write_text("mira tolu\nkena tolu\n")
    (tmp_path / "b.txt").write_text("the fish eats\n")
    ran = init(*options)
    assert (ran.status, ran.err.count("\n"), named in ran.err) == (2, 1, True)
    assert not (tmp_path / "pack").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--to", "French", "mama"], "'Swahili' or to 'English'"),
        (["--to", "English", "-i", "gone.txt"], "gone.txt: no such file"),
        (["--to", "English", "mama", "--model", "openai:gpt-4o-mini"], "Set OPENAI_API_KEY"),
        (["--to", "English", "mama", "--model", "gpt-4o"], "openai:NAME"),
        (["--to", "English", "mama", "--model", "nobody:x"], "nobody"),
        (["--to", "English", "mama", "--method", "best"], "back-to-school"),
        (["--to", "English", "mama", "--model", "openai:m", "--budget", "5"], "at least"),
        (["--to", "English", "mama", "--model", "openai:m", "--max-cost", "1"], "--price"),
        (["--to", "English", "mama", "-o", "no/such/out.txt"], "folder that exists"),
        (["--to", "English", "ma\udcffma"], "not valid Unicode"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(glossator, example, options, message):
    ran = glossator("translate", example, *options)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert message in ran.err


def test_prompt_reads_standard_input_and_pools_lines(glossator, built_example, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"mama {x}\n\nbaba <|endoftext|>\nleo\n")))
    ran = glossator("prompt", built_example, "--to", "English", "--json", "--group", "2", "--budget", "120")
    requests = [json.loads(line) for line in ran.out.splitlines()]
    assert [request["lines"] for request in requests] == [[1, 3], [4]]
    assert list(asked(requests[0]).values()) == ["mama {x}", "baba <|endoftext|>"]
    assert 120 < requests[0]["tokens"] <= 240


def test_lookup_aligns_a_sentence_with_its_glosses(glossator, built_example):
    assert glossator("lookup", built_example, "Watoto wanasoma").out.split("\n")[:3] == [
        "Watoto     wanasoma",
        "wa-toto    wa-na-soma",
        "CL2-child  3PL-PRS-read",
    ]


def test_drafts_must_match_the_lines(glossator, built_example, tmp_path):
    (tmp_path / "drafts.txt").write_text("one\n")
    ran = glossator("correct", built_example, "--to", "English", "mama\nbaba", "--draft", tmp_path / "drafts.txt")
    assert (ran.status, "1 drafts for the 2 lines" in ran.err) == (2, True)


def test_natugu_is_translated_both_ways(init, glossator, data, tmp_path):
    ran = init("--dictionary", data / "natugu" / "dictionary.lift", "--sentences", data / "natugu" / "train.txt")
    assert "headword=qaa-x-stc-natqgu" in ran.out
    dev = (data / "natugu" / "dev.txt").read_text(encoding="utf-8").splitlines()
    natugu, english = ([line[3:] for line in dev if line.startswith(marker)] for marker in ("\\t", "\\l"))
    for sources, references, to in [(natugu, english, "English"), (english, natugu, "Lang")]:
        drafts = glossator("translate", "pack", "--to", to, "\n".join(sources)).out.splitlines()
        assert corpus_chrf(drafts, [references], word_order=2).score > 41.2


def test_shipibo_is_corrected_from_nllb_drafts(init, glossator, data, server):
    folder = data / "shipibo"
    init("--parallel", folder / "train.shp", folder / "train.es", pivot="Spanish")
    server.respond = lambda body: "\n".join(
        f"[s{number}] {draft.partition(chr(10))[0]}"
        for number, draft in enumerate(body["messages"][-1]["content"].split("\nDraft: ")[1:], 1)
    )
    files = ["-i", folder / "dev.es", "--draft", folder / "dev.nllb.shp"]
    ran = glossator("correct", "pack", "--to", "Lang", *files, "--model", "openai:m", "--budget", "400")
    references = (folder / "dev.shp").read_text(encoding="utf-8").splitlines()
    assert corpus_chrf(ran.out.splitlines(), [references], word_order=2).score == pytest.approx(28.39, abs=0.1)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["translat"], "the closest is translate"),
        (["translate", "demo", "mama"], "required: --to"),
        (["translate", "demo", "--to", "English", "Mama", "anapika"], "anapika. Put a text or path with spaces in"),
        (["lookup", "demo", "mama", "--fast"], "did not expect --fast. See `glossator lookup --help`"),
    ],
)
def test_a_mistyped_command_gets_one_line_and_status_2(glossator, capfd, words, message):
    with pytest.raises(SystemExit, match="2"):
        glossator(*words)
    (line,) = capfd.readouterr().err.splitlines()
    assert message in line


@pytest.mark.parametrize(
    ("words", "opening"),
    [
        ([], "usage: glossator COMMAND"),
        (["help"], "usage: glossator COMMAND"),
        (["help", "build"], "usage: glossator build"),
        (["--version"], f"glossator {version('glossator')}\n"),
    ],
)
def test_help_and_the_version(glossator, capfd, words, opening):
    with pytest.raises(SystemExit, match="0"):
        glossator(*words)
    assert capfd.readouterr().out.startswith(opening)


def test_lookup_refuses_a_text_with_no_word(glossator, example):
    assert glossator("lookup", example, "?!")[::2] == (
        2,
        "glossator: There is no word in '?!' to look up. Give a word or a sentence.\n",
    )
