"""What the pack has on a question, found before any model is asked."""

from itertools import chain, zip_longest

from glossator.chat.cues import Cues, cited_forms, quoted, unquoted
from glossator.chat.searches import affix_entries, analyse_word, search_grammar
from glossator.chat.turn import Turn
from glossator.explaining import word_details
from glossator.indexes.pack import Pack
from glossator.indexes.records import Side
from glossator.indexes.spelling import fold
from glossator.prompts.evidence import passage_evidence
from glossator.prompts.request import Evidence
from glossator.prompts.selection.passages import bearing_on

_MOST_SUBJECTS = 4


def research(pack: Pack, question: str, discussed: Turn | None = None) -> list[Evidence]:
    """The best from each search comes first, so that a cut anywhere leaves some of each."""
    cues = Cues.of(pack)
    named = [unquoted(found["text"]) for found in [cues.match("subject", question)] if found]
    subjects = list(dict.fromkeys([*cited_forms(pack, question), *quoted(question)] or named))[:_MOST_SUBJECTS]
    searches = [on_subject(pack, subject) for subject in subjects]
    if discussed and not subjects and cues.find("pointer", question):
        topic = "" if cues.match("follow_up", question) else cues.without("pointer", question)
        searches = [search_grammar(pack, topic), *_on_sentence(pack, discussed)]
    else:
        # Some section is close to any "what does X mean", which would hide that the book has nothing on X.
        passages = search_grammar(pack, question)
        searches.append([p for p in passages if all(fold(word) in fold(f"{p.source} {p.target}") for word in named)])
    return list(dict.fromkeys(filter(None, chain.from_iterable(zip_longest(*searches)))))


def on_subject(pack: Pack, subject: str) -> list[Evidence]:
    """All on an affix or a word, or the main things on each word of a phrase."""
    if subject.strip("-=") != subject:
        form = pack.spellings[Side.LANGUAGE].fold(subject)
        passages = [passage_evidence(hit.passage) for hit in pack.grammar.bearing_on([form], [], 2)]
        return [*affix_entries(pack, subject), *passages]
    side = pack.lookup.side_of(subject)
    reports = [report for report in pack.lookup.words(subject, side) if report.has_evidence]
    return [evidence for report in reports for evidence in word_details(pack, side, report, brief=len(reports) > 1)]


def _on_sentence(pack: Pack, discussed: Turn) -> list[list[Evidence]]:
    text = in_the_language(pack, discussed)
    passages = bearing_on(pack, Side.LANGUAGE, pack.lookup.words(text, Side.LANGUAGE), 2)
    words = analyse_word(pack, text)
    return [
        [evidence for evidence in words if evidence.kind == "analysis"],
        sorted((e for e in words if e.kind != "analysis"), key=lambda entry: entry.source.strip("-=") != entry.source),
        [passage_evidence(passage) for passage, _ in passages],
        [evidence for evidence in discussed.results[-1].evidence if evidence.kind == "sentence"],
    ]


def in_the_language(pack: Pack, turn: Turn) -> str:
    """Whichever of a turn's source and translation is not in the pivot."""
    return "\n".join(result.text if turn.to == pack.language else result.source for result in turn.results)
