"""What came back for one request."""

from dataclasses import dataclass
from typing import Literal

from glossator.translation import Usage

Ending = Literal["stop", "length", "filtered", "refused", "too large", "error"]

_ENDINGS: dict[str, Ending] = {
    **dict.fromkeys(["length", "max_tokens", "max_output_tokens", "incomplete"], "length"),
    **dict.fromkeys(["model_length", "model_context_window_exceeded"], "length"),
    # The server broke off, and sent what it had.
    **dict.fromkeys(["error", "abort", "insufficient_system_resource"], "length"),
    **dict.fromkeys(["content_filter", "safety", "recitation", "prohibited_content"], "filtered"),
    "refusal": "refused",
}


@dataclass(frozen=True, slots=True)
class Reply:
    """After an error, `text` is the server's message. `usage` is as the server reported it, and zero if it did not."""

    text: str
    ending: Ending = "stop"
    usage: Usage = Usage()

    def __post_init__(self) -> None:
        # JSON can carry half a surrogate pair, which no file or database can.
        object.__setattr__(self, "text", self.text.encode(errors="replace").decode())


def ending_for(finish_reason: object, refusal: object = None) -> Ending:
    """A provider's reason for stopping, in our terms."""
    return "refused" if refusal else _ENDINGS.get(str(finish_reason).lower(), "stop")
