"""The requests of the review table."""

from typing import Literal

from flask import Blueprint, Response, request
from pydantic import BaseModel

from glossator.documents import Document
from glossator.documents.cells import delimited
from glossator.documents.lines import Lines, split_lines
from glossator.documents.paragraphs import Paragraphs
from glossator.indexes.errors import GlossatorError
from glossator.indexes.pack import Pack
from glossator.indexes.readers.decoding import decode
from glossator.indexes.records import Side
from glossator.page.desk import body, current_translator
from glossator.page.streaming import Emit, streamed
from glossator.page.views import View, sentence_view
from glossator.translation import Translation
from glossator.translator import numbered

MOST_SENTENCES = 2000
_LONGEST_TEXT = 500_000
_DIRECTION_SAMPLE = 2000

routes = Blueprint("reviewing", __name__)


class Text(BaseModel):
    text: str
    to: str = ""
    is_running: bool = False


class Reviewed(Text):
    """`rows` has the translation and the standing of each sentence, as far as the table has come."""

    format: Literal["txt", "tsv"]
    rows: list[tuple[str, str]]


@routes.post("/upload")
def upload() -> View:
    file = request.files["file"]
    if not (file.filename or "").lower().endswith((".txt", ".md")):
        raise GlossatorError(f"{file.filename}: not a plain text file. Save it as .txt, or paste its text here.")
    return {"text": decode(file.read(), str(file.filename))[0]}


@routes.post("/review")
def review() -> Response:
    given, translator = body(Text), current_translator()
    pack = translator.pack
    side = pack.source_side(given.to) if given.to else pack.lookup.side_of(given.text[:_DIRECTION_SAMPLE])
    to, lines = pack.name(side.other), _document(pack, side, given).lines

    def translate(emit: Emit) -> None:
        emit({"to": to, "total": sum(bool(line.source.strip()) for line in lines)})
        for result in translator.run(lines, to=to):
            if result.status != "blank":
                emit({"sentence": sentence_view(pack, to, result)})

    return streamed(translate)


@routes.post("/download")
def download() -> Response:
    given, pack = body(Reviewed), current_translator().pack
    side = pack.source_side(given.to)
    document, remaining = _document(pack, side, given), iter(given.rows)
    rows = [
        (line.source, *(next(remaining, ("", "not translated")) if line.source.strip() else ("", "")))
        for line in document.lines
    ]
    if given.format == "tsv":
        table = [(pack.name(side), pack.name(side.other), "status"), *(row for row in rows if row[0].strip())]
        return Response(delimited(table, "\t").encode("utf-8-sig"), mimetype="text/tab-separated-values")
    results = (Translation(number, source, text, "draft") for number, (source, text, _) in enumerate(rows, 1))
    return Response(b"".join(document.render(results, ".txt")), mimetype="text/plain")


def _document(pack: Pack, side: Side, given: Text) -> Document:
    if not given.text.strip():
        raise GlossatorError("There is no text to translate. Paste one, or open a file.")
    if len(given.text) <= _LONGEST_TEXT:
        code = pack.manifest.pivot_code if side is Side.PIVOT else ""
        document = Paragraphs(given.text, code) if given.is_running else Lines(numbered(split_lines(given.text)))
        if sum(bool(line.source.strip()) for line in document.lines) <= MOST_SENTENCES:
            return document
    raise GlossatorError(
        f"The text is over the table's limit of {MOST_SENTENCES:,} sentences or {_LONGEST_TEXT:,} characters. "
        "Review it in parts, or use `glossator translate`."
    )
