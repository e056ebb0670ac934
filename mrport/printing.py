"""Users' text, made safe for a terminal."""

from mrcore.redaction import masked


def printable(text: str) -> str:
    """Spell out whatever would be invisible, or would steer the terminal. Credentials are masked."""
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in masked(text))
