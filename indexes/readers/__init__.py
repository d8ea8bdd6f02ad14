"""Dictionaries and translated sentences, from the files that linguists have."""

from glossator.indexes.readers.discovery import discover
from glossator.indexes.readers.formats import read

__all__ = ["discover", "read"]
