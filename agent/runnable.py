"""The pipeline as a LangChain runnable, whose steps and model call reach the caller's callbacks."""

from collections.abc import Mapping
from typing import Any

from langchain_core.runnables import Runnable, RunnableConfig, RunnableLambda

from glossator.comparisons import with_differences
from glossator.pipeline import Job
from glossator.privacy import untraced
from glossator.prompts.request import Line
from glossator.translation import Translation
from glossator.translator import Translator

Text = str | Mapping[str, str]


class TranslationRunnable(Runnable[Text, Translation]):
    """Takes a sentence, or a mapping with `text` and, to have it corrected, `draft`."""

    def __init__(self, translator: Translator, to: str) -> None:
        self._pipelines = {correcting: translator.pipeline(to, correcting) for correcting in (False, True)}

    def invoke(self, input: Text, config: RunnableConfig | None = None, **kwargs: Any) -> Translation:
        given = {"text": input} if isinstance(input, str) else input
        pipeline = self._pipelines["draft" in given]

        def compose(text: Mapping[str, str]) -> Job:
            lines = with_differences(pipeline, [Line(1, text["text"], text.get("draft") or "")])
            return next(pipeline.jobs(lines, 1, compose=pipeline.asker is not None))

        def check(job: Job) -> Translation:
            return pipeline.check(job)[0]

        steps = RunnableLambda(compose) | RunnableLambda(pipeline.ask) | RunnableLambda(check)
        with untraced():
            return steps.with_config(run_name="glossator").invoke(given, config)
