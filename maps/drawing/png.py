"""Writing a palette PNG, with libdeflate, which packs a map sooner and tighter than Pillow."""

import struct

import deflate
import numpy as np

from maps.drawing.ramps import Bytes

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
SMALL = 499_000
"""A picture that comes out larger than this is packed again, harder, for the sake of phones."""
_QUICK = 4
_HARDER = {6: 0.9, 7: 0.85, 10: 0.65}
"""Slower levels, each with the least share of the quick size that it may be hoped to give."""


def encode(pixels: Bytes, palette: bytes, is_artwork: bool = False) -> bytes:
    """Artwork is packed once: a harder try at its grain costs ten draws, and saves little."""
    height, width = pixels.shape
    rows = np.empty((height, 1 + width), np.uint8)
    rows[:, 0], rows[:, 1:] = 0, pixels  # Each row begins with its filter, and none helps a map.
    packed = deflate.zlib_compress(rows.data, _QUICK)
    quick, room = len(packed), SMALL - len(palette)
    for level, share in _HARDER.items():
        if len(packed) > room > quick * share and not is_artwork:
            packed = deflate.zlib_compress(rows.data, level)
    header = struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0)
    chunks = (b"IHDR" + header, b"PLTE" + palette, b"IDAT" + packed, b"IEND")
    return _SIGNATURE + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", deflate.crc32(chunk))
        for chunk in chunks
    )
