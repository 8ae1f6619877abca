"""Stored games, packed with Zstandard: by themselves, or as their changes from an earlier one."""

import zstandard

_QUICK = 1
_THOROUGH = 9
"""The first level whose tables find all that two documents of some megabytes share."""


def pack(document: bytes) -> bytes:
    return zstandard.compress(document, _QUICK)


def pack_changes(document: bytes, base: bytes) -> bytes:
    return zstandard.ZstdCompressor(_THOROUGH, _dictionary(base)).compress(document)


def unpack(packed: bytes, base: bytes | None = None) -> bytes:
    if not packed.startswith(zstandard.FRAME_HEADER):  # As the first release stored it.
        return packed
    return zstandard.ZstdDecompressor(_dictionary(base) if base else None).decompress(packed)


def size_of(packed: bytes) -> int:
    """Once unpacked."""
    is_packed = packed.startswith(zstandard.FRAME_HEADER)
    return zstandard.frame_content_size(packed) if is_packed else len(packed)


def _dictionary(base: bytes) -> zstandard.ZstdCompressionDict:
    return zstandard.ZstdCompressionDict(base, zstandard.DICT_TYPE_RAWCONTENT)
