"""What every request works with: the translator, and its own checked body."""

import threading
from typing import TypeVar

from flask import abort, current_app, request
from pydantic import BaseModel

from glossator.chat.conversation import up_to_date
from glossator.translator import Translator

Body = TypeVar("Body", bound=BaseModel)


class Desk:
    """Requests share one translator. If the pack has changed, they wait while one of them opens it again."""

    def __init__(self, translator: Translator) -> None:
        self._translator = translator
        self._lock = threading.Lock()

    def translator(self) -> Translator:
        with self._lock:
            self._translator = up_to_date(self._translator)
            return self._translator


def current_translator() -> Translator:
    desk: Desk = current_app.extensions["desk"]
    return desk.translator()


def body(shape: type[Body]) -> Body:
    """Only JSON is taken, as no form on another site can send it."""
    if not request.is_json:
        abort(415, "The request must be JSON.")
    return shape.model_validate_json(request.get_data())
