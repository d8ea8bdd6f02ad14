"""Every sh and python block of the manual is run, page by page, in a folder with the example pack."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    return re.findall(r"(?ms)^```(sh|python)\n(.*?)^```$", page.read_text(encoding="utf-8"))


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name)
def test_the_examples_run(page, built_example, server, tmp_path):
    shutil.copytree(built_example, tmp_path / "demo")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "OPENAI_API_KEY": "none"}
    # A page's Python blocks are one program, which runs after its commands.
    program = "\n".join(code for language, code in blocks(page) if language == "python")
    commands = [["bash", "-euo", "pipefail", "-c", code] for language, code in blocks(page) if language == "sh"]
    for command in [*commands, [sys.executable, "-c", program]]:
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
        assert done.returncode == 0, f"{command[-1]}\n{done.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = re.sub(r"(?ms)^```.*?^```$", "", page.read_text(encoding="utf-8"))
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_command_reference_is_current():
    current = subprocess.check_output([sys.executable, ROOT / ".ci" / "reference.py", "--print"], encoding="utf-8")
    written = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")

    # Python releases wrap and abbreviate argparse's help differently.
    def words(text):
        return set(re.findall(r"[\w-]+", text))

    assert words(written) == words(current), "Run `make reference`."
