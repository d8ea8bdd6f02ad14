"""Retrieval on Guarani against the papers' scan and BM25, over the same sentences in the same run."""

import heapq
import random
from collections.abc import Sequence

import bm25s
import pylcs

from benchmarks.packs import DATA, dev_set, open_pack
from benchmarks.report import print_table, seconds
from glossator.indexes.pack import Pack
from glossator.indexes.records import Side
from glossator.prompts.composer import Composer
from glossator.prompts.methods import method_named
from glossator.prompts.request import Line

SENTENCES = 40
SUBSEQUENCE_WORDS = 20
SIDE = Side.LANGUAGE


def scan(words: Sequence[str], texts: list[str], lengths=pylcs.lcs_string_of_list) -> list[list[int]]:
    return [heapq.nlargest(2, lengths(word, texts)) for word in words]


def matched(pack: Pack, words: Sequence[str], measure: str) -> list[list[int]]:
    found = (pack.corpus.matchers[SIDE].closest(word, 2, measure) for word in words)
    return [[match.length for match in matches] + [0] * (2 - len(matches)) for matches in found]


def main() -> None:
    pack = open_pack("guarani")
    spelling = pack.spellings[SIDE]
    sample = random.Random(0).sample([sentence.text for sentence in dev_set("guarani")], SENTENCES)
    words = [key for text in sample for key in spelling.keys(text)]
    texts = [spelling.fold(sentence.text) for sentence in pack.corpus]
    results = {}

    scanning = seconds(lambda: results.update(scan=scan(words, texts)))
    indexed = seconds(lambda: results.update(index=matched(pack, words, "substring")), repeats=3)
    assert results["index"] == results["scan"], "the match lengths differ"

    few = words[:SUBSEQUENCE_WORDS]
    slow = seconds(lambda: results.update(scan=scan(few, texts, pylcs.lcs_sequence_of_list)))
    fast = seconds(lambda: results.update(index=matched(pack, few, "subsequence")), repeats=3)
    assert results["index"] == results["scan"], "the match lengths differ"

    # Only the libraries are warm: each sentence is composed once, by a pack that has not seen it.
    composer = Composer(open_pack("guarani"), SIDE, method_named())
    for text in texts[:10]:
        composer.compose([Line(0, text)])
    composing = seconds(lambda: [composer.compose([Line(1, text)]) for text in sample])

    file = spelling.fold((DATA / "guarani" / "train.gn").read_text(encoding="utf-8")).splitlines()
    scanning_file = seconds(lambda: scan(words, file))

    peer = bm25s.BM25()
    peer.index([spelling.keys(text) for text in texts], show_progress=False)
    ranking = seconds(lambda: peer.retrieve([[word] for word in words], k=2, show_progress=False), repeats=3)

    print(f"{len(texts):,} distinct sentences, {len(words)} words of {SENTENCES} dev sentences; match lengths equal.\n")
    rows = [
        ("Top 2 sentences for a word, substring", "pylcs scan", indexed / len(words), scanning / len(words)),
        ("Top 2 sentences for a word, substring", "bm25s, whole words", indexed / len(words), ranking / len(words)),
        ("Top 2 sentences for a word, subsequence", "pylcs scan", fast / len(few), slow / len(few)),
        ("A whole default prompt", "pylcs scan", composing / SENTENCES, scanning / SENTENCES),
        ("A whole default prompt", "pylcs scan, repeated lines too", composing / SENTENCES, scanning_file / SENTENCES),
    ]
    print_table(
        ["Task", "Peer", "Glossator, ms", "Peer, ms", "Times as fast"],
        (
            [task, name, f"{ours * 1e3:.3f}", f"{its * 1e3:,.2f}", f"{its / ours:,.0f}"]
            for task, name, ours, its in rows
        ),
    )


if __name__ == "__main__":
    main()
