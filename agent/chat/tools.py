"""The pack's searches as LangChain tools. They only read: no tool can approve or add anything."""

from collections.abc import Callable, Sequence
from typing import Any

from langchain_core.tools import BaseTool, StructuredTool

from glossator.chat.searches import SEARCHES
from glossator.chat.turn import source_of
from glossator.chat.wording import Wording
from glossator.indexes.pack import Pack
from glossator.privacy import untraced
from glossator.prompts.request import Evidence


class _UntracedTool(StructuredTool):
    def run(self, *args: Any, **kwargs: Any) -> Any:
        with untraced():
            return super().run(*args, **kwargs)

    async def arun(self, *args: Any, **kwargs: Any) -> Any:
        with untraced():
            return await super().arun(*args, **kwargs)


def pack_tools(pack: Pack, show: Callable[[Sequence[Evidence]], str] | None = None) -> list[BaseTool]:
    """`show` words what a search found. By default, each piece of evidence is followed by where it stands."""
    wording = Wording(pack)

    def with_sources(found: Sequence[Evidence]) -> str:
        return "\n".join(f"{wording.item(e)} [{source_of(e)}]" for e in found) or wording.fill("nothing")

    def tool(search: Callable[[Pack, str], list[Evidence]]) -> BaseTool:
        def run(query: str) -> str:
            return (show or with_sources)(search(pack, query))

        return _UntracedTool.from_function(run, name=search.__name__, description=wording.fill(search.__name__))

    return [tool(search) for search in SEARCHES]
