"""The application, and what it refuses."""

from flask import Flask, Response, abort, request
from flask.typing import ResponseReturnValue
from pydantic import ValidationError
from werkzeug.exceptions import HTTPException

from glossator.indexes.errors import GlossatorError
from glossator.page import conversing, reviewing, teaching
from glossator.page.desk import Desk
from glossator.translator import Translator

LARGEST_REQUEST = 4_000_000
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_REFUSALS = {413: f"That is over the limit of {LARGEST_REQUEST // 10**6} MB. Use `glossator translate` for it."}


def create_app(translator: Translator) -> Flask:
    app = Flask(__name__)
    # Another site's name that resolves to 127.0.0.1 would otherwise count as the same origin.
    app.config.update(TRUSTED_HOSTS=["127.0.0.1", "localhost"], MAX_CONTENT_LENGTH=LARGEST_REQUEST)
    app.extensions["desk"] = Desk(translator)
    app.add_url_rule("/", "page", lambda: app.send_static_file("index.html"))
    for module in (conversing, reviewing, teaching):
        app.register_blueprint(module.routes, url_prefix="/api")
    app.before_request(_refuse_other_origins)
    app.after_request(_with_headers)
    for kind in (GlossatorError, ValidationError, HTTPException):
        app.register_error_handler(kind, _as_json)
    return app


def _refuse_other_origins() -> None:
    """A link from elsewhere may open the page itself, and nothing more."""
    is_foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site") and request.path != "/"
    if is_foreign or request.origin not in (None, request.host_url.rstrip("/")):
        abort(403, "Only Glossator's own page may use this server.")


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    # Windows takes types from its registry, which often calls a script plain text; a module would then not load.
    if request.path.endswith(".js") and response.status_code == 200:
        response.mimetype = "text/javascript"
    return response


def _as_json(error: Exception) -> ResponseReturnValue:
    if isinstance(error, HTTPException):
        return {"error": _REFUSALS.get(error.code or 0, error.description)}, error.code or 400
    if isinstance(error, ValidationError):
        return {"error": f"The request is not valid ({error.errors()[0]['msg']}). Reload the page."}, 400
    return {"error": str(error)}, 400
