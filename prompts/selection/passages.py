"""Grammar passages, by each of the modes."""

from collections.abc import Sequence
from itertools import groupby

from glossator.indexes.lookup import WordReport
from glossator.indexes.pack import Pack
from glossator.indexes.records import Origin, Passage, Side
from glossator.prompts.basket import Basket, Query
from glossator.prompts.evidence import passage_evidence
from glossator.prompts.methods import Method
from glossator.prompts.request import Evidence


def whole_book(pack: Pack) -> list[Evidence]:
    passages = pack.grammar.passages()
    sections = groupby(passages, key=lambda passage: passage.origin.section.rpartition(" > ")[2])
    text = "\n\n".join("\n".join([heading, *(passage.text for passage in part)]) for heading, part in sections)
    return [Evidence("book", "The whole book", text, Origin(passages[0].origin.file))] if passages else []


def bearing_on(pack: Pack, side: Side, reports: Sequence[WordReport], k: int) -> list[tuple[Passage, float]]:
    """The passages about a sentence's words, affixes and meanings, each with a score from 0 to 1."""
    if side is Side.LANGUAGE:
        forms = [form for report in reports for form in (report.key, *report.parts)]
        glosses = [part.gloss for report in reports for best in report.analyses[:1] for part in best.morphemes]
    else:
        likely = [found.entry.headword for report in reports for found in report.entries[:1]]
        forms, glosses = pack.spellings[Side.LANGUAGE].keys(" ".join(likely)), [report.key for report in reports]
    return [(hit.passage, hit.score) for hit in pack.grammar.bearing_on(forms, glosses, k)]


def find_passages(pack: Pack, side: Side, text: str, method: Method) -> list[Passage]:
    mode, k, measure = method.grammar, method.matches, method.match
    if mode == "auto":
        return [passage for passage, _ in bearing_on(pack, side, pack.lookup.words(text, side), k)]
    if mode == "embedding":
        return [hit.passage for hit in pack.grammar.nearest(text, k)]
    if mode == "lcs":
        return pack.passage_matcher.closest(text, k, measure)
    return pack.grammar.passages() if mode == "book" else []


def add_passages(query: Query, basket: Basket) -> None:
    """Take each line's top passages. The whole book is not chosen: it is a constant part of the prompt."""
    for place, line in enumerate(query.lines if query.method.grammar != "book" else ()):
        for passage in find_passages(query.pack, query.side, line.source, query.method):
            basket.add(passage_evidence(passage), [place])
