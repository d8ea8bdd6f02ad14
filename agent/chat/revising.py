"""Have a model change a translation as asked. The request is the sentence's own, carried on by two messages."""

import re
from dataclasses import replace

from glossator.asking.checks import ending_cause, text_cause
from glossator.asking.cleaning import Cleaner
from glossator.asking.wrapping import without_reasoning
from glossator.chat.research import research
from glossator.chat.sources import Sources, prompt_budget
from glossator.chat.wording import Wording
from glossator.doubts import review
from glossator.indexes.errors import GlossatorError
from glossator.indexes.records import Side
from glossator.prompts.request import Line, Message, Request
from glossator.prompts.tokens import count_messages, count_tokens
from glossator.translation import Translation, Usage
from glossator.translator import Translator

_NOTES_SHARE = 0.25


def revised(translator: Translator, side: Side, result: Translation, wish: str) -> Translation:
    """If the change alters the meaning, the source changes with it, so that approving teaches a true pair."""
    assert translator.asker is not None
    pack, name = translator.pack, translator.pack.name(side)
    request = _request(translator, side, result, wish)
    cleaner = Cleaner(name, pack.name(side.other), apostrophe_is_letter=side is Side.PIVOT)
    restated = re.compile(rf"\n[*_ ]*{re.escape(name)}[*_]*:[*_ ]*(.+)", re.IGNORECASE)
    cause, usage = "", Usage()
    for reply in translator.asker.replies(request.messages, 3 * count_tokens(result.source + result.text)):
        usage += reply.usage
        written = without_reasoning(reply.text).strip()
        source = found[1].strip() if (found := restated.search(written)) else result.source
        text = cleaner.translation(restated.sub("", written), source)
        if not (cause := ending_cause(reply) or text_cause(text, source)):
            doubts, confidence = review(pack, side, source, text)
            return Translation(1, source, text, "corrected", request.evidence[0], usage, "", doubts, confidence)
    return Translation(1, result.source, "", "failed", usage=usage, cause=cause)


def _request(translator: Translator, side: Side, result: Translation, wish: str) -> Request:
    pack, budget = translator.pack, prompt_budget(translator)
    wording = Wording(pack)
    notes = Sources(wording, int(budget * _NOTES_SHARE))
    notes.add(research(pack, wish))
    asked = wording.fill("revise", wish=wish, notes=notes.block("notes"), source_language=pack.name(side))
    sequel = (Message(role="assistant", content=result.text), Message(role="user", content=asked))
    composer = translator.pipeline(pack.name(side.other)).composer
    request = composer.compose([Line(1, result.source)], budget - count_messages(sequel))
    messages = (*request.messages, *sequel)
    if (tokens := count_messages(messages)) > (translator.method.budget or tokens):
        raise GlossatorError(f"The revision takes {tokens} tokens, over the budget of {budget}. Raise --budget.")
    shown = tuple(dict.fromkeys([*request.evidence[0], *notes.evidence]))
    return replace(request, messages=messages, evidence=(shown,), tokens=tokens)
