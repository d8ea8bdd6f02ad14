"""Translate languages that models barely know."""
