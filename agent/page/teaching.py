"""The requests that teach the pack, and that list, withdraw and export what it has been taught."""

from dataclasses import asdict

from flask import Blueprint, Response, abort
from pydantic import BaseModel, Field

from glossator.chat.teaching import approved
from glossator.exports import EXPORTS
from glossator.page.desk import body, current_translator
from glossator.page.views import View, sentence_view
from glossator.pipeline import LONGEST_LINE
from glossator.translation import Translation

routes = Blueprint("teaching", __name__)


class Pair(BaseModel):
    source: str = Field(max_length=LONGEST_LINE)
    text: str = Field(max_length=LONGEST_LINE)
    to: str


class Word(Pair):
    part_of_speech: str = ""
    binding: bool = False


class Withdrawal(BaseModel):
    number: int


@routes.get("/lessons")
def lessons() -> View:
    return {"lessons": [asdict(lesson) for lesson in current_translator().pack.memory.lessons()]}


@routes.get("/lessons.<name>")
def export(name: str) -> Response:
    if name not in EXPORTS:
        abort(404)
    return Response(EXPORTS[name](current_translator().pack), mimetype="application/octet-stream")


@routes.post("/approve")
def approve() -> View:
    pair, translator = body(Pair), current_translator()
    turn = approved(translator, pair.to, [Translation(1, pair.source, pair.text.strip(), "approved")])
    return sentence_view(translator.pack, pair.to, turn.results[0])


@routes.post("/words")
def add_word() -> View:
    word, add = body(Word), current_translator().add_word
    return asdict(add(word.source, word.text, to=word.to, binding=word.binding, part_of_speech=word.part_of_speech))


@routes.post("/undo")
def undo() -> View:
    return asdict(current_translator().pack.memory.undo(body(Withdrawal).number))
