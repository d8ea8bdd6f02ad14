"""Evidence recall for the tokens spent, one sentence a request; and how well confidence ranks offline drafts."""

from statistics import fmean

from scipy.stats import spearmanr

from benchmarks.packs import pack_and_test
from benchmarks.report import print_table
from glossator import Translator
from glossator.evaluation import Scorer, evidence_recall
from glossator.indexes.pack import Pack
from glossator.indexes.records import Sentence, Side
from glossator.prompts.composer import Composer
from glossator.prompts.methods import Method, method_named
from glossator.prompts.request import Line

LANGUAGES = ["natugu", "tsez", "kalamang", "palula", "shipibo"]


def recall_and_tokens(pack: Pack, test: list[Sentence], side: Side, method: Method) -> tuple[float, float]:
    composer = Composer(pack, side, method)
    requests = [composer.compose([Line(number, s.on(side))]) for number, s in enumerate(test, 1)]
    recall = evidence_recall(pack, side, requests, [sentence.on(side.other) for sentence in test])
    return recall, fmean(request.tokens for request in requests)


def row(pack: Pack, test: list[Sentence], side: Side) -> list[str]:
    papers = recall_and_tokens(pack, test, side, method_named("back-to-school:W+S"))
    third, quarter = int(papers[1] / 3), int(papers[1] / 4)
    methods = [
        method_named(budget=third),
        method_named(budget=quarter),
        method_named("bm25", budget=third),
        method_named(),
    ]
    cells = [papers, *(recall_and_tokens(pack, test, side, method) for method in methods)]
    drafts = Translator(pack, method_named()).translate_many([s.on(side) for s in test], to=pack.name(side.other))
    scores = Scorer([s.on(side.other) for s in test]).sentence_scores([draft.text for draft in drafts])
    correlation = spearmanr([draft.confidence for draft in drafts], scores).statistic
    direction = f"{pack.name(side)} → {pack.name(side.other)}"
    return [direction, *(f"{recall:.3f} ({tokens:,.0f})" for recall, tokens in cells), f"{correlation:.2f}"]


def main() -> None:
    headings = [
        "Direction",
        "Papers' W+S",
        "At a third",
        "At a quarter",
        "BM25 at a third",
        "Default budget",
        "Confidence ρ",
    ]
    print_table(headings, (row(*pair, side) for pair in map(pack_and_test, LANGUAGES) for side in Side))


if __name__ == "__main__":
    main()
