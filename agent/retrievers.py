"""The dictionary, the sentences and the grammar as LangChain retrievers."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from langchain_core.callbacks import CallbackManagerForRetrieverRun
from langchain_core.documents import Document
from langchain_core.retrievers import BaseRetriever
from langchain_core.runnables import RunnableConfig

from glossator.indexes.pack import Pack
from glossator.indexes.records import Side
from glossator.privacy import untraced
from glossator.prompts.evidence import passage_evidence
from glossator.prompts.methods import Method
from glossator.prompts.request import Evidence
from glossator.prompts.selection.passages import find_passages
from glossator.prompts.selection.per_word import closest_entries, closest_sentences


class EvidenceRetriever(BaseRetriever):
    """Each document's metadata has the evidence's kind, source, target, word, note and origin."""

    search: Callable[[str], Iterable[Evidence]]

    def invoke(self, input: str, config: RunnableConfig | None = None, **kwargs: Any) -> list[Document]:
        with untraced():
            return super().invoke(input, config, **kwargs)

    async def ainvoke(self, input: str, config: RunnableConfig | None = None, **kwargs: Any) -> list[Document]:
        with untraced():
            return await super().ainvoke(input, config, **kwargs)

    def _get_relevant_documents(self, query: str, *, run_manager: CallbackManagerForRetrieverRun) -> list[Document]:
        found = dict.fromkeys(self.search(query))
        return [Document(f"{evidence.source}\n{evidence.target}", metadata=evidence.as_json()) for evidence in found]


class Retrievers(NamedTuple):
    dictionary: EvidenceRetriever
    sentences: EvidenceRetriever
    grammar: EvidenceRetriever


def retrievers_for(pack: Pack, side: Side, method: Method) -> Retrievers:
    """The closest entries and sentences for each word of a query, and its passages by the method's grammar mode."""
    words = pack.spellings[side].words
    return Retrievers(
        EvidenceRetriever(search=lambda text: (e for w in words(text) for e in closest_entries(pack, side, w, method))),
        EvidenceRetriever(
            search=lambda text: (e for w in words(text) for e in closest_sentences(pack, side, w, method))
        ),
        EvidenceRetriever(search=lambda text: map(passage_evidence, find_passages(pack, side, text, method))),
    )
