"""COMET's weights cannot be had in a test, so a script stands in, with comet-score 2.2.7's options and output."""

import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a script with a #! line")

STAND_IN = """
import argparse, json
parser = argparse.ArgumentParser()
parser.add_argument("-s", "--sources", required=True)
parser.add_argument("-t", "--translations", nargs="+", required=True)
parser.add_argument("-r", "--references", required=True)
parser.add_argument("--model", choices=["Unbabel/wmt22-comet-da"])
parser.add_argument("--to_json")
parser.add_argument("--quiet", action="store_true")
parser.add_argument("--only_system", action="store_true")
given = parser.parse_args()
def lines(path):
    return [line.strip() for line in open(path, encoding="utf-8").readlines()]
def segments(path):
    rows = zip(lines(given.sources), lines(path), lines(given.references), strict=True)
    return [{"src": s, "mt": t, "ref": r, "COMET": 0.9 if t == r else 0.1 if t == s else 0.5} for s, t, r in rows]
json.dump({path: segments(path) for path in given.translations}, open(given.to_json, "w"))
"""


def program(folder, code):
    path = folder / "comet-score"
    path.write_text(f"#!{sys.executable}\n{code}", encoding="utf-8")
    path.chmod(0o755)
    return path


def test_each_system_gets_the_mean_of_its_segments(evaluated, pairs, tmp_path, monkeypatch):
    program(tmp_path, STAND_IN)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    (tmp_path / "mine").write_text(f"{pairs[0][1]}\n\n", encoding="utf-8")
    _, comparison, rows = evaluated("--limit", 2, "--system", tmp_path / "mine", "--method", "slow", "--comet")
    assert rows["copy the source"].scores["COMET"] == pytest.approx(10)
    assert rows[str(tmp_path / "mine")].scores["COMET"] == pytest.approx(70)
    assert not rows["slow"].scores and "wmt22-comet-da" in comparison.signatures["COMET"]


def test_a_failure_is_passed_on_in_one_line(glossator, example, tmp_path):
    broken = program(tmp_path, "raise KeyError('Model not supported')")
    ran = glossator("evaluate", example, "--test", example / "test.tsv", "--limit", 2, "--comet", broken)
    assert (ran.status, ran.err.count("\n")) == (2, 1) and "Model not supported" in ran.err
