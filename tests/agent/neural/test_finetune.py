import subprocess
import sys
import time

import pytest

from glossator.cli import main
from glossator.neural import load_local
from glossator.neural.record import trained_models


@pytest.fixture
def pack(tmp_path, pairs):
    folder = tmp_path / "pack"
    folder.mkdir()
    write_pairs(folder / "sentences.tsv", pairs)
    settings = 'language = "Bribri"\npivot = "English"\n[[sentences]]\npath = "sentences.tsv"\n'
    (folder / "glossator.toml").write_text(settings, encoding="utf-8")
    return folder


@pytest.fixture
def command(pack, tiny_nllb):
    return ["finetune", str(pack), "--base", str(tiny_nllb), "--epochs", "1"]


def write_pairs(path, pairs):
    path.write_text("".join(f"{text}\t{other}\n" for text, other in [("Bribri", "English"), *pairs]), encoding="utf-8")
    return str(path)


def test_both_directions_are_trained_once(command, pack, capsys):
    assert main(command) == 0
    first = capsys.readouterr()
    assert [line.split(":")[0] for line in first.out.splitlines()] == ["Bribri into English", "English into Bribri"]
    assert "43 sentences to train on, 5 to score on" in first.err
    translator = load_local(str(pack / "saved" / "neural"))
    assert (
        len(translator.translate(["sɔ"], "Bribri", "English") + translator.translate(["us"], "English", "Bribri")) == 2
    )

    assert main(command) == 0
    assert capsys.readouterr() == (first.out, "")
    assert main([*command, "--seed", "1"]) == 2
    assert "--overwrite" in capsys.readouterr().err
    assert main([*command, "--seed", "1", "--to", "English", "--overwrite"]) == 0


def test_dev_and_test_sentences_stay_out_of_training(command, pairs, tmp_path):
    dev = write_pairs(tmp_path / "dev.tsv", pairs[:3])
    test = write_pairs(tmp_path / "test.tsv", [(pairs[3][0].upper(), "Something else.")])
    assert main([*command, "--to", "English", "--dev", dev, "--test", test, "--output", str(tmp_path / "out")]) == 0
    translator = load_local(str(tmp_path / "out"))
    assert [translator.was_trained_on(text) for text, _ in pairs[:5]] == [False] * 4 + [True]


def test_a_killed_run_resumes(command, pack, capsys):
    command = [*command, "--to", "English", "--epochs", "40"]
    with subprocess.Popen([sys.executable, "-m", "glossator", *command], stderr=subprocess.PIPE) as process:
        while process.poll() is None and not any(pack.glob("saved/neural/*/checkpoint-[2-9][0-9]")):
            time.sleep(0.005)
        process.kill()
    assert main(command) == 0
    assert "Resuming from checkpoint-" in capsys.readouterr().err
    [record] = trained_models(pack / "saved" / "neural").values()
    assert [check.step for check in record.checks][:3] == [0, 11, 22]


@pytest.mark.parametrize("option", [["--epochs", "0"], ["--learning-rate", "nan"], ["--batch-size", "many"]])
def test_impossible_settings_are_refused(command, option):
    with pytest.raises(SystemExit, match="2"):
        main([*command, *option])


def test_a_chat_model_cannot_be_the_base(command, capsys):
    assert main([*command, "--base", "HuggingFaceTB/SmolLM2-135M-Instruct"]) == 2
    assert "not a sequence-to-sequence model" in capsys.readouterr().err
