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
    "|etymology|synonyms?|antonyms?|domain|topic|tags?|frequency|count|score|plural|literal|lit|made by",
    "part_of_speech": "parts? of speech|pos|ps|msa|(?:word |lexical |grammatical )?(?:class|category)|word type"
    "|grammatical info|categoria(?: gramatical)?|clase(?: de palabra)?|classe|categorie|wortart|kelas kata",
    "variant": "variants?|variantes?|va|alternat(?:e|ive)s?(?: forms?| spellings?)?|allomorphs?",
    "translation": "(?:free )?translations?|translated|trans|transl|ft|fte|tf|xe|ground truth|traduccion|traduction"
    "|traducao|ubersetzung|terjemahan|перевод",
    "gloss": "gloss(?:es)?|gloss line|gls?|ge|glosas?|glosses?|gloses?|meanings?|senses?|significado|sens|bedeutung"
    "|arti|значение",
    "definition": "definitions?|def|description|definicion|definicao|definisi",
    "morphemes": "morphemes?|morphs?|morpho|mb|morfemas?|morphem|segmentation|segmented|analy[sz]ed word",
    "example": "examples?|sentences?|xv|ejemplos?|oracion|frases?|exemples?|exemplos?|beispiel|satz|kalimat|contoh"
    "|пример",
    "text": "text|texto|texte|tx|txt|transcriptions?|transcripcion|utterances?|orthography|speech|phrase",
    "headword": "head ?words?|lexemes?|lemma|lema|lexema|lx|words?|(?:citation )?form|entry|term|value|vernacular"
    "|palabra|entrada|palavra|mot|wort|kata|слово",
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

    def names(self, language: str) -> bool:
        """Whether the label names this language, given by its name or its code."""
        if not language:
            return False
        # FieldWorks shortens a name to its first three letters.
        is_named = self.rest in (_words(language), _words(language)[:3]) and self.rest != ""
        return is_named or (self.code != "" and self.code == language_code(language))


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
    kind = kinds[0] if kinds else ""
    if not rest:
        return Label(kind, "", "")
    first = rest.partition(" ")[0]
    is_tag = len(first) <= 3 and (first == rest or regex.search("[-_]", label))
    # Languages are listed with their accents, as in Español.
    accented = " ".join(word for word in regex.findall(r"[\p{L}\p{M}']+", label) if _words(word) in rest.split())
    code = language_code(first) if is_tag else language_code(accented.title()) or language_code(rest.title())
    return Label(kind, rest, code)


def is_heading(cell: str, hints: Hints) -> bool:
    """Whether the cell is wholly the name of a field or a language, and so not likely to be data."""
    if len(cell) > 40 or cell.endswith((".", "?", "!")):
        return False
    label = parse_label(cell)
    if not label.rest:
        # As words of a list these are too common to show a header.
        return label.kind != "" and (label.kind != "other" or fold(cell) in ("id", "notes"))
    return label.names(hints.language) or label.names(hints.pivot) or label.code in COMMON_PIVOTS
