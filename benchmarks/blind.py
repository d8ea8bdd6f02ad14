"""Translation quality on enciphered text, answered by a chat model outside the product.

`python -m benchmarks.blind` writes build/blind/NAME.requests.jsonl for each setting and direction that lacks replies.
Have each file answered apart from the others, save the batch output as NAME.replies.jsonl, and run it again.
"""

from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean

from scipy.stats import spearmanr

from benchmarks.packs import ROOT, pack_and_test
from benchmarks.report import print_table
from glossator import Translator
from glossator.asking.batch import export_batch, import_batch
from glossator.evaluation import Scorer, encipher
from glossator.indexes.records import Sentence, Side
from glossator.prompts.methods import Method, method_named
from glossator.translator import numbered

FOLDER = ROOT / "build" / "blind"
MODEL = "outside"
SENTENCES = 50
PAPERS = "back-to-school:W+S"


def settings(papers_tokens: float) -> dict[str, Method]:
    fifth = int(papers_tokens / 5)
    return {
        "papers": method_named(PAPERS),
        "fifth": method_named(budget=fifth),
        "equal": method_named(budget=int(papers_tokens)),
        "glosses": method_named("glossator:glosses", budget=fifth),
        "draft": method_named("glossator:draft", budget=fifth),
    }


def compare(name: str, translator: Translator, test: list[Sentence], side: Side) -> Iterator[list[object]]:
    lines, to = numbered(sentence.on(side) for sentence in test), translator.pack.name(side.other)
    papers = replace(translator, method=method_named(PAPERS)).requests(lines, to=to)
    texts, tokens, confidences = {}, {}, {}
    for setting, method in settings(fmean(request.tokens for request in papers)).items():
        stem, asker = f"{name}-from-{side}-{setting}", translator.asker
        asker.hold(import_batch(sorted(FOLDER.glob(f"{stem}.replies*.jsonl"))))
        asker.unsent.clear()
        cell = replace(translator, method=method)
        results = list(cell.run(lines, to=to))
        if asker.unsent:
            print(f"To be answered: {export_batch(FOLDER / f'{stem}.requests.jsonl', asker.unsent.values(), MODEL)[0]}")
        else:
            texts[setting] = [result.text for result in results]
            confidences[setting] = [result.confidence for result in results]
            tokens[setting] = sum(request.tokens for request in cell.requests(lines, to=to)) / len(lines)
    if "papers" in texts:
        scorer = Scorer([sentence.on(side.other) for sentence in test])
        direction = f"{name.title()} → English" if side is Side.LANGUAGE else f"English → {name.title()}"
        for setting, interval in scorer.paired_bootstrap(texts, "papers").items():
            score = f"{scorer.scores(texts[setting])['chrF++']:.1f} ± {interval.margin:.1f}"
            yield [
                direction,
                setting,
                f"{tokens[setting]:,.0f}",
                score,
                f"{interval.p_value:.3f}" if interval.p_value else "",
                f"{spearmanr(confidences[setting], scorer.sentence_scores(texts[setting])).statistic:.2f}",
            ]


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    rows = []
    for name in ("natugu", "kalamang"):
        pack, test = pack_and_test(name)
        hidden = encipher(pack, test)
        translator = replace(Translator.open(pack.folder, f"openai:{MODEL}"), pack=hidden.pack)
        rows += [row for side in Side for row in compare(name, translator, hidden.test[:SENTENCES], side)]
    scores = ["chrF++, 95% interval", "p against papers", "Confidence ρ"]
    print_table(["Direction", "Setting", "Tokens a sentence", *scores], rows)


if __name__ == "__main__":
    main()
