"""ELAN annotation files. A sentence is whatever one translation is attached to."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence

from glossator.indexes.readers.choices import Choices, fullest
from glossator.indexes.readers.column import FLUENT, Column, gather, of_kind
from glossator.indexes.readers.elan_tiers import Annotation, top_annotations
from glossator.indexes.readers.interlinear import Morph, align_lines, join_morphs, join_words, run_together
from glossator.indexes.readers.source_file import SourceFile
from glossator.indexes.readers.xml_tree import parse_xml

_SENTENCE_WORDS = 2


def read(file: SourceFile) -> None:
    tops = top_annotations(parse_xml(file))
    annotations = [annotation for top in tops for annotation in top.walk()]
    choices = Choices(file, gather((annotation.tier, annotation.value) for annotation in annotations))
    if not choices.columns:
        return
    translations = _translation_tiers(choices)
    translation = choices.required("translation", choices.in_pivot(translations)).name
    sentences = _sentences(tops, annotations, translation)
    tiers = {part.tier: None for sentence in sentences for part in sentence.walk() if part.tier != translation}
    under = [column for tier in tiers for column in choices.columns if column.name == tier]
    text = choices.required("text", _text_tiers(choices, under)).name
    glosses = [column for column in of_kind(under, "gloss") if column not in translations]
    gloss = choices.optional("gloss_line", fullest(choices.in_pivot(glosses)))
    morphemes = choices.optional("morphemes", fullest([c for c in of_kind(under, "morphemes") if c.name != text]))
    for tier in translations:
        if tier.name not in (*tiers, translation):
            file.skip(None, f"the tier {tier.name!r}, which is not attached to the sentences")
    for sentence in sentences:
        words = run_together(_values(sentence, text))
        lines = _lines(sentence, words, morphemes, gloss)
        file.add_sentence(sentence.line, words, " ".join(_values(sentence, translation)), lines)


def _holds_sentences(tier: Column) -> bool:
    return tier.mean_words >= _SENTENCE_WORDS


def _translation_tiers(choices: Choices) -> list[Column]:
    """FieldWorks names a tier of free translations `phrase-gls-en`, and one of glosses `morph-gls-en`."""
    tiers = choices.columns
    phrasal = [tier for tier in of_kind(tiers, "gloss") if "phrase" in tier.name.lower()]
    unlabelled = [tier for tier in of_kind(tiers, "", "target") if tier.label.code or _holds_sentences(tier)]
    if labelled := of_kind(tiers, "translation") + phrasal:
        # A second translation often has only its language for a name, or Toolbox's marker for the national one.
        return labelled + [tier for tier in unlabelled if choices.names_pivot(tier) or tier.name in ("fn", "ftn")]
    return unlabelled or list(filter(_holds_sentences, of_kind(tiers, "gloss")))


def _text_tiers(choices: Choices, tiers: Sequence[Column]) -> list[Column]:
    """Of the tiers that could hold the language, outermost first, the ones with the best claim."""
    possible = [tier for tier in of_kind(tiers, "text", "example", "headword", "source", "") if not tier.is_numbering]
    possible = possible or [tier for tier in tiers if tier.label.kind == "other" and "speaker" in tier.name.lower()]
    named = [tier for tier in possible if tier.label.names(choices.file.hints.language)]
    native = [
        tier
        for tier in possible
        if not any(tier.likeness(code) >= FLUENT for code in (choices.pivot_code, tier.label.code))
    ]
    likely = choices.in_language(named or of_kind(native, "text") or native)
    whole = [tier for tier in likely if _holds_sentences(tier)]
    return whole if len(whole) > 1 and not of_kind(whole, "text") else (whole or likely)[:1]


def _sentences(tops: Sequence[Annotation], annotations: Sequence[Annotation], translation: str) -> list[Annotation]:
    """The annotations of the tier that the translations hang from, untranslated ones too."""
    translated = [annotation for annotation in annotations if annotation.tier == translation]
    tiers = {annotation.parent.tier for annotation in translated if annotation.parent}
    if tiers:
        return [annotation for annotation in annotations if annotation.tier in tiers]
    # Tiers that are independent of one another go together by time.
    others: list[Annotation] = []
    by_speaker = defaultdict(list)
    for annotation in translated:
        by_speaker[annotation.speaker].append(annotation)
    for top in tops:
        middle, own = (top.start + top.end) // 2, by_speaker.get(top.speaker, translated)
        position = bisect_right(own, middle, key=lambda annotation: annotation.start)
        if top.tier != translation:
            is_covered = position and middle < own[position - 1].end
            (own[position - 1].children if is_covered else others).append(top)
    return sorted(translated + others, key=lambda annotation: annotation.start)


def _values(annotation: Annotation, tier: str) -> list[str]:
    return [part.value for part in annotation.walk() if part.tier == tier and part.value]


def _lines(sentence: Annotation, text: str, morphemes: str, gloss: str) -> tuple[str, str]:
    glossed = {part.parent: None for part in sentence.walk() if part.tier == gloss and part.parent}
    tiers = {unit.tier for unit in glossed} or {morphemes}
    units = [part for part in sentence.walk() if part.tier in tiers]
    if len(units) == 1:
        return align_lines(text, " ".join(_values(sentence, morphemes)), " ".join(_values(sentence, gloss)))
    words = list(_words(units, morphemes, gloss))
    # Where the morphemes hang from no tier of words, only their hyphens show where words end.
    is_flat = len(words) == 1 and len(text.split()) > 1
    return join_morphs(words[0]) if is_flat else join_words(words)


def _words(units: Sequence[Annotation], morphemes: str, gloss: str) -> Iterator[list[Morph]]:
    words = defaultdict(list)
    for unit in units:
        form = "-".join(_values(unit, morphemes)).replace("--", "-") or unit.value
        words[unit.parent].append((form, ".".join(_values(unit, gloss))))
    yield from words.values()
