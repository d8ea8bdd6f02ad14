"""Finding the right section of a grammar, for a sentence and for a question, and the cost of embedding a book."""

import random
import tempfile
import time
import tomllib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from benchmarks.packs import open_pack
from benchmarks.report import print_table
from glossator.evaluation.leaks import without_leaks
from glossator.indexes.grammar import build_grammar
from glossator.indexes.pack import Pack
from glossator.indexes.records import Contents, Passage, Sentence, Side
from glossator.prompts.selection.passages import bearing_on

QUESTIONS = Path(__file__).with_name("kalamang_questions.toml")
HELD_OUT = 150
SECTIONS = 5
PAPERS_MODEL = "sentence-transformers/all-mpnet-base-v2"
PAPERS_CHUNK = 512
SAMPLED_CHUNKS = 16


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def share_found(test: Sequence[Sentence], side: Side, find: Callable[[str], Iterable[Passage]]) -> float:
    """How often an example's own section is among the first distinct sections found for it."""
    found = [list(dict.fromkeys(passage.origin.section for passage in find(example.on(side)))) for example in test]
    return sum(one.origin.section in first[:SECTIONS] for one, first in zip(test, found, strict=True)) / len(test)


def sentence_row(test: Sequence[Sentence], side: Side, pack: Pack, with_examples: Pack) -> list[str]:
    def by_default(text: str) -> list[Passage]:
        return [passage for passage, _ in bearing_on(pack, side, pack.lookup.words(text, side), SECTIONS)]

    def by_embedding(of: Pack) -> float:
        return share_found(test, side, lambda text: [hit.passage for hit in of.grammar.nearest(text, 20 * SECTIONS)])

    ours, baselines = share_found(test, side, by_default), [by_embedding(pack), by_embedding(with_examples)]
    milliseconds = 1000 * cpu_seconds(lambda: share_found(test, side, by_default)) / len(test)
    return [*(f"{share:.1%}" for share in (ours, *baselines)), f"{milliseconds:.1f}"]


def sentence_rows(name: str) -> Iterator[list[str]]:
    """Held-out examples leave the book and the sentences, so their glosses come from the analyser."""
    whole = open_pack(name)
    contents = whole.contents()
    places = {passage.origin for passage in contents.passages if passage.is_example}
    test = random.Random(0).sample([one for one in contents.sentences if one.origin in places], HELD_OUT)
    kept, _ = without_leaks(contents, test)
    as_prose = replace(kept, passages=[replace(passage, is_example=False) for passage in kept.passages])
    pack, with_examples = whole.with_contents(kept), whole.with_contents(as_prose)
    for side in Side:
        yield [name.title(), pack.name(side), *sentence_row(test, side, pack, with_examples)]


def question_rows(pack: Pack) -> Iterator[list[str]]:
    questions = tomllib.loads(QUESTIONS.read_text(encoding="utf-8"))["questions"]
    for name, search in (("Embedding alone", pack.grammar.nearest), ("Search", pack.grammar.search)):
        found = {text: " | ".join(hit.passage.origin.section for hit in search(text, 3)) for text in questions}
        right = sum(any(part.lower() in found[text].lower() for part in parts) for text, parts in questions.items())
        yield [name, f"{right} of {len(questions)}"]


def papers_seconds(passages: Sequence[Passage]) -> float:
    """Half-overlapping chunks of the whole book, extrapolated from a sample and without loading the model."""
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(PAPERS_MODEL, device="cpu")
    tokens = model.tokenizer("\n".join(passage.text for passage in passages), verbose=False)["input_ids"]
    starts = range(0, len(tokens) - PAPERS_CHUNK // 2, PAPERS_CHUNK // 2)
    sample = random.Random(0).sample(starts, SAMPLED_CHUNKS)
    chunks = [model.tokenizer.decode(tokens[start : start + PAPERS_CHUNK]) for start in sample]
    return cpu_seconds(lambda: model.encode(chunks, show_progress_bar=False)) * len(starts) / SAMPLED_CHUNKS


def build_rows(pack: Pack) -> Iterator[list[str]]:
    """The model is already loaded, for every row alike."""
    contents = pack.contents()
    edited = list(contents.passages)
    middle = next(n for n in range(len(edited) // 2, len(edited)) if not edited[n].is_example)
    edited[middle] = replace(edited[middle], text=f"{edited[middle].text} This sentence is new.")
    papers = papers_seconds(contents.passages)
    yield [f"The papers' embedding, from {SAMPLED_CHUNKS} sampled chunks", f"{papers:.0f}", "1×"]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:

        def build(book: Contents) -> float:
            folder, model = Path(tempfile.mkdtemp(dir=scratch)), pack.settings.embedding_model
            return cpu_seconds(lambda: build_grammar(folder, book, pack.spellings, model, Path(scratch)))

        for name, book in (("from cold", contents), ("after one edit", replace(contents, passages=edited))):
            taken = build(book)
            yield [f"The grammar index, {name}", f"{taken:.1f}", f"{papers / taken:.0f}×"]


def main() -> None:
    headings = ["Book", "Sentence in", f"Own section in top {SECTIONS}", "By embedding", "With examples embedded too"]
    print_table([*headings, "CPU ms"], (row for name in ("kalamang", "palula") for row in sentence_rows(name)))
    kalamang = open_pack("kalamang")
    print_table(["Model-written questions on Kalamang", "Right section in top 3"], question_rows(kalamang))
    print_table(["Kalamang", "CPU seconds", "Speed"], build_rows(kalamang))


if __name__ == "__main__":
    main()
