"""Commands for paragraphs, headings, environments, tables and cross-references."""

from glossator.indexes.books.latex import examples, standard
from glossator.indexes.books.latex.state import State, handles
from glossator.indexes.books.latex.tokens import PARAGRAPH
from glossator.indexes.books.lines import Kind

_HEADINGS = {
    "\\chapter": 1,
    "\\addchap": 1,
    "\\section": 2,
    "\\addsec": 2,
    "\\subsection": 3,
    "\\subsubsection": 4,
    "\\subsubsubsection": 5,
}


@handles(PARAGRAPH)
def _paragraph(state: State, _: str) -> None:
    state.in_math = False
    if state.in_linguex:
        state.example_lists, state.in_linguex = 0, False
    if not state.example_lists and not state.tables:
        end_everything(state)
    elif state.page.kind in (Kind.EXAMPLE, Kind.TRANSLATION):
        state.page.start_line(Kind.EXAMPLE)


def end_everything(state: State) -> None:
    """Close whatever is open, and set the footnotes that have been waiting."""
    state.example_lists = state.tables = 0
    state.page.start_block(Kind.PROSE)
    state.page.prefix = ""
    state.stream.push(state.footnotes)
    state.footnotes = []


@handles("\\footnote")
def _footnote(state: State, _: str) -> None:
    state.footnotes += ["{", "\\upshape", *state.expander.arguments("om")[1], "}", PARAGRAPH]


@handles(*_HEADINGS)
def _heading(state: State, command: str) -> None:
    if state.footnotes:  # they belong to the section that is ending
        state.stream.push([command])
        end_everything(state)
        return
    star, _, title = state.expander.arguments("som")
    end_everything(state)
    state.page.start_block(Kind.HEADING, _HEADINGS[command])
    if not star and not command.startswith("\\add"):
        state.page.count_section(_HEADINGS[command])
    state.stream.push(["{", "\\singleline", *title, "}", PARAGRAPH])


@handles("\\caption")
def _caption(state: State, _: str) -> None:
    kind = "Table" if any("table" in name for name in state.environments[-3:]) else "Figure"
    title = state.expander.arguments("som")[2]
    state.page.end_line()
    state.stream.push(["{", "\\singleline", f"{kind} {state.page.count(kind)}: ", *title, "}", "\\newline"])


@handles("\\label")
def _label(state: State, _: str) -> None:
    state.page.labels[state.stream.name()] = state.page.number


@handles("\\ref")
def _ref(state: State, _: str) -> None:
    state.page.refer("".join(state.expander.arguments("sm")[1]).strip(), state.stream.origin)


@handles("\\documentclass")
def _documentclass(state: State, _: str) -> None:
    """Read the preamble for its definitions only."""
    while (token := state.expander.take()) and (token != "\\begin" or state.stream.name() != "document"):
        pass


@handles("\\begin")
def _begin(state: State, _: str) -> None:
    name = state.stream.name()
    if name in standard.DRAWINGS:
        while (token := state.stream.take()) and (token != "\\end" or state.stream.name() != name):
            pass
        return
    state.environments.append(name)
    state.open_group()
    if state.expander.expand(f"\\begin{{{name}}}"):
        return
    state.expander.arguments(standard.TABLES.get(name, standard.LAYOUTS.get(name, "o")))
    if name in examples.LISTS:
        examples.open_list(state)
    elif name in standard.TABLES:
        state.tables += 1
        state.page.start_line(Kind.ROW)
        state.page.table_start = len(state.page.lines)
    else:
        _paragraph(state, name)


@handles("\\end")
def _end(state: State, _: str) -> None:
    name = state.stream.name()
    del state.environments[-1:]
    state.close_group()
    if state.expander.expand(f"\\end{{{name}}}"):
        return
    if name == "document":
        state.stream.end_file()
    if name in examples.LISTS:
        examples.close_list(state, name)
    elif name in standard.TABLES:
        state.tables = max(state.tables - 1, 0)
        state.page.start_line(state.surrounding_kind)
        if state.example_lists:
            state.page.stack_as_tiers()
    else:
        _paragraph(state, name)


@handles("\\item")
def _item(state: State, _: str) -> None:
    label = state.stream.optional()
    if state.example_lists:
        state.page.start_line(Kind.EXAMPLE)
    else:
        state.page.start_block(Kind.PROSE)
    state.stream.push(["{", *label, "}", "\t"] if label else [])


@handles("&", "\\>")
def _cell(state: State, _: str) -> None:
    state.write("\t")
    state.reset_style()


@handles("\\multicolumn")
def _multicolumn(state: State, _: str) -> None:
    span, _layout, content = state.expander.arguments("mmm")
    count = "".join(span).strip()
    state.stream.push(["{", *content, "}", "\t" * (int(count[:2]) - 1 if count.isdecimal() else 0)])


@handles("\\cmidrule")
def _partial_rule(state: State, _: str) -> None:
    if state.stream.up_to("{") is not None:
        state.stream.group()


@handles("\\kill")
def _kill(state: State, _: str) -> None:
    state.page.discard_line()


@handles("\\\\")
def _line_break(state: State, _: str) -> None:
    page = state.page
    if (
        state.stream.peek() == "["
        and (length := state.stream.optional())
        and not standard.LENGTH.match("".join(length))
    ):
        state.stream.push(["[", *length, "]"])
    if state.styles[-1].single_line:
        state.write(" ")
        return
    if page.kind is Kind.TIER or state.tables:
        state.reset_style()
    if page.kind is Kind.TIER and page.level + 1 < state.tiers:
        page.start_line(Kind.TIER, page.level + 1)
    else:
        page.start_line(state.surrounding_kind)
