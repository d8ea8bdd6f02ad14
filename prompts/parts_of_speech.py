"""An entry's part of speech in Universal Dependencies' broad classes: the dictionary's word for it, else a tagger's."""

import re
from functools import lru_cache

from glossator.indexes.dictionary import meanings
from glossator.indexes.records import Entry
from glossator.indexes.spelling import fold

UNKNOWN = "other"
# Labels as dictionaries write them in English, Spanish, French, Portuguese and Indonesian, then Penn Treebank tags.
_CLASSES = {
    "proper noun": ("proper|propio|propre|npr|nprop|propn|pn|name", "NNP"),
    "pronoun": (r"pron\w*|pro|pr", "PRP|WP"),
    "adverb": (r"adv\w*", "RB|WRB"),
    "adjective": (r"adj\w*|a", "JJ"),
    "verb": (r"verb[oeai]?|verbal|v[a-z]{0,2}|vintr|tv|iv", "VB|MD"),
    "noun": (r"noun|n[mf]?|s[mf]?|su[b]?st\w*|nom\w*", "NN"),
    "numeral": (r"num\w*|quant\w*|cardinal|ordinal", "CD"),
    "adposition": (r"prep\w*|postp\w*|post|adp\w*", "IN|TO"),
    "conjunction": (r"conj\w*|conn\w*|cconj|sconj", "CC"),
    "determiner": (r"det\w*|dem\w*|art\w*", "DT|PDT|WDT"),
    "particle": (r"part|partic[lu]\w*|prt|ptcl", "RP"),
    "interjection": (r"interj\w*|intj|excl\w*", "UH"),
}


def part_of_speech(entry: Entry, pivot_code: str) -> str:
    label = next((sense.part_of_speech for sense in entry.senses if sense.part_of_speech), "")
    return _from_label(label) or _tagged(next(iter(meanings(entry)), ""), pivot_code)


@lru_cache(1000)
def _from_label(label: str) -> str:
    words = re.findall(r"[^\W\d_]+", fold(label))
    # A word written out decides before an abbreviation: "a-class verb" is a verb.
    for word in sorted(words, key=lambda word: len(word) < 4):
        for name, (labels, _) in _CLASSES.items():
            if re.fullmatch(labels, word):
                return name
    return ""


def _tagged(meaning: str, pivot_code: str) -> str:
    if pivot_code != "en" or not meaning:
        return UNKNOWN
    from textblob.en import tag

    words = meaning.replace(".", " ").split()
    if words[:1] == ["to"] and len(words) > 1:
        return "verb"
    tags = [found for _, found in tag(" ".join(words), tokenize=False)] or [""]
    head = tags[0] if tags[0].startswith("VB") else tags[-1]
    return next((name for name, (_, starts) in _CLASSES.items() if re.match(starts, head)), UNKNOWN)
