"""Writing a palette PNG. libdeflate packs a map as tightly as Pillow does in half the time."""

import struct

import deflate
import numpy as np

from maps.tones import Bytes

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_LEVEL, _TIGHT_LEVEL = 5, 7
SMALL = 480_000
"""A picture that comes out larger than this is packed again, harder, for the sake of phones."""


def encode(pixels: Bytes, palette: bytes) -> bytes:
    height, width = pixels.shape
    rows = np.empty((height, 1 + width), np.uint8)
    rows[:, 0], rows[:, 1:] = 0, pixels  # Each row begins with its filter, and none helps a map.
    packed = deflate.zlib_compress(rows.data, _LEVEL)
    if len(packed) > SMALL:
        packed = deflate.zlib_compress(rows.data, _TIGHT_LEVEL)
    header = struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0)
    chunks = (b"IHDR" + header, b"PLTE" + palette, b"IDAT" + packed, b"IEND")
    return _SIGNATURE + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", deflate.crc32(chunk))
        for chunk in chunks
    )
