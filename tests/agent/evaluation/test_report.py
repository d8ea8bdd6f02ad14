from html.parser import HTMLParser

from hypothesis import given
from hypothesis import strategies as st

from glossator.evaluation import plot
from glossator.evaluation.metrics import Interval
from glossator.evaluation.results import Row

MARKUP = '<script>alert("x")</script> {{ 7 * 7 }} <img src=x>'


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, text):
        self.text += text


def test_the_report_stands_alone_and_shows_text_as_text(evaluated, example, speaker, tmp_path):
    with (example / "test.tsv").open("a", encoding="utf-8") as file:
        file.write(f"Mtoto anasoma {MARKUP}\tZzz.\n")
    options = ["--model", "openai:gpt-4o-mini", "--budget", 150, "--budget", 300, "--html", tmp_path / "report.html"]
    _, comparison, rows = evaluated(*options)
    page = Page(tmp_path / "report.html")
    assert MARKUP in page.text and not {"script", "img", "link"} & set(page.tags)
    assert all(value.startswith("#") for name, value in page.attributes if name in ("href", "src"))
    assert page.tags.count("circle") == 2 and page.tags.count("article") == 5
    assert comparison.advice in page.text
    assert all(evidence in page.text for evidence in rows[comparison.best].worst[31]) and "child" in page.text


def test_offline_the_plot_is_of_evidence_recall(evaluated, tmp_path):
    evaluated("--limit", 3, "--budget", 150, "--budget", 300, "--html", tmp_path / "report.html")
    assert "evidence recall, %" in Page(tmp_path / "report.html").text


def test_a_lone_point_is_not_plotted(evaluated, tmp_path):
    evaluated("--limit", 3, "--html", tmp_path / "report.html")
    assert "svg" not in Page(tmp_path / "report.html").tags


@given(st.lists(st.tuples(st.floats(0, 100), st.floats(1, 1e6)), min_size=2, max_size=8))
def test_points_stay_in_the_frame_and_in_order(figures):
    rows = [Row("m", "method", {"chrF++": s}, Interval(s, 2, None), prompt_tokens=tokens) for s, tokens in figures]
    drawn = plot.plot(rows)
    assert 1 <= len(drawn.x_ticks) <= 8
    for point, (score, tokens) in zip(drawn.points, figures, strict=True):
        assert plot.LEFT < point.x < plot.RIGHT and plot.TOP <= point.y <= plot.BOTTOM
        assert (point.x <= drawn.points[0].x) if tokens <= figures[0][1] else (point.x >= drawn.points[0].x)
        assert (point.y >= drawn.points[0].y) if score <= figures[0][0] else (point.y <= drawn.points[0].y)
