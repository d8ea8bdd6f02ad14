"""Keep Hugging Face's libraries from printing, and from going online for anything but a missing model."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager


def stop_telemetry() -> None:
    """With telemetry on, the hub's client goes online even when it is told to use only local files."""
    from huggingface_hub import constants

    constants.HF_HUB_DISABLE_TELEMETRY = True


@contextmanager
def quiet() -> Iterator[None]:
    """Hold back transformers' advice and progress bars, then restore the caller's settings."""
    from transformers.utils import logging as chatter

    with ExitStack() as restore:
        restore.callback(chatter.set_verbosity, chatter.get_verbosity())
        chatter.set_verbosity(logging.ERROR)
        if chatter.is_progress_bar_enabled():
            restore.callback(chatter.enable_progress_bar)
            chatter.disable_progress_bar()  # type: ignore[no-untyped-call]
        yield


def brief_cause(error: Exception) -> str:
    """The first sentence of one of their errors, which run to paragraphs."""
    return str(error).strip().partition("\n")[0].partition(". ")[0].rstrip(".") or type(error).__name__
