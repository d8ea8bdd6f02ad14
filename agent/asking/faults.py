"""What a provider's error means for a run. Providers agree on HTTP statuses and on little else, so wording is read."""

import os
import re
from typing import Literal

from glossator.asking.reply import Reply

Fault = Literal["quota", "key", "model", "too large", "filtered", "temperature", "max_tokens", "passing", "request"]

_REFUSES = r"(?=.*(?:support|unknown|unrecogni|not (?:allowed|permitted)|invalid|deprecated|too large|at most))"
_WORDINGS: dict[Fault, str] = {
    "quota": r"insufficient_quota|exceeded your current quota|credit balance"
    r"|insufficient (?:balance|credits)|hard.limit",
    "too large": r"context[ _](?:length|window|size)|(?:request|payload|entity) too large|(?:prompt|input) is too long"
    r"|too many (?:input )?tokens|maximum model length",
    "filtered": r"content[ _](?:filter|policy|management)",
    "temperature": rf"^{_REFUSES}.*temperature",
    "max_tokens": rf"^{_REFUSES}.*max_(?:completion_|output_)?tokens",
    "model": r"model_not_found|model .{0,80}(?:not found|does not exist)|(?:unknown|invalid) model",
}
_STATUSES: dict[int, Fault] = {401: "key", 402: "quota", 403: "key", 404: "model", 413: "too large"}
_SECRET_VARIABLE = re.compile(r"KEY|TOKEN|SECRET|PASSWORD")
_KEY_LIKE = re.compile(r"\bsk-[\w*.-]{6,}|(?<=Bearer )\S+|(?<=://)[^/\s@]+(?=@)")
_LONGEST_MESSAGE = 300


def classify(status: int | None, message: str) -> Fault:
    for fault, wording in _WORDINGS.items():
        if re.search(wording, message[:2000], re.IGNORECASE | re.DOTALL):
            return fault
    if status is None or status in (408, 409, 429) or status >= 500:
        return "passing"
    return _STATUSES.get(status, "request")


def _without_keys(text: str) -> str:
    """Servers quote keys back in their errors."""
    for name, value in os.environ.items():
        if _SECRET_VARIABLE.search(name) and len(value) >= 8:
            text = text.replace(value, "[key]")
    return _KEY_LIKE.sub("[key]", text)


def one_line(message: str) -> str:
    return " ".join(_without_keys(message).split())[:_LONGEST_MESSAGE]


def error_reply(fault: Fault, message: str) -> Reply:
    return Reply(one_line(message), fault if fault in ("too large", "filtered") else "error")
