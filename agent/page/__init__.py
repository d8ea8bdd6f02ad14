"""The local page: a Flask application over the conversation, and the static files that it serves."""

from glossator.page.app import create_app

__all__ = ["create_app"]
