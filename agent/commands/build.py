"""The `build` command.

examples:
  glossator build demo
"""

import argparse
import sys
from collections.abc import Iterator

from glossator.commands.bars import progress_bar
from glossator.commands.options import add_pack
from glossator.indexes.manifest import SourceReport

_LOW_COVERAGE = 0.2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_pack(parser)


def run(arguments: argparse.Namespace) -> int:
    from glossator.indexes.build import build

    manifest = build(arguments.pack, progress_bar)
    for source in manifest.sources:
        print("\n".join(source_lines(source)))
    if manifest.coverage is not None:
        print(f"The dictionary has {manifest.coverage:.0%} of the sentences' words and morphemes as they are spelt.")
        if manifest.coverage < _LOW_COVERAGE:
            print("If the two are spelt differently, list the equivalences under [spelling] in glossator.toml.")
    print(f"{arguments.pack} is ready.", file=sys.stderr)
    return 0


def source_lines(source: SourceReport) -> Iterator[str]:
    counts = ", ".join(f"{count:,} {kind}" for kind, count in source.counts.items() if count) or "no records"
    yield f"{source.name}: {counts} ({', '.join(filter(None, [source.format, source.encoding]))})"
    if source.fields:
        yield f"  read with {', '.join(f'{name}={value}' for name, value in source.fields.items())}"
    yield from (f"  skipped {line}" for line in source.skipped)
