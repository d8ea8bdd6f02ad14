"""Requests and replies as files of OpenAI's Batch API, which vLLM also reads and writes."""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import orjson

from glossator.asking.asker import Unsent
from glossator.asking.faults import classify, error_reply
from glossator.asking.reply import Reply, ending_for
from glossator.indexes.atomic import replacing
from glossator.indexes.errors import GlossatorError
from glossator.indexes.readers.decoding import read_text
from glossator.translation import Usage

# The documented limits of one input file.
MOST_REQUESTS = 50_000
MOST_BYTES = 200_000_000


def export_batch(path: Path, requests: Iterable[Unsent], model_name: str) -> list[Path]:
    """Write the requests, and return the files: past the format's limits, `x.jsonl` goes on in `x.2.jsonl`."""
    paths = []
    for number, lines in enumerate(_files(_request_line(request, model_name) for request in requests), 1):
        paths.append(path if number == 1 else path.with_stem(f"{path.stem}.{number}"))
        with replacing(paths[-1]) as scratch:
            scratch.write_bytes(b"".join(lines))
    return paths


def _request_line(request: Unsent, model_name: str) -> bytes:
    parameters = {name.replace("max_", "max_completion_"): value for name, value in request.parameters.items()}
    body = {"model": model_name, "messages": request.messages, **parameters}
    line = {"custom_id": request.id, "method": "POST", "url": "/v1/chat/completions", "body": body}
    return orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE)


def _files(lines: Iterable[bytes]) -> Iterator[list[bytes]]:
    file: list[bytes] = []
    size = 0
    for line in lines:
        if len(file) == MOST_REQUESTS or (file and size + len(line) > MOST_BYTES):
            yield file
            file, size = [], 0
        file.append(line)
        size += len(line)
    yield file


def import_batch(paths: Sequence[Path]) -> dict[str, Reply]:
    """The replies in output and error files, by request id. Where an id stands twice, a success wins."""
    replies: dict[str, Reply] = {}
    for path in paths:
        for number, line in enumerate(read_text(path)[0].split("\n"), 1):
            if not line.strip():
                continue
            try:
                record = orjson.loads(line)
                reply = _reply(record)
                if record["custom_id"] not in replies or reply.ending == "stop":
                    replies[record["custom_id"]] = reply
            except (ValueError, LookupError, TypeError, AttributeError):
                raise GlossatorError(
                    f"{path}:{number}: not a reply in the Batch API's format. "
                    "Give the batch's output file, not its input; if the download was cut short, fetch it again."
                ) from None
    return replies


def _reply(record: dict[str, Any]) -> Reply:
    response = record.get("response") or {}
    body = response.get("body") or {}
    if error := record.get("error") or body.get("error") or response.get("status_code", 200) != 200:
        fault = classify(response.get("status_code"), json.dumps(error))
        return error_reply(fault, str(error.get("message", error) if isinstance(error, dict) else body or error))
    choice, usage = body["choices"][0], body.get("usage") or {}
    ending = ending_for(choice.get("finish_reason"), choice["message"].get("refusal"))
    counts = Usage(int(usage.get("prompt_tokens") or 0), int(usage.get("completion_tokens") or 0))
    return Reply((choice["message"].get("content") or "").strip(), ending, counts)
