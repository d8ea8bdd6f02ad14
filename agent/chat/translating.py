"""The commands that make or change a translation."""

from collections.abc import Iterable
from dataclasses import replace

from glossator.chat.occasion import Occasion
from glossator.chat.pairs import is_clearly_on, language_of_second, split_pair
from glossator.chat.turn import Turn
from glossator.documents.lines import split_lines
from glossator.doubts import review
from glossator.indexes.errors import GlossatorError, ModelError
from glossator.indexes.records import Side
from glossator.prompts.request import Line
from glossator.prompts.tokens import count_tokens
from glossator.translation import Translation, Usage

_CONTEXT_SENTENCES = 3
_CONTEXT_TOKENS = 100
_CONTEXT_SHARE = 0.1


def translate(occasion: Occasion, text: str) -> Turn:
    text = text or occasion.last_message()
    side = _approved_side(occasion, text) or occasion.side_of(text)
    to = occasion.pack.name(side.other)
    lines = [Line(number, source) for number, source in enumerate(filter(str.strip, split_lines(text)), 1)]
    if occasion.translator.asker:
        lines[0] = _in_context(occasion, to, lines[0])
    turn = _translation_turn(to, occasion.translator.run(lines, to=to))
    if occasion.to and is_clearly_on(occasion.pack, side.other, text):
        return replace(turn, notes=(f"That looks like {to} already. /to auto tells the direction from each text.",))
    return turn


def correct(occasion: Occasion, argument: str) -> Turn:
    if pair := split_pair(argument):
        to = language_of_second(occasion.pack, *pair, occasion.to)
    else:
        side, result = occasion.sentence()
        to, pair = occasion.pack.name(side.other), (result.source, argument or result.text)
    turn = _translation_turn(to, [occasion.translator.correct(*pair, to=to)])
    if turn.results[0].status == "draft":
        return replace(turn, notes=("The draft was checked against the pack. Correcting it needs a --model.",))
    return turn


def edit(occasion: Occasion, text: str) -> Turn:
    side, result = occasion.sentence()
    if not text:
        raise GlossatorError("Give your wording after the command: /edit TEXT.")
    doubts, confidence = review(occasion.pack, side, result.source, text)
    edited = Translation(result.line, result.source, text, "draft", result.evidence, Usage(), "", doubts, confidence)
    note = f"Your wording for “{result.source}” is not remembered until you /approve it."
    return Turn("edit", text, occasion.pack.name(side.other), (edited,), notes=(note,))


def revise(occasion: Occasion, request: str) -> Turn:
    from glossator.chat.revising import revised

    side, result = occasion.sentence()
    if not request:
        raise GlossatorError("Say what to change, as in /revise make it plural.")
    if occasion.translator.asker is None:
        return Turn("notice", "Revising needs a chat model: start again with --model. /edit takes your own wording.")
    revision = revised(occasion.translator, side, result, request)
    turn = _translation_turn(occasion.pack.name(side.other), [revision])
    if revision.source == result.source:
        return replace(turn, notes=(f"Before approving it, check that it still means “{result.source}”",))
    return replace(turn, notes=(f"It now stands for “{revision.source}”",))


def _translation_turn(to: str, translations: Iterable[Translation]) -> Turn:
    # The whole book is evidence for every line under some methods, and is not saved with each.
    results = tuple(replace(t, evidence=tuple(e for e in t.evidence if e.kind != "book")) for t in translations)
    if not any(result.text for result in results):
        raise ModelError(f"Not translated: {results[0].cause.rstrip('.')}. Send it again, or try another model.")
    text = "\n".join(result.text or f"[not translated: {result.source}]" for result in results)
    return Turn("translation", text, to, results, usage=sum((result.usage for result in results), Usage()))


def _approved_side(occasion: Occasion, text: str) -> Side | None:
    """An approved sentence comes back even if its words look like the other language's."""
    sides = () if occasion.to else Side
    return next((side for side in sides if occasion.pack.memory.recall(side).approved(text)), None)


def _in_context(occasion: Occasion, to: str, line: Line) -> Line:
    """The line with as many of the sentences before it as the budget has room for. No model's wording is used."""
    translator = occasion.translator
    sources = (result.source for turn in occasion.earlier if turn.to == to for result in turn.results)
    recent = [source for source in dict.fromkeys(reversed([*sources])) if source != line.source][:_CONTEXT_SENTENCES]
    room = translator.method.budget * _CONTEXT_SHARE if translator.method.budget else _CONTEXT_TOKENS
    for count in range(len(recent), 0, -1):
        longer = replace(line, context=" ".join(reversed(recent[:count])))
        if count_tokens(longer.context) <= room:
            try:
                translator.pipeline(to).composer.check([longer])
            except GlossatorError:
                continue
            return longer
    return line
