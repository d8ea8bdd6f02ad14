"""The example and gloss commands of gb4e, langsci-gb4e, linguex, expex and covington."""

from collections.abc import Iterator
from string import ascii_lowercase

import regex

from glossator.indexes.books.latex.characters import accent
from glossator.indexes.books.latex.state import State, handles
from glossator.indexes.books.latex.tokens import PARAGRAPH, LineStart
from glossator.indexes.books.lines import Kind

LISTS = ("exe", "xlist", "xlista", "xlisti", "xlistn", "xlistA", "xlistI", "subexamples", "examples")
_TRANSLATIONS = ("\\glt", "\\trans", "\\glft", "\\gln")
_JUDGEMENT = regex.compile(r"[*?#%!\\{}$^ ]*")
_OPTIONS = regex.compile(r" *[a-z]{4,} *=")
_COLUMN = regex.compile(r"\G([^\[]*+)\[([^\]]*+)\]")
_DEEPEST = 4


def open_list(state: State) -> None:
    state.example_lists += 1
    if state.example_lists > 1:
        state.page.counters[f"example {state.example_lists}"] = 0
    state.page.start_block(Kind.EXAMPLE)


@handles("\\z", "\\zlast", "\\zl", "\\xe")
def close_list(state: State, command: str) -> None:
    if state.in_linguex:
        _takes_dot(state)
    state.example_lists = 0 if command in ("\\zl", "\\xe", "exe") else max(state.example_lists - 1, 0)
    state.page.start_block(state.surrounding_kind)
    state.page.prefix = ""


def _number(state: State) -> None:
    page = state.page
    page.start_block(Kind.EXAMPLE)
    page.count(f"example {state.example_lists}")
    counts = [page.counters[f"example {depth}"] for depth in range(1, min(state.example_lists, _DEEPEST) + 1)]
    page.number = str(counts[0]) + "".join(ascii_lowercase[(count - 1) % 26] for count in counts[1:])
    page.prefix = f"({page.number}) "


def _takes_dot(state: State) -> bool:
    """Read the dot that ends the names of linguex's commands."""
    return state.stream.peek().startswith(".") and bool(state.stream.argument())


@handles("\\ea", "\\eal", "\\ex", "\\exi", "\\exr", "\\exp", "\\sn", "\\pex", "\\exdisplay", "\\a")
def _example(state: State, command: str) -> None:
    if command in ("\\ex", "\\a") and _takes_dot(state):
        _linguex_item(state, command)
        return
    if command == "\\a" and not state.example_lists:
        return
    if command in ("\\exi", "\\exr", "\\exp"):
        state.stream.argument()
    if command in ("\\ea", "\\eal") or not state.example_lists:
        open_list(state)
    _number(state)
    if command in ("\\eal", "\\pex"):
        open_list(state)
    state.stream.accept("~")
    _bracket(state)
    if tag := regex.match(r"<([^<>]*)>(.*)", state.stream.peek()):
        state.stream.take()
        state.page.labels[tag[1]] = state.page.number
        state.stream.push([tag[2]])


def _bracket(state: State) -> None:
    """Read gb4e's [*] or expex's [options]. Any other bracket opens the example's own text."""
    if (option := state.stream.optional()) is None:
        return
    text = "".join(option)
    if _JUDGEMENT.fullmatch(text):
        state.page.prefix += regex.sub(r"[\\{}$^ ]", "", text)
    elif not _OPTIONS.match(text):
        state.stream.push(["[", *option, "]"])


@handles("\\exg", "\\ag", "\\bg", "\\cg", "\\dg", "\\fg", "\\b", "\\c", "\\d", "\\e", "\\f")
def _linguex_command(state: State, command: str) -> None:
    if (state.in_linguex or command == "\\exg") and _takes_dot(state):
        _linguex_item(state, command)
    elif command in ("\\b", "\\c", "\\d"):
        accent(state, command)


def _linguex_item(state: State, command: str) -> None:
    if command.startswith("\\ex"):
        state.example_lists = 0
    if command[1] == "a" or not state.example_lists:
        open_list(state)
    state.in_linguex = True
    _number(state)
    if command.endswith("g"):
        _gloss(state, "\\gll")


@handles(*("\\g" + "l" * count for count in range(2, 7)))
def _gloss(state: State, command: str) -> None:
    state.tiers, state.tier_group = command.count("l"), len(state.styles)
    state.page.start_line(Kind.TIER)
    # In covington, which LyX writes, a tier ends with its line of source, and the gloss with \glend.
    if state.stream.is_near("\\glend") and (body := state.stream.up_to("\\glend")):
        end = next((n for n, token in enumerate(body) if token in _TRANSLATIONS), len(body))
        tiers = body[:end] if "\\\\" in body[:end] else _with_line_breaks(body[:end])
        state.stream.push([*tiers, *body[end:], PARAGRAPH])


def _with_line_breaks(tokens: list[str]) -> Iterator[str]:
    has_words = False
    for token in tokens:
        if has_words and isinstance(token, LineStart):
            yield "\\\\"
        has_words = not isinstance(token, LineStart) and (has_words or not token.isspace())
        yield token


@handles("\\digloss", "\\trigloss")
def _covington_gloss(state: State, command: str) -> None:
    state.stream.optional()
    opening, count = ("\\gll", 2) if command == "\\digloss" else ("\\glll", 3)
    tiers = []
    for _ in range(count):
        tiers += [*state.stream.argument(), "\\\\"]
        state.stream.optional()  # a comment on the tier
    state.stream.push([opening, *tiers, "\\glt", *state.stream.argument(), PARAGRAPH])


@handles("\\gla", "\\glb", "\\glc")
def _expex_tier(state: State, command: str) -> None:
    _bracket(state)
    state.tiers, state.tier_group = 0, len(state.styles)
    state.page.start_line(Kind.TIER, 0 if command == "\\gla" else state.page.level + 1)
    # A lone + breaks the line, and a lone @ closes a gap: neither has a gloss.
    line = state.stream.up_to("//") or []
    state.stream.push([regex.sub(r"(?<= )[+@](?= )", "", token) or token for token in line])


@handles("//")
def _expex_end(state: State, mark: str) -> None:
    if "expex" not in state.environments[-1:]:
        state.write(mark)


@handles("\\begingl", "\\endgl")
def _expex_gloss(state: State, command: str) -> None:
    state.page.start_line(state.surrounding_kind)
    if command == "\\begingl":
        state.environments.append("expex")
        _bracket(state)
        _stack_words(state)
    else:
        del state.environments[-1:]


def _stack_words(state: State) -> None:
    """Rewrite expex's other notation, `word[gloss] word[gloss]`, as lines."""
    if (body := state.stream.up_to("\\endgl")) is None:
        return
    end = body.index("\\glft") if "\\glft" in body else len(body)
    columns = [] if "\\gla" in body else _COLUMN.findall("\0".join(body[:end]))
    tiers = zip(*([word, *glosses.split("/")] for word, glosses in columns), strict=False)
    lines = []
    for level, tier in enumerate(tiers):
        words = (token for word in tier for token in ["{", *word.strip("\0 +@").split("\0"), "}", " "])
        lines += ["\\glb" if level else "\\gla", *words, "//"]
    state.stream.push([*lines, *body[end if columns else 0 :], "\\endgl"])


@handles(*_TRANSLATIONS)
def _translation(state: State, _: str) -> None:
    state.page.start_line(Kind.TRANSLATION)
