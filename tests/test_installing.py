import ast
import os
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
SETUPTOOLS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"]
FOLDERS = {name: ROOT / folder for name, folder in SETUPTOOLS["package-dir"].items()}


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_every_subpackage_is_listed():
    found = {
        ".".join([name, *path.parent.relative_to(folder).parts])
        for name, folder in FOLDERS.items()
        for path in folder.rglob("__init__.py")
    }
    assert found == set(SETUPTOOLS["packages"])


@pytest.mark.parametrize(("folder", "allowed"), [("indexes", ["indexes"]), ("prompts", ["indexes", "prompts"])])
def test_imports_go_one_way(folder, allowed):
    nodes = [node for path in (ROOT / folder).rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))]
    imported = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    imported |= {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}
    ours = {tuple(name.split(".")[:2]) for name in imported if name.startswith("glossator")}
    assert ours == {("glossator", name) for name in allowed}


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a repository of its own, so that building leaves nothing in the checkout."""
    copy = tmp_path_factory.mktemp("repository")
    for folder in FOLDERS.values():
        shutil.copytree(folder, copy / folder.name, ignore=shutil.ignore_patterns("__pycache__", ".indexes"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, copy)
    for words in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-m", "x"],
    ):
        run("git", *words, cwd=copy)
    return copy


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_the_demo_runs_after_pip_install_outside_the_checkout(repository, built_example, tmp_path, way):
    venv.create(tmp_path / "env")
    paths = sysconfig.get_paths("venv", {"base": tmp_path / "env", "platbase": tmp_path / "env"})
    # The libraries are borrowed, to save installing them again; the checkout's editable install is not.
    Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"))
    python, alone = Path(paths["scripts"], "python"), ["--no-deps", "--no-build-isolation", "--no-index"]
    wanted = f"git+{repository.as_uri()}"
    if way == "wheel":
        run(python, "-m", "pip", "wheel", *alone, "--wheel-dir", tmp_path, repository)
        [wanted] = tmp_path.glob("*.whl")
    run(python, "-m", "pip", "install", *alone, "--ignore-installed", wanted, cwd=tmp_path)

    for name, folder in FOLDERS.items():
        sources = [
            path
            for path in folder.rglob("*.*")
            if path.is_file() and {"__pycache__", ".indexes"}.isdisjoint(path.parts)
        ]
        assert [
            path for path in sources if not Path(paths["purelib"], *name.split("."), path.relative_to(folder)).exists()
        ] == []
    (tmp_path / "agent.py").write_text("raise SystemExit('a file of the user was imported')")
    if way == "git":
        # The wheel's run builds from nothing; this one need not load the embedding model again.
        shutil.copytree(built_example, tmp_path / "demo")
    output = run(Path(paths["scripts"], "glossator"), "demo", cwd=tmp_path)
    assert "→ The teacher" in output
    assert "[dictionary.tsv:" in output


@pytest.mark.skipif(not shutil.which("make") or Path(sys.prefix) != ROOT / ".venv", reason="needs make and its .venv")
def test_make_builds_and_translates_and_text_stays_text(example):
    make = ["make", "--silent", "--old-file", ".venv/installed", "-C", ROOT, f"PACK={example}"]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("MAKE")}
    assert "dictionary.tsv: " in run(*make, "index", env=environment)
    output = run(*make, "translate", "TO=English", 'TEXT=-kitabu "$(shell echo 7001)" `expr 7000 + 1`', env=environment)
    assert output.count("shell") == output.count("expr") == output.count("7001") == 1
