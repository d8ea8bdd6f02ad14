"""The published methods and our own, as settings of one pipeline."""

from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, Literal, get_args

from glossator.indexes.errors import GlossatorError
from glossator.indexes.matching import Measure

GrammarMode = Literal["auto", "none", "embedding", "lcs", "book"]
DEFAULT_METHOD = "glossator"
SLOW_VARIANTS = (
    *("vanilla", "full", "high-frequency", "noun", "adjective", "verb", "noun+adjective", "noun+adjective+verb"),
    *("differ-in-round-trip", "differ-in-translation"),
)


@dataclass(frozen=True)
class Method:
    """How evidence is chosen and worded.

    `budget` is the tokens allowed for each sentence's share of the whole prompt. Without one, a method that has
    `tokens_per_word` gets that much evidence for each source word, and any other has no limit.
    """

    name: str
    selection: str
    wording: str
    variant: str = ""
    template: Path | None = None
    budget: int | None = None
    tokens_per_word: int | None = None
    group: int = 1
    grammar: GrammarMode = "none"
    match: Measure = "substring"
    matches: int = 2
    count: int | None = None
    ratio: float | None = None
    seed: int = 0
    gloss_lines: bool = False
    needs_draft: bool = False

    @property
    def needs_baseline(self) -> bool:
        """Whether entries are chosen by what a translation with no dictionary gets wrong."""
        return self.variant.startswith("differ-in")

    def __post_init__(self) -> None:
        for setting, lowest in {"budget": 1, "tokens_per_word": 0, "group": 1, "matches": 1, "count": 0}.items():
            value = getattr(self, setting)
            if value is not None and (not isinstance(value, int) or value < lowest):
                raise GlossatorError(f"The {setting} is {value!r}. Give a whole number of at least {lowest}.")
        if self.ratio is not None and not 0 <= self.ratio <= 1:
            raise GlossatorError(f"The ratio is {self.ratio}. Give a share from 0 to 1.")
        for setting, choices in {"grammar": get_args(GrammarMode), "match": get_args(Measure)}.items():
            if (value := getattr(self, setting)) not in choices:
                raise GlossatorError(f"The {setting} setting cannot be {value!r}. Use one of {', '.join(choices)}.")


def _ablations(paper: str, needs_draft: bool) -> list[Method]:
    base = Method(paper, "per-word", paper, "W+S", needs_draft=needs_draft)
    return [
        replace(base, grammar="book"),
        *(replace(base, name=f"{paper}:{parts}", variant=parts) for parts in ("zero-shot", "W", "W+S")),
        replace(base, name=f"{paper}:W+S+G", grammar="book"),
    ]


_OURS = Method(DEFAULT_METHOD, "coverage", "glossator", tokens_per_word=40, group=20, grammar="auto")
METHODS = {
    method.name: method
    for method in [
        _OURS,
        replace(_OURS, name="glossator:glosses", gloss_lines=True),
        replace(_OURS, name="glossator:draft", needs_draft=True),
        replace(_OURS, name="bm25", selection="bm25", grammar="none"),
        *_ablations("back-to-school", needs_draft=False),
        *_ablations("post-correction", needs_draft=True),
        Method("slow", "slow", "slow", "low-frequency"),
        *(Method(f"slow:{variant}", "slow", "slow", variant) for variant in SLOW_VARIANTS),
    ]
}


def method_named(name: str | None = None, **settings: Any) -> Method:
    """A method from the table, with any of its settings replaced. None leaves a setting as it is."""
    method = next(
        (method for known, method in METHODS.items() if known.lower() == (name or DEFAULT_METHOD).lower()), None
    )
    if method is None:
        raise GlossatorError(f"There is no method {name!r}. Use one of {', '.join(METHODS)}.")
    if unknown := settings.keys() - {field.name for field in fields(Method)}:
        raise GlossatorError(f"There is no setting {min(unknown)!r}. See docs/python.md for the settings.")
    given = {setting: value for setting, value in settings.items() if value is not None}
    if "template" in given:
        given["template"] = Path(given["template"])
    return replace(method, **given)
