"""What the typesetter's commands share: the tokens ahead, the page behind, and what is open at this point."""

from collections.abc import Callable
from dataclasses import dataclass, field

from glossator.indexes.books.latex.macros import Expander
from glossator.indexes.books.latex.page import Page, Style
from glossator.indexes.books.latex.tokens import Stream
from glossator.indexes.books.lines import Kind


@dataclass
class State:
    expander: Expander
    page: Page = field(default_factory=Page)
    styles: list[Style] = field(default_factory=lambda: [Style()])  # one for each open group
    environments: list[str] = field(default_factory=list)
    footnotes: list[str] = field(default_factory=list)  # tokens that wait for the end of the paragraph
    undefined: set[str] = field(default_factory=set)
    in_math: bool = False
    tables: int = 0
    example_lists: int = 0
    in_linguex: bool = False  # whose examples end with the paragraph
    tiers: int = 0  # in the gb4e gloss being read
    tier_group: int = 0  # a group deeper than this is one column of the gloss

    @property
    def stream(self) -> Stream:
        return self.expander.stream

    @property
    def surrounding_kind(self) -> Kind:
        return Kind.ROW if self.tables else Kind.EXAMPLE if self.example_lists else Kind.PROSE

    def write(self, text: str) -> None:
        tied = self.page.kind is Kind.TIER and len(self.styles) > self.tier_group
        self.page.write(text, self.styles[-1], self.stream.origin, tied)

    def open_group(self) -> None:
        self.styles.append(self.styles[-1])

    def close_group(self) -> None:
        if len(self.styles) > 1:
            self.styles.pop()

    def reset_style(self) -> None:
        """A style that is switched on in a cell or a tier ends with it."""
        self.styles[-1] = self.styles[-2] if len(self.styles) > 1 else Style()


Command = Callable[[State, str], None]
COMMANDS: dict[str, Command] = {}


def handles(*tokens: str) -> Callable[[Command], Command]:
    def register(command: Command) -> Command:
        COMMANDS.update(dict.fromkeys(tokens, command))
        return command

    return register
