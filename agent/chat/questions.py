"""The commands that explain."""

from dataclasses import replace

from glossator.chat.occasion import Occasion
from glossator.chat.research import in_the_language, on_subject, research
from glossator.chat.turn import Turn, citations
from glossator.chat.wording import Wording
from glossator.explaining import distinct, interlinear
from glossator.indexes.errors import GlossatorError
from glossator.indexes.records import Side
from glossator.prompts.request import Evidence

NO_ANSWER = "The pack has no answer to that: nothing in its dictionary, sentences or grammar bears on it."
_SHOWN_WITHOUT_MODEL = {"analysis": 8, "term": 3, "entry": 4, "induced": 1, "sentence": 2, "passage": 3}
_INTERLINEAR_WIDTH = 78


def ask(occasion: Occasion, question: str) -> Turn:
    question = question or occasion.last_message()
    found = research(occasion.pack, question, occasion.latest)
    if occasion.translator.asker is None:
        return _sources_themselves(occasion, found)
    from glossator.chat.inquiry import Inquiry

    turn = Inquiry(occasion, question, found).answer()
    if not turn.evidence and not (found and turn.notes):
        return Turn("answer", NO_ANSWER, usage=turn.usage)
    if not turn.text:
        return replace(_sources_themselves(occasion, found or [*turn.evidence]), notes=turn.notes, usage=turn.usage)
    return replace(turn, notes=(*turn.notes, *_cautions(turn)))


def _sources_themselves(occasion: Occasion, found: list[Evidence]) -> Turn:
    """The best few of each kind, starting with the kind that was found first."""
    kinds = dict.fromkeys([*(evidence.kind for evidence in found[:1]), *_SHOWN_WITHOUT_MODEL])
    shown = tuple(e for k in kinds for e in distinct(e for e in found if e.kind == k)[: _SHOWN_WITHOUT_MODEL[k]])
    text, item = "The closest that the pack has:", Wording(occasion.pack).item
    for number, evidence in enumerate(shown, 1):
        runs_on = number > 1 and shown[number - 2].kind == evidence.kind != "passage"
        text += ("\n" if runs_on else "\n\n") + f"{item(evidence)} [{number}]"
    return Turn("answer", text if shown else NO_ANSWER, evidence=shown)


def _cautions(turn: Turn) -> list[str]:
    invented = [f"[{number}]" for number in citations(turn.text) if number not in turn.cited]
    cautions = [f"The model cites {', '.join(invented)}, but was given no such source."] if invented else []
    return cautions if turn.cited else [*cautions, "The model cites none of the pack's sources: check it against them."]


def lookup(occasion: Occasion, text: str) -> Turn:
    if not text:
        raise GlossatorError("Give a word after the command: /lookup WORD.")
    details = distinct(on_subject(occasion.pack, text))
    return Turn("lookup", f"On {text}:" if details else f"The pack has nothing on {text}.", evidence=details)


def gloss(occasion: Occasion, text: str) -> Turn:
    pack = occasion.pack
    reports = pack.lookup.words(text or in_the_language(pack, occasion.translated()), Side.LANGUAGE)
    return Turn("lookup", interlinear(reports, _INTERLINEAR_WIDTH) or "There are no words to gloss.")


def evidence(occasion: Occasion, _: str) -> Turn:
    results = occasion.translated().results
    shown = distinct(evidence for result in results for evidence in result.evidence)
    return Turn("listing", "The translation rests on:" if shown else "The pack had no evidence for it.", evidence=shown)
