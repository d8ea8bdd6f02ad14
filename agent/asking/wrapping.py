"""Take off a reply's machinery: reasoning blocks, chat template tokens, tags, code fences and JSON."""

import re
from contextlib import suppress

import orjson

_THOUGHT = "think|thinking|thought|reasoning|analysis|scratchpad"
_OPENS, _CLOSES = rf"(?:<(?:{_THOUGHT})>|\[think\])", rf"(?:</(?:{_THOUGHT})>|\[/think\]|\|>final<\|message\|>)"
_BLOCK = re.compile(rf"(?is){_OPENS}.*?(?:{_CLOSES}|\Z)")
# Some chat templates open the block themselves, so that only its end is in the reply.
_UNOPENED_BLOCK = re.compile(rf"(?is)\A.*{_CLOSES}")
_MARKUP = re.compile(
    r"(?i)</?(?:translation|answer|output|result)>|<\|\w+\|>|</s>|<end_of_turn>|[\x00-\x08\x0e-\x1b\x7f\ufeff]"
)
_FENCED = re.compile(r"(?s)(?:```|~~~)(?:[\w-]*[ \t]*\n)?(.*?)(?:```|~~~|\Z)")
REMARK = r"notes?|nota|explanation|breakdown|literally|lit|gloss|alternativ\w+"
_REMARK_HEADING = re.compile(rf"(?im)^[*_# ]*(?:{REMARK})[*_]*:")


def without_reasoning(reply: str) -> str:
    return _UNOPENED_BLOCK.sub("", _BLOCK.sub("", reply))


def without_wrapping(reply: str, source: str) -> str:
    """What the model said, and only what is inside its code fence if it has one. The source's own markup stays."""
    if not re.search(f"(?i){_OPENS}|{_CLOSES}", source):
        reply = without_reasoning(reply)
    elif (opening := _BLOCK.match(reply.lstrip())) and not _BLOCK.match(source):
        reply = reply.lstrip()[opening.end() :]
    text = _MARKUP.sub(lambda markup: markup[0] * (markup[0].lower() in source.lower()), reply)
    fence = _FENCED.search(text)
    if fence and fence[0][:3] not in source and not _REMARK_HEADING.search(text, 1, fence.start()):
        text = "\n".join(_FENCED.findall(text)).strip() or text.replace("```", "")
    return text.strip() if "{" in source else _from_json(text.strip())


def _from_json(text: str) -> str:
    if text.startswith("{"):
        with suppress(ValueError):
            fields = orjson.loads(text).items()
            return next((value for name, value in fields if name.lower() == "translation" and type(value) is str), text)
    return text
