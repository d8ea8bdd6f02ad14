"""The `correct` command: `translate`, with a draft for each line.

examples:
  glossator correct demo --to English -i source.txt --draft draft.txt --model openai:gpt-4o-mini
  glossator correct demo --to English -i source.txt --method post-correction --model openai:gpt-4o-mini
"""

import argparse

from glossator.commands import translate

run = translate.run


def add_arguments(parser: argparse.ArgumentParser) -> None:
    translate.add_arguments(parser, correcting=True)
