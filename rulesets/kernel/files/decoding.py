"""From the bytes of a file that somebody saved to its text."""

from charset_normalizer import from_bytes

# Given every encoding to choose from, it misreads short files.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251"]


def text_of(data: bytes) -> str | None:
    """None if it is not text."""
    readings = from_bytes(data, cp_isolation=_ENCODINGS)
    # Its own first choice takes UTF-8 with an emoji in it for Cyrillic.
    best = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    return None if best is None else str(best)
