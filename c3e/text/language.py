"""Which language a text is in."""


def language_of(text: str) -> str | None:
    return None
