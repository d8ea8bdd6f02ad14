"""The wording in wording.toml, for one pack. Names are filled in once, so users' text stays text."""

import tomllib
from pathlib import Path
from string import Template

from glossator.indexes.pack import Pack
from glossator.prompts.request import Evidence

_PARTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


class Wording:
    def __init__(self, pack: Pack) -> None:
        self._names = {"language": pack.language, "pivot": pack.pivot}

    def fill(self, part: str, **values: object) -> str:
        return Template(_PARTS[part]).substitute(self._names, **values)

    def item(self, evidence: Evidence) -> str:
        note = f" ({evidence.note})" if evidence.note else ""
        return self.fill(evidence.kind, source=evidence.source, target=evidence.target, note=note)
