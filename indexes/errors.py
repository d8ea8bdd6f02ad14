"""The errors that users see. Each message is one line that names the file, the place and the remedy."""


class GlossatorError(Exception):
    """Bad input or usage, which the user can put right."""


class ModelError(GlossatorError):
    """A model cannot be used until something changes: a bad key, an unknown name."""


class RunStoppedError(ModelError):
    """A run cannot go on for now, but the same command will carry it on: no quota, a cost limit, no connection."""
