"""Writing a palette PNG, with libdeflate, which packs a map sooner and tighter than Pillow."""

import struct

import deflate
import numpy as np

from maps.drawing.ramps import Bytes

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
SMALL = 499_000
"""A picture that comes out larger than this is packed again, harder, for the sake of phones."""
_QUICK = 4
_SHARES = {1: 1.15, _QUICK: 1, 6: 0.9, 7: 0.85, 10: 0.65}
"""Ever slower levels, each with the least share of the quick size that it may be hoped to give."""
_ROOMY = range(2_000_000, 3_600_000)
"""The pixels of a usual whole map, which is far under `SMALL` at the quickest level."""
_TALL = 5_000_000
_BAND, _BANDS_APART = 8, 13


def blank_rows(height: int, width: int) -> Bytes:
    """Each row begins with its filter, and none helps a map. The pixels after it are not set."""
    rows = np.empty((height, 1 + width), np.uint8)
    rows[:, 0] = 0
    return rows


def encode(pixels: Bytes, palette: bytes, is_artwork: bool = False) -> bytes:
    rows = blank_rows(*pixels.shape)
    rows[:, 1:] = pixels
    return encode_rows(rows, palette, is_artwork)


def encode_rows(rows: Bytes, palette: bytes, is_artwork: bool) -> bytes:
    """Artwork is packed once: a harder try at its grain costs ten draws, and saves little."""
    height, width = rows[:, 1:].shape
    room = SMALL - len(palette)
    packed = deflate.zlib_compress(rows.data, _QUICK) if is_artwork else _within(room, rows)
    header = struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0)
    chunks = (b"IHDR" + header, b"PLTE" + palette, b"IDAT" + packed, b"IEND")
    return _SIGNATURE + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", deflate.crc32(chunk))
        for chunk in chunks
    )


def _within(room: int, rows: Bytes) -> bytes:
    first = _first_level(room, rows)
    packed = deflate.zlib_compress(rows.data, first)
    quick = len(packed) / _SHARES[first]
    for level, share in _SHARES.items():
        if level > first and len(packed) > room > quick * share:
            packed = deflate.zlib_compress(rows.data, level)
    return bytes(packed)


def _first_level(room: int, rows: Bytes) -> int:
    """A sample of a tall picture tells whether a quick try would be wasted."""
    if rows.size < _TALL:
        return 1 if rows.size in _ROOMY else _QUICK
    sample = rows[np.arange(len(rows)) // _BAND % _BANDS_APART == 0]
    guess = len(deflate.zlib_compress(sample.data, _QUICK)) * len(rows) / len(sample)
    return 6 if guess > room else _QUICK
