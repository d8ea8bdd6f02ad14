"""What the name of a column, tier or key says about its contents: a kind of field, and a language."""

import unicodedata
from functools import lru_cache
from typing import NamedTuple

import regex

from glossator.indexes.languages import language_code
from glossator.indexes.sources import Hints
from glossator.indexes.spelling import fold

# The languages that dictionaries are most often glossed in, all known to wordfreq.
COMMON_PIVOTS = ("en", "es", "fr", "pt", "id", "ru", "de")

# Without accents. Of several kinds in one label the first listed counts: "example translation" is a translation.
_KINDS = {
    "other": "id|ids|no|nr|num|number|index|ref|reference|segnum|url|link|file|audio|image|picture|date|page|speaker"
    "|author|status|split|notes?|nt|comments?|remarks?|notas?|comentarios?|pronunciation|pronunciacion|phonetic|ipa"
    "|etymology|synonyms?|antonyms?|domain|topic|tags?|frequency|count|score|plural|literal|lit|made by"
    "|catatan|комментари[ия]|примечани[ея]",
    "part_of_speech": "parts? of speech|pos|ps|msa|(?:word |lexical |grammatical )?(?:class|category)|word type"
    "|grammatical info|categoria(?: gramatical)?|clase(?: de palabra)?|classe|categorie|wortart|kelas kata"
    "|часть речи|词性",
    "variant": "variants?|variantes?|va|alternat(?:e|ive)s?(?: forms?| spellings?)?|allomorphs?",
    "translation": "(?:free )?translations?|translated|trans|transl|ft|fte|tf|xe|ground truth|traduccion|traduction"
    "|traducao|ubersetzung|terjemahan|перевод|翻译",
    "gloss": "gloss(?:es)?|gloss line|gls?|ge|glosas?|glosses?|gloses?|meanings?|senses?|significado|sens|bedeutung"
    "|concepts?|equivalents?|arti|makna|значение|释义",
    "definition": "definitions?|def|description|definicion|definicao|definisi|толкование",
    "morphemes": "morphemes?|morphs?|morpho|mb|morfemas?|morphem|segmentation|segmented|analy[sz]ed word",
    "example": "examples?|sentences?|xv|oracion|frases?|(?:(?:del?|du|do) (?:l')?)?e[jx]empl[eo]s?|beispiel|satz"
    "|kalimat|contoh|примера?|предложение|例句",
    "text": "text|texto|texte|tx|txt|transcriptions?|transcripcion|utterances?|orthography|speech|phrase"
    "|teks|текст|транскрипция",
    "headword": "head ?words?|lexemes?|lemma|lema|lexema|lx|words?|(?:citation )?form|entry|term|value|vernacular"
    "|palabra|entrada|palavra|mot|wort|kata|слово|词|单词",
    "target": "target|tgt|trg|output|destino",
    "source": "source|src|original|input|origen|fuente",
}
_PATTERNS = {kind: regex.compile(rf"\b(?:{names})\b") for kind, names in _KINDS.items()}
_FILLER = regex.compile(r"\b(?:in|into|the|of|al|language|lang|lengua|idioma|primary|free|sample)\b(?!$)|\blanguage$")


class Label(NamedTuple):
    """`rest` is what remains without the words for the kind; `code` is the language which that names, if any."""

    kind: str
    rest: str
    code: str
    of_example: bool = False

    def names(self, language: str) -> bool:
        """Whether the label names this language, given by its name or its code."""
        if not language:
            return False
        # FieldWorks shortens a name to its first three letters.
        is_named = self.rest in (_words(language), _words(language)[:3]) and self.rest != ""
        return is_named or (self.code != "" and _written(self.code) == _written(language_code(language)))


@lru_cache(256)
def _written(code: str) -> str:
    """The code that a language is usually written under: `sw` for `swh`, `zh` for `cmn`."""
    import langcodes

    return langcodes.standardize_tag(code, macro=True) if len(code) == 3 else code


def _words(label: str) -> str:
    spaced = regex.sub(r"(?<=\p{Ll})(?=\p{Lu})", " ", label.partition("-x-")[0])
    bare = regex.sub(r"\p{Mn}", "", unicodedata.normalize("NFD", fold(spaced)))
    return " ".join(regex.findall(r"[\p{L}']+", bare))


@lru_cache(4096)
def parse_label(label: str) -> Label:
    rest, kinds = _words(label[:100]), []
    for kind, pattern in _PATTERNS.items():
        rest, found = pattern.subn("", rest)
        kinds += [kind] * found
    rest = " ".join(_FILLER.sub("", rest).split())
    return Label(kinds[0] if kinds else "", rest, _code(label, rest) if rest else "", "example" in kinds)


def tag_label(tag: str) -> Label:
    """The label of a name that is meant as a language tag, so that `id` is Indonesian and `ps` Pashto."""
    code = language_code(tag.lower().partition("-")[0]) if regex.match(r"[A-Za-z]{2,3}(?:-|$)", tag) else ""
    return Label("", _words(tag), code) if code else parse_label(tag)


def _code(label: str, rest: str) -> str:
    first, last = rest.partition(" ")[0], rest.rpartition(" ")[2]
    # FieldWorks puts the speaker first and the language last: `A_phrase-gls-en`.
    if len(last) <= 3 and label.lower().endswith((f"-gls-{last}", f"-txt-{last}")):
        return language_code(last)
    if len(first) <= 3 and (first == rest or regex.search("[-_]", label)):
        return language_code(first)
    # Languages are listed with their accents, as in Español.
    accented = " ".join(word for word in regex.findall(r"[\p{L}\p{M}']+", label) if _words(word) in rest.split())
    return language_code(accented.title()) or language_code(rest.title())


def is_heading(cell: str, hints: Hints) -> bool:
    """Whether the cell is wholly the name of a field or a language, and so not likely to be data."""
    if len(cell) > 40 or cell.endswith((".", "?", "!")):
        return False
    label = parse_label(cell)
    if not label.rest:
        # As words of a list these are too common to show a header.
        return label.kind != "" and (label.kind != "other" or fold(cell) in ("id", "notes", "ref", "reference"))
    return label.names(hints.language) or label.names(hints.pivot) or label.code in COMMON_PIVOTS
