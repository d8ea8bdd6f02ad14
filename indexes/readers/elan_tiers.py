"""An ELAN file's annotations as trees, with the parallel tiers of different speakers under one name."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from glossator.indexes.readers.xml_tree import Element, line_of

_NAME_BREAK = re.compile(r"([-_@ ])")


@dataclass(eq=False, slots=True)
class Annotation:
    """`start` and `end` are in milliseconds; an annotation that only refers to another has none of its own."""

    tier: str
    value: str
    line: int
    start: int = 0
    end: int = 0
    speaker: str = ""
    parent: "Annotation | None" = None
    children: list["Annotation"] = field(default_factory=list)

    def walk(self) -> Iterator["Annotation"]:
        """This annotation and all under it, in order."""
        pending = [self]
        while pending:
            yield (annotation := pending.pop())
            pending += reversed(annotation.children)


def _speaker(tier: Element) -> str:
    """From `tx@Ana`, from `A_tx` as FieldWorks names tiers, or else from the tier's participant."""
    name = tier.get("TIER_ID", "")
    return name.partition("@")[2] or (name[0] if re.match("[A-Z]_", name) else tier.get("PARTICIPANT", ""))


def tier_names(tiers: Sequence[Element]) -> dict[str, str]:
    """For each tier's ID, its name without the speaker, so that `tx@Ana` and `tx@Ben` are both `tx`."""
    parents = {tier.get("TIER_ID", ""): tier.get("PARENT_REF", "") for tier in tiers}
    kinds = {tier.get("TIER_ID", ""): tier.get("LINGUISTIC_TYPE_REF", "") for tier in tiers}
    roots = [name for name, parent in parents.items() if not parent and name in parents.values()]
    speakers = {tier.get("TIER_ID", ""): _speaker(tier) for tier in tiers}
    names = {}
    for name in parents:
        root = name
        for _ in parents:
            root = parents.get(root) or root
        twins = [set(_NAME_BREAK.split(other)) for other in roots if kinds[other] == kinds.get(root)]
        speaker = set(_NAME_BREAK.split(root)).difference(set.intersection(*twins)) if root in roots else set()
        if root not in roots and name != speakers[name] and len(set(speakers.values()) - {""}) > 1:
            speaker = {speakers[name]}
        rest = "".join(part for part in _NAME_BREAK.split(name.partition("@")[0]) if part not in speaker)
        names[name] = (rest.strip("-_ ") if speaker else rest) or kinds[name]
    return names


def top_annotations(document: Element) -> list[Annotation]:
    """The annotations that have no parent, in order of time, each with everything that depends on it."""
    tiers = document.findall("TIER")
    names = tier_names(tiers)
    times = _times(document)
    by_id: dict[str, Annotation] = {}
    by_tier: dict[str, list[Annotation]] = defaultdict(list)
    for tier in tiers:
        speaker = _speaker(tier)
        for element in tier.iterfind("ANNOTATION/*"):
            start, end = (times.get(element.get(f"TIME_SLOT_REF{n}", ""), 0) for n in (1, 2))
            value = element.findtext("ANNOTATION_VALUE", "").strip()
            annotation = Annotation(names[tier.get("TIER_ID", "")], value, line_of(element), start, end, speaker)
            by_id[element.get("ANNOTATION_ID", "")] = annotation
            by_tier[tier.get("TIER_ID", "")].append(annotation)
    for tier in tiers:
        _attach_by_reference(tier, by_id)
        if tier.find("ANNOTATION/ALIGNABLE_ANNOTATION") is not None:
            _attach_by_time(by_tier[tier.get("TIER_ID", "")], by_tier[tier.get("PARENT_REF", "")])
    return sorted((annotation for annotation in by_id.values() if annotation.parent is None), key=_start)


def _start(annotation: Annotation) -> int:
    return annotation.start


def _times(document: Element) -> dict[str, int]:
    """Each slot's time. One with none, between subdivisions, comes just after the slot that leads to it."""
    slots = document.iterfind("TIME_ORDER/TIME_SLOT")
    times = {
        slot.get("TIME_SLOT_ID", ""): int(time) for slot in slots if (time := slot.get("TIME_VALUE", "")).isdecimal()
    }
    following = defaultdict(list)
    for element in document.iterfind("TIER/ANNOTATION/ALIGNABLE_ANNOTATION"):
        following[element.get("TIME_SLOT_REF1", "")].append(element.get("TIME_SLOT_REF2", ""))
    pending = list(times)
    while pending:
        slot = pending.pop()
        untimed = [later for later in following[slot] if later not in times]
        times |= dict.fromkeys(untimed, times[slot] + 1)
        pending += untimed
    return times


def _attach_by_reference(tier: Element, by_id: Mapping[str, Annotation]) -> None:
    elements = tier.findall("ANNOTATION/REF_ANNOTATION")
    successors = {element.get("PREVIOUS_ANNOTATION"): element for element in elements}
    for first in elements:
        element = None if first.get("PREVIOUS_ANNOTATION") else first
        while element is not None:
            key = element.get("ANNOTATION_ID", "")
            _attach(by_id[key], by_id.get(element.get("ANNOTATION_REF", "")))
            element = successors.pop(key, None)


def _attach_by_time(annotations: Sequence[Annotation], parents: Sequence[Annotation]) -> None:
    parents = sorted(parents, key=_start)
    for annotation in sorted(annotations, key=_start):
        if position := bisect_right(parents, annotation.start, key=_start):
            _attach(annotation, parents[position - 1])


def _attach(annotation: Annotation, parent: Annotation | None) -> None:
    if parent is not None and annotation.parent is None:
        annotation.parent = parent
        parent.children.append(annotation)
