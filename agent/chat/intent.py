"""Tell what a message asks for. No model is consulted, and no plain message can lead to a command that teaches.

When in doubt a message is a text to translate: a question is one about the language only if it shows some sign
of that. Each guess that could be wrong comes with a hint that names the command which overrides it.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from glossator.chat.cues import Cues, cited_forms, quoted, unquoted
from glossator.chat.turn import Turn
from glossator.indexes.languages import word_frequency
from glossator.indexes.pack import Pack
from glossator.indexes.records import Side
from glossator.indexes.spelling import fold

# What a plain "yes" or "save it" leads to. No slash command can have this name.
REMINDER = "/reminder"

_COMMAND = re.compile(r"/(\w+)(?:\s+(.*))?", re.DOTALL)
_QUESTION_MARK = re.compile(r"[?？؟]\W{0,3}$")
_LONGEST_REMARK = 500
_ALIKE = 0.6
_TECHNICAL_WORD = 1e-5
_AS_TEXT = "Taken as a text to translate. To ask it instead, send /ask."
_AS_QUESTION = "Taken as a question. To translate it instead, send /translate."


@dataclass(frozen=True, slots=True)
class Intent:
    command: str
    argument: str = ""
    to: str = ""
    hint: str = ""


def understand(message: str, pack: Pack, latest: Turn | None) -> Intent:
    """`latest` is the last turn with a translation."""
    if command := _COMMAND.fullmatch(message):
        return Intent(command[1].lower(), (command[2] or "").strip())
    cues = Cues.of(pack)
    if latest and latest.kind == "edit" and cues.match("assent", message):
        return Intent(REMINDER)
    if any(pack.memory.recall(side).approved(message) for side in Side):
        return Intent("translate", message)
    if framed := cues.match("translate", message):
        return Intent("translate", unquoted(framed["text"]), framed.groupdict().get("to") or "")
    if framed := cues.match("correct", message):
        return Intent("correct", framed["text"])
    if len(message) > _LONGEST_REMARK and not _QUESTION_MARK.search(message):
        return Intent("translate", message)
    return (latest and _reaction(message, pack, latest)) or _question_or_text(message, pack, latest)


def _reaction(message: str, pack: Pack, latest: Turn) -> Intent | None:
    """What a message asks for if it is about the last translation."""
    cues = Cues.of(pack)
    if cues.match("aside", message):
        return Intent(REMINDER, hint="To translate those words, send /translate.")
    if cues.match("follow_up", message):
        return Intent("ask", message, hint=_AS_QUESTION if cues.after("asks", message) is None else "")
    if intent := _offered_edit(message, pack, latest):
        return intent
    swap = cues.match("swap", message)
    is_change = cues.after("change", message) is not None and (
        _is_about_language(message, pack) or (cues.find("feature", message) and len(message.split()) <= 10)
    )
    if is_change or cues.match("revise", message) or (swap and _share_in(swap["old"], latest) == 1):
        return Intent("revise", message)
    return None


def _offered_edit(message: str, pack: Pack, latest: Turn) -> Intent | None:
    cues = Cues.of(pack)
    denied = cues.after("denial", message)
    rest = message if denied is None else denied.lstrip(" ,.!;—–-")
    led = cues.after("edit", message) or cues.after("edit", rest)
    if led is None and (denied is None or not re.match(r"\s*[,.!:;—–-]", denied) or cues.after("change", rest)):
        return None
    rest = rest if led is None else led
    text = unquoted(rest.lstrip(" ,:\n"))
    is_marked = rest.lstrip().startswith(":") or text != rest.strip(" ,")
    is_foreign = latest.to == pack.language and pack.lookup.side_of(text) is Side.LANGUAGE
    is_alike = _share_in(text, latest) >= _ALIKE and (denied is not None or len(text.split()) > 2)
    if not text or not (is_marked or is_alike or (is_foreign and led is not None)):
        return None
    # "No, it should be vitabu" is about one word, and is not the whole sentence.
    is_part = not is_marked and 2 * len(text.split()) < len(latest.results[-1].text.split())
    return Intent("revise", message) if is_part or cues.find("term", text) else Intent("edit", text)


def _question_or_text(message: str, pack: Pack, latest: Turn | None) -> Intent:
    cues = Cues.of(pack)
    opening = next(iter(pack.spellings[Side.LANGUAGE].keys(message)), "")
    is_pivot = pack.lookup.side_of(message) is Side.PIVOT
    is_native = not is_pivot and pack.lookup.is_attested(opening, Side.LANGUAGE)
    opens = cues.after("asks", message) is not None and not is_native
    is_question = opens or bool(_QUESTION_MARK.search(message) and (is_pivot or cues.find("term", message)))
    if not is_question or any(pack.corpus.same_as(message, side) for side in Side):
        return Intent("translate", message)
    on_latest = latest and any(_share_in(words, latest) == 1 for words in quoted(message))
    if on_latest or _is_about_language(message, pack):
        return Intent("ask", message, hint="" if cues.find("term", message) else _AS_QUESTION)
    return Intent("translate", message, hint=_AS_TEXT if _QUESTION_MARK.search(message) else "")


def _is_about_language(message: str, pack: Pack) -> bool:
    cues = Cues.of(pack)
    if cues.find("term", message) or cues.match("subject", message):
        return True
    if re.search(rf"(?i)\b{re.escape(pack.language)}\b", message) and not cues.find("chatter", message):
        return True
    # Inside a sentence, a capital marks a name, unless the word is quoted.
    if any(not form.istitle() or form in quoted(message) for form in cited_forms(pack, message)):
        return True
    return not _topics(pack).isdisjoint(pack.spellings[Side.PIVOT].keys(message))


@lru_cache(1)
def _topics(pack: Pack) -> frozenset[str]:
    """The book's own terms, in any pivot: the rare words of its headings that no sentence or entry has."""
    headings = {passage.origin.section for passage in pack.grammar.passages()}
    keys = {key for heading in headings for key in pack.spellings[Side.PIVOT].keys(heading) if len(key) > 4}
    rare = (key for key in keys if word_frequency(key, pack.manifest.pivot_code) < _TECHNICAL_WORD)
    return frozenset(key for key in rare if not pack.lookup.is_attested(key, Side.PIVOT)) - {fold(pack.language)}


def _share_in(text: str, turn: Turn) -> float:
    """The share of a text's words that a turn's last translation has."""
    words, known = (re.findall(r"\w+", fold(each)) for each in (text, turn.results[-1].text))
    return sum(word in known for word in words) / max(len(words), 1)
