import json
import shutil
import subprocess
import sys

import pytest

from glossator.indexes.errors import ModelError
from glossator.neural import load_local


def translate_with(folder):
    return load_local(str(folder)).translate(["the"], "English", "Swahili")


def test_importing_loads_nothing_heavy():
    script = "import sys, glossator.neural; sys.exit(bool({'torch', 'transformers'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_a_downloaded_model_opens_no_connection_and_prints_nothing(request, capfd):
    from huggingface_hub import close_session

    load_local("google-t5/t5-small")
    close_session()
    capfd.readouterr()
    connections = request.getfixturevalue("connections")
    assert load_local("google-t5/t5-small").translate(["Yes."], "English", "German") == ["Ja."]
    assert not connections
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("name", ["nobody/nothing", "packs/natugu/saved/neural", ""])
def test_a_model_that_cannot_be_had_gets_one_line_with_the_remedy(name, connections):
    from huggingface_hub import close_session

    close_session()
    with pytest.raises(ModelError, match=r"^[^\n]*not a folder[^\n]*downloaded copy\.$"):
        load_local(name)


def test_an_unfinished_output_folder_says_so(tmp_path):
    with pytest.raises(ModelError, match="no model is here"):
        load_local(str(tmp_path))


@pytest.mark.parametrize("name", ["model.safetensors", "tokenizer.json", "config.json"])
@pytest.mark.parametrize("lost", [True, False])
def test_a_lost_or_cut_file_is_a_model_error(tiny_nllb, tmp_path, name, lost):
    folder = shutil.copytree(tiny_nllb, tmp_path / "model")
    start = (folder / name).read_bytes()[:40]
    (folder / name).unlink()
    if not lost:
        (folder / name).write_bytes(start)
    with pytest.raises(ModelError, match=r"^[^\n]+$"):
        translate_with(folder)


def test_code_that_comes_with_a_model_is_not_run(tmp_path):
    config = {"model_type": "home-made", "auto_map": {"AutoConfig": "custom.Config"}}
    (tmp_path / "config.json").write_text(json.dumps(config), encoding="utf-8")
    (tmp_path / "custom.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')", encoding="utf-8")
    with pytest.raises(ModelError, match="custom code"):
        load_local(str(tmp_path))
    assert not (tmp_path / "ran").exists()
