"""The `prompt` command.

examples:
  glossator prompt demo --to English "Mtoto anasoma kitabu." --budget 300
  glossator prompt demo --to Swahili -i story.txt --method back-to-school:W+S --json
"""

import argparse

import orjson

from glossator.commands.options import open_translator
from glossator.commands.text_input import add_text_options, read_document, wants_json, write_output
from glossator.prompts.request import Request


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_text_options(parser, with_drafts=True)


def run(arguments: argparse.Namespace) -> int:
    translator = open_translator(arguments)
    lines = read_document(arguments, translator.pack).lines
    if translator.asker:
        translator.asker.hold()
    requests = translator.requests(lines, to=arguments.to, correcting=bool(arguments.draft or arguments.draft_column))
    write_output(arguments, translator.pack, map(_as_json if wants_json(arguments) else _as_text, requests))
    return 0


def _as_json(request: Request) -> bytes:
    shown = {"lines": [line.number for line in request.lines], "messages": request.messages, "tokens": request.tokens}
    return orjson.dumps(shown, option=orjson.OPT_APPEND_NEWLINE)


def _as_text(request: Request) -> bytes:
    first, last = request.lines[0].number, request.lines[-1].number
    lines = f"line {first}" if first == last else f"lines {first}–{last}"
    messages = "".join(f"--- {message['role']}\n{message['content']}\n" for message in request.messages)
    return f"=== {lines}, {request.tokens} tokens\n{messages}\n".encode()
