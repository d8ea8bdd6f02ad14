"""LangChain uploads every prompt to LangSmith when a variable in the environment says so. Here it must not."""

from contextlib import AbstractContextManager


def untraced() -> AbstractContextManager[None]:
    from langsmith import tracing_context

    return tracing_context(enabled=False)
