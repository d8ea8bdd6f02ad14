"""Why a reply is not a translation."""

import re
from collections import Counter
from collections.abc import Iterable

from glossator.asking.reply import Ending, Reply
from glossator.prompts.request import Evidence

_CAUSES: dict[Ending, str] = {
    "length": "the reply was cut off by the length limit or by the server",
    "filtered": "the provider's content filter blocked it",
    "refused": "the model refused",
    "too large": "the request is too large for the model",
    "error": "the request failed",
}
_I_CANNOT = (
    r"(?:\bi(?:'m| am)?(?: \w+)? (?:can ?not|can't|couldn't|unable to|not able to|won't|will not|must decline to"
    r"|(?:do not|don't) (?:have|know)[\w ]{0,50}? to)|^\W*(?:unable to|cannot)|no puedo|não posso|ne peux pas)"
)
# "I'm sorry, I can't come" is a good translation, so a refusal must also speak of the task, which is its group.
_REFUSAL = re.compile(
    rf"{_I_CANNOT}[\w ]{{0,30}}?(?:(transl|tradu|assist|comply|fulfil)"
    r"|(help|ayud)\w* (?:you )?(?:with|con) (?:th[ia]|es))"
    r"|\bi(?:'m| am| do|) (?:not|don't) (famil|train|profic|speak|know|underst|recogn)\w*(?: \w+){0,3} language"
    r"|\b(?:not|n't|insufficient)\b[\w ]{0,30} (?:information|context) to (?:\w+ )?(transl)"
    r"|^(?:i'm )?(sorry),? (?:but )?i can(?:not|'t) (do) th(?:at|is)\W*$"
    r"|\bas an? (ai|language model)\b"
    r"|\b(?:please|could you) provide (?:the|more|a) (?:\w+ )?(text|sentence|context|translation)",
    re.IGNORECASE,
)
_REFUSAL_WORD = re.compile(
    r"sorry|apolog|unfortun|afraid|cannot|unable|able|th(?:is|at|e[sm])|with|have|know|will|enough|more|your|please"
    r"|transl|assist|help|provide|request|sentence|text|word|phrase|content|context|language|inform"
)
_PLACEHOLDER = re.compile(r"(?i)\([^()]*\)\.?|\[[^][]*\]\.?|n/a\.?")
_LOOP_REPEATS = 6
_CHARACTER_LOOP = re.compile(r"(.{1,12}?)\1{19}")
_RUNAWAY_GROWTH = 8
_SMALLEST_CONTEXT = 512


def ending_cause(reply: Reply) -> str:
    cause = _CAUSES.get(reply.ending, "")
    return f"{cause}: {reply.text}" if reply.ending in ("error", "too large") else cause


def text_cause(text: str, source: str, evidence: Iterable[Evidence] = ()) -> str:
    """What is wrong with a cleaned reply, or nothing."""
    if not text or (any(map(str.isalnum, source)) and not any(map(str.isalnum, text))):
        return "the reply was empty"
    if _is_refusal(text, source, evidence):
        return _CAUSES["refused"]
    if is_placeholder(text, source):
        return "the reply is a remark, not a translation"
    if len(text) > 1.5 * len(source) and _repeats(text) >= max(_LOOP_REPEATS, 3 * _repeats(source)):
        return "the reply repeats itself in a loop"
    if len(text) > _RUNAWAY_GROWTH * len(source.encode()) + 200:
        return "the reply is far too long to be a translation"
    return ""


def is_placeholder(text: str, source: str) -> bool:
    """Whether the reply is only something like "(see above)" or "[untranslatable]"."""
    return bool(_PLACEHOLDER.fullmatch(text)) and not re.search(r"[(\[（【/]", source)


def _is_refusal(text: str, source: str, evidence: Iterable[Evidence]) -> bool:
    """A sentence may really say "I cannot translate it": then it is as long, and its words account for the reply."""
    if not (refusal := _REFUSAL.search(text[:400].replace("’", "'"))):
        return False
    meanings = " ".join(shown.target for shown in evidence if shown.word and shown.kind != "passage").lower()

    def is_glossed(word: str) -> bool:
        return bool(re.search(rf"\b{re.escape(word.lower())}", meanings))

    own_words = [word for word in re.findall(r"\w{4,}", text.lower()) if not _REFUSAL_WORD.match(word)]
    is_meant = any(map(is_glossed, filter(None, refusal.groups())))
    is_meant |= 2 * sum(map(is_glossed, own_words)) > len(own_words)
    return not (is_meant and len(text) <= 2 * len(source) + 10)


def _repeats(text: str) -> int:
    """How often the commonest run of three words stands in a text."""
    words = re.findall(r"\w+", text.lower())
    runs = Counter(zip(words, words[1:], words[2:], strict=False))
    return max([*runs.values(), 20 if _CHARACTER_LOOP.search(text) else 0])


def unless_cut(reply: Reply, sent: int) -> Reply:
    """The reply; but one to a prompt that the server silently cut short counts as a request that is too large."""
    if not prompt_was_cut(reply, sent):
        return reply
    read = f"the server read only {reply.usage.input_tokens} of its {sent} tokens. Raise the server's context size."
    return Reply(read, "too large", reply.usage)


def prompt_was_cut(reply: Reply, sent: int) -> bool:
    """Whether the server read less than was sent, by more than another tokenizer could explain.

    A smaller shortfall counts when the usage ends at a power of two, as context sizes do.
    """
    read = reply.usage.input_tokens
    sizes = (_SMALLEST_CONTEXT << doublings for doublings in range(12))
    at_limit = any(0 <= size - used <= 8 for size in sizes for used in (read, reply.usage.total_tokens))
    return 0 < read < sent - 64 and read < sent * (0.92 if at_limit else 0.6)
