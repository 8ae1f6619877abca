"""From the bytes of a file that somebody saved to its text."""

from charset_normalizer import from_bytes

# Given every encoding to choose from, it misreads short files.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251"]


def text_of(data: bytes) -> str | None:
    """None if it is not text."""
    best = from_bytes(data, cp_isolation=_ENCODINGS).best()
    return None if best is None else str(best)
