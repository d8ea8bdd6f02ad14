"""Write docs/commands.md from the commands' own help. With --print, show it instead."""

import os
import sys
from pathlib import Path

from glossator.cli import command_parser
from glossator.commands import COMMANDS

HEAD = """\
# Command reference

Generated from `--help` by `make reference`.

Results go to standard output, and progress and errors to standard error. The exit status is 0 when all is done,
1 when some lines failed or the run stopped and can be carried on, 2 for bad input or usage, and 130 after Ctrl-C.
"""

os.environ |= {"COLUMNS": "120", "NO_COLOR": "1"}
page = HEAD + "".join(f"\n## {name}\n\n```text\n{command_parser(name).format_help()}```\n" for name in COMMANDS)
if "--print" in sys.argv:
    sys.stdout.buffer.write(page.encode())
else:
    (Path(__file__).parent.parent / "docs" / "commands.md").write_text(page, encoding="utf-8")
