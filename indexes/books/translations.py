"""An example's free translation: where it starts and ends, and which of several is in the pivot."""

import math
from collections.abc import Sequence

import regex

from glossator.indexes.books.lines import plain, without_subscripts
from glossator.indexes.languages import has_frequencies, language_code, word_frequency

_CLOSERS = {
    **dict.fromkeys("‘'`’", "’'"),
    **dict.fromkeys('“"”', '”"'),
    "‚": "‘’'",
    "„": '“”"',
    "«": "»",
    "‹": "›",
    "「": "」",
}
QUOTES = "".join(_CLOSERS)
_INTENDED = r"(?i:intended|attempted|target meaning|int\.|for:)[\w ]{0,20}:?"
_LEAD = regex.compile(rf"(?:[*#?]+ ?|\(?{_INTENDED} ?|[=→] ?)?(?=[{QUOTES}])")
_REJECTED = regex.compile(rf"[*#]|\(?{_INTENDED}(?<=[:.]) |\(?{_INTENDED} ?[{QUOTES}]")
_NOTE = r"(?:\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|<[^<>]*>)"
_SOURCE_TAGS = regex.compile(rf"(?r)(?:[ ,;]*(?=[^)\]}}>]*\d){_NOTE})+\.?$")
_PRECEDING_NOTE = regex.compile(rf"^{_NOTE}:? ?(?=[‘“`„«])")
_AFTER_QUOTE = regex.compile(rf"[.,;!?]?(?:$| ?[(\[{{<]| ?(?:/|~|or:?|OR:?|(?i:lit)\w*\.?:?) ?[{QUOTES}]| [{QUOTES}])")
_COMPLETE = regex.compile(r"(?:^|[)\]}>’”'\"])[.,;!?]?$")
_ENCLOSED = regex.compile(r"[“\"]([^“”\"]*)[”\"]|([^‘]*[.!?])’")
_SENTENCE_END = regex.compile(r"[.!?](?: |$)")
_WORD = regex.compile(r"\p{L}+")
_RARE = 1e-8
# Two wordings in one language differ by less than this in mean log frequency; two languages, by more.
_MARGIN = 0.4


def opens_quote(text: str) -> bool:
    return _LEAD.match(plain(text)) is not None


def is_rejected(translation: str) -> bool:
    """Whether the book gives this as a meaning that the example cannot have."""
    return _REJECTED.match(plain(translation)) is not None


def split_quote(text: str) -> tuple[str, str] | None:
    """What the opening quotation mark encloses, and what follows; None while it is not closed."""
    text = plain(text)
    if not (lead := _LEAD.match(text)):
        return None
    # Typeset as ‘“ or as “‘, two quotes that open together look alike, so the outer one may come second.
    if text.startswith("“‘") and text.rfind("’") > text.rfind("”"):
        text = "‘“" + text[2:]
    start = lead.end() + 1
    closers = _CLOSERS[text[start - 1]]
    ends = [n for n in range(start + 1, len(text)) if text[n] in closers and not text[n + 1 : n + 2].isalnum()]
    if not ends:
        return None
    end = next((n for n in ends if _AFTER_QUOTE.match(text, n + 1) and _is_balanced(text[start:n])), ends[-1])
    return text[start:end].strip(), text[end + 1 :]


def is_complete(text: str) -> bool:
    """Whether the text is a closed quotation with no prose after it."""
    parts = split_quote(text)
    return parts is not None and _AFTER_QUOTE.match(parts[1]) is not None and _COMPLETE.search(parts[1]) is not None


def without_source(text: str) -> str:
    return _SOURCE_TAGS.sub("", plain(text))


def unquoted(text: str) -> str:
    """The text without quotation marks around the whole of it, or a stray one at its end."""
    return _ENCLOSED.sub(r"\1\2", text) if _ENCLOSED.fullmatch(text) else text


def bare(translation: str, text: str) -> str:
    """The translation of `text` without its quotation marks, or the source tag and notes around them."""
    rest = _PRECEDING_NOTE.sub("", without_subscripts(translation))
    quotes = []
    while parts := split_quote(rest):
        quotes.append(unquoted(parts[0]))
        rest = parts[1]
    if not quotes:
        return without_source(rest).lstrip(QUOTES)
    # Side by side, quotations are either alternatives or one for each of several sentences.
    return " ".join(quotes) if len(quotes) == len(_SENTENCE_END.findall(text)) else quotes[0]


def in_pivot(translations: Sequence[str], pivot: str) -> str:
    """The translation that reads most like the pivot language, or else the first."""
    if len(translations) == 1 or not pivot or not has_frequencies(code := language_code(pivot)):
        return translations[0]
    scores = [_familiarity(translation, code) for translation in translations]
    return next(text for text, score in zip(translations, scores, strict=True) if score >= max(scores) - _MARGIN)


def _familiarity(text: str, code: str) -> float:
    words = _WORD.findall(text) or [""]
    return sum(math.log10(word_frequency(word, code) + _RARE) for word in words) / len(words)


def _is_balanced(text: str) -> bool:
    return text.count("(") <= text.count(")") and text.count("[") <= text.count("]")
