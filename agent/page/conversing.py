"""The requests of the conversation, and of the evidence beside it."""

from dataclasses import asdict

from flask import Blueprint, Response
from pydantic import BaseModel, Field

from glossator.chat import Conversation
from glossator.chat.conversation import model_status
from glossator.explaining import gloss_column, word_details
from glossator.indexes.records import Side
from glossator.page.desk import body, current_translator
from glossator.page.streaming import Emit, streamed
from glossator.page.views import View, evidence_views, turn_view, turn_views
from glossator.pipeline import LONGEST_LINE

routes = Blueprint("conversing", __name__)


class Sent(BaseModel):
    message: str
    conversation: int | None = None


class Approval(BaseModel):
    turn: int
    line: int
    text: str


class Words(BaseModel):
    text: str = Field(max_length=LONGEST_LINE)
    language: str = ""


@routes.get("/pack")
def pack() -> View:
    translator = current_translator()
    pack, (model, destination) = translator.pack, model_status(translator)
    names = {"language": pack.language, "pivot": pack.pivot, "id": pack.manifest.settings.sha256}
    return names | {"model": model, "destination": destination, "chat": _view(translator.chat())}


@routes.get("/conversations/<int:number>")
def saved(number: int) -> View:
    return _view(current_translator().chat(number))


@routes.get("/conversations/<int:number>/transcript")
def transcript(number: int) -> Response:
    return Response(current_translator().chat(number).transcript(), mimetype="text/plain")


@routes.post("/conversations/<int:number>/approve")
def approve(number: int) -> View:
    approval, conversation = body(Approval), current_translator().chat(number)
    conversation.approve(approval.turn, approval.line, approval.text)
    return _view(conversation)


@routes.post("/send")
def send() -> Response:
    sent = body(Sent)
    conversation = current_translator().chat(sent.conversation)

    def reply(emit: Emit) -> None:
        turn = conversation.send(sent.message, on_text=lambda piece: emit({"piece": piece}))
        is_aside = turn.kind == "listing" and conversation.number == sent.conversation
        aside = turn_view(conversation.translator.pack, turn) if is_aside else None
        emit({"chat": _view(conversation), "aside": aside})

    return streamed(reply)


@routes.post("/word")
def word() -> View:
    asked, pack = body(Words), current_translator().pack
    side = pack.source_side(asked.language).other
    reports = pack.lookup.words(asked.text, side)[:1]
    return {"evidence": evidence_views(e for report in reports for e in word_details(pack, side, report))}


@routes.post("/gloss")
def gloss() -> View:
    reports = current_translator().pack.lookup.words(body(Words).text, Side.LANGUAGE)
    return {"columns": [gloss_column(report) for report in reports if not report.is_phrase]}


def _view(conversation: Conversation) -> View:
    return {
        "number": conversation.number,
        "to": conversation.to,
        "turns": turn_views(conversation.translator.pack, conversation.turns),
        "saved": [asdict(summary) for summary in conversation.saved.summaries()],
    }
