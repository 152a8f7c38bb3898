"""Deciding whether the source supports a claim."""
