"""A word as a row of glossed morphemes."""

from dataclasses import dataclass
from typing import Literal

Basis = Literal["attested", "headword", "guess"]


@dataclass(frozen=True, slots=True)
class Morpheme:
    """`form` is folded and has no hyphen to show where it attaches. `gloss` is empty when nothing gives one."""

    form: str
    gloss: str
    is_stem: bool


@dataclass(frozen=True, slots=True)
class Analysis:
    """One reading of a word: as an interlinear line has it, as a whole headword, or pieced together as a guess."""

    morphemes: tuple[Morpheme, ...]
    basis: Basis
    confidence: float

    @property
    def segmented(self) -> str:
        return "-".join(morpheme.form for morpheme in self.morphemes)

    @property
    def gloss(self) -> str:
        return "-".join(morpheme.gloss or "?" for morpheme in self.morphemes)
