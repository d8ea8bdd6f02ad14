"""Lay the three source folders out as the one installed package, which is the only shape mypy can follow."""

import shutil
from pathlib import Path

root = Path(__file__).resolve().parent.parent
package = root / "build" / "types" / "glossator"
shutil.rmtree(package, ignore_errors=True)
package.mkdir(parents=True)
for source in [*(root / "agent").iterdir(), root / "indexes", root / "prompts"]:
    (package / source.name).symlink_to(source)
