"""The `gloss` command.

examples:
  glossator gloss demo --model openai:gpt-4o-mini -o demo/glossed.tsv --dry-run
  glossator gloss demo --model openai:gpt-4o-mini -o demo/glossed.tsv
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

from glossator.cli import UNFINISHED
from glossator.commands.bars import progress_bar
from glossator.commands.holding import add_holding_options, check_imported, only_plans, report_requests, start_holding
from glossator.commands.options import add_model_options, add_pack, open_translator
from glossator.documents.output import safe_output
from glossator.glossing import dictionary_of, gloss, with_new_words, write_dictionary
from glossator.indexes.errors import GlossatorError
from glossator.indexes.pack import Pack
from glossator.indexes.records import Sentence, Side
from glossator.indexes.settings import SETTINGS_FILE, portable_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_pack(parser)
    add = parser.add_argument
    add("-o", "--output", type=Path, required=True, metavar="FILE", help="the dictionary to write, a .tsv file")
    add("-i", "--input", type=Path, metavar="FILE", help="translated sentences to gloss (default: the pack's)")
    add("--all", action="store_true", help="gloss every sentence, not only those with a new word")
    add("--limit", type=int, metavar="N", help="gloss at most N sentences")
    add_model_options(parser)
    add_holding_options(parser)


def run(arguments: argparse.Namespace) -> int:
    translator = open_translator(arguments)
    pack, asker = translator.pack, translator.asker
    if asker is None:
        raise GlossatorError("Glossing needs a chat model. Name one, as in --model openai:gpt-4o-mini.")
    output = safe_output(arguments.output, pack, [arguments.input, *arguments.import_batch])
    if output.suffix.lower() != ".tsv":
        raise GlossatorError(f"{arguments.output}: the dictionary is tab-separated. Give a name that ends in .tsv.")
    sentences = _sentences(arguments, pack)
    start_holding(arguments, [translator], [arguments.input, output])
    steps = zip(progress_bar(sentences, "Glossing"), gloss(pack, asker, sentences), strict=True)
    glossed = [result for _, result in steps]
    check_imported(arguments, [translator])
    report_requests(arguments, [translator])
    if only_plans(arguments):
        return 0
    if dictionary := dictionary_of(glossed):
        write_dictionary(output, dictionary)
        print(f"Wrote {len(dictionary)} model-made entries. To use them, add this to {pack.folder / SETTINGS_FILE}:")
        print(f'[[dictionary]]\npath = "{portable_path(output, pack.folder)}"')
    causes = Counter(result.cause for result in glossed if result.cause)
    for cause, count in causes.most_common():
        print(f"{count} of {len(glossed)} sentences were not glossed: {cause}", file=sys.stderr)
    return UNFINISHED if causes else 0


def _sentences(arguments: argparse.Namespace, pack: Pack) -> list[Sentence]:
    if arguments.limit is not None and arguments.limit < 1:
        raise GlossatorError(f"The limit is {arguments.limit}. Give a whole number of at least 1.")
    sentences = pack.read_sentences(arguments.input) if arguments.input else list(pack.corpus)
    if not sentences:
        raise GlossatorError(f"{arguments.input or pack.folder}: there are no sentences to gloss. Give some with -i.")
    chosen = sentences if arguments.all else list(with_new_words(sentences, pack.spellings[Side.LANGUAGE]))
    return chosen[: arguments.limit]
