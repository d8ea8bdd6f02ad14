"""Two files that match line by line: sentences, or headwords and their glosses."""

from collections.abc import Sequence
from dataclasses import replace

from glossator.indexes.readers.choices import Choices
from glossator.indexes.readers.column import Column
from glossator.indexes.readers.source_file import SourceFile, make_sense

_HEADWORD_WORDS = 1.5


def read(file: SourceFile) -> None:
    other = pivot_file(file)
    lines, pivot_lines = (half.text.rstrip().split("\n") for half in (file, other))
    # A last line may be empty because it is untranslated, and not only because the file ends in blank lines.
    length = max(len(lines), len(pivot_lines))
    if min(half.text.removesuffix("\n").count("\n") + 1 for half in (file, other)) < length:
        raise file.error(
            f"has {len(lines)} lines but {other.name} has {len(pivot_lines)}. "
            "Make line n of one the translation of line n of the other."
        )
    lines, pivot_lines = (half + [""] * (length - len(half)) for half in (lines, pivot_lines))
    check_sides(file, other, lines, pivot_lines)
    role = file.source.role or ("dictionary" if Column("", lines).mean_words < _HEADWORD_WORDS else "sentences")
    for number, (line, pivot_line) in enumerate(zip(lines, pivot_lines, strict=True), 1):
        if role == "sentences":
            file.add_sentence(number, line, pivot_line)
        elif (line + pivot_line).strip():
            file.add_entry(number, line, make_sense(pivot_line))


def pivot_file(file: SourceFile) -> SourceFile:
    if file.source.pivot_path is None:
        raise file.error("holds one language only. Give it with its translation: --parallel LANGUAGE_FILE PIVOT_FILE.")
    return file.sibling(replace(file.source, path=file.source.pivot_path))


def check_sides(file: SourceFile, other: SourceFile, texts: Sequence[str], translations: Sequence[str]) -> None:
    """Refuse a pair whose second file is not in the pivot, unless the settings vouch for it."""
    if file.source.fields.get("order") == "checked":
        file.reading.fields["order"] = "checked"
        return
    language, pivot = Column(file.name, texts, ""), Column(other.name, translations, "")
    choices = Choices(file, [language, pivot])
    override = "If they are right, set `fields` in glossator.toml or pass --field order=checked."
    if file.hints.pivot and choices.are_swapped(language, pivot):
        raise file.error(f"looks like {file.hints.pivot} and {other.name} does not: swap the two files. {override}")
    if file.hints.pivot and choices.is_foreign(pivot):
        raise other.error(f"does not look like {file.hints.pivot}: check the pivot and the two files. {override}")
