"""The files that were sent, unzipped, and read as text, JSON or pictures."""

import gzip
import json
import lzma
import re
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from io import BytesIO, StringIO
from pathlib import PurePosixPath
from typing import IO, Any, TypeVar
from xml.etree.ElementTree import Element, ParseError

import msgspec
import numpy as np
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse
from PIL import Image, ImageOps

from maps.importers import limits
from rulesets.kernel.files.decoding import text_of
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean

T = TypeVar("T")
_HEAD = 2**16
_PICTURE = re.compile(rb"\x89PNG|GIF8[79]a|\xff\xd8\xff|RIFF....WEBP|BM.{12}[\x0c-\x7c]\0\0", re.S)
_FORMATS = ("PNG", "BMP", "GIF", "JPEG", "WEBP")
_STRINGS = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.S)
_JSON = re.compile(
    r"""(?:\s*(?://|```)[^\n]*\n)*+  # Copied from a page or a chat,
    \s*(?:(?:export\s+)?(?:var|let|const)\s+\w+\s*=\s*)?  # or kept as a script for a web map.
    (?=[\[\s\x1e]*\{(?!\\)|\[\[)""",
    re.X,
)
_PLAIN_ENTITY = re.compile(r'<!ENTITY\s+[\w.-]+\s+"[^"&%<]{0,400}"\s*>')
_CUT_SHORT = (3, 5, 6)
"""The XML parser's codes for a document that ends too soon."""
_BROKEN = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError)


class File:
    """Read only when it is wanted: a TripleA zip holds thousands of pictures that are not."""

    def __init__(self, path: str, opener: Callable[[], IO[bytes] | gzip.GzipFile]) -> None:
        self.path, self._open = PurePosixPath(path.replace("\\", "/")), opener
        self.name = clean(self.path.name)[:80] or "The file"

    def __str__(self) -> str:
        return self.name

    @cached_property
    def head(self) -> bytes:
        return self._read(_HEAD)

    @cached_property
    def is_picture(self) -> bool:
        return bool(_PICTURE.match(self._read(32)))

    @cached_property
    def opening(self) -> str:
        """The first part as text, to recognise it by."""
        whole = None if self.is_picture else text_of(self._read(limits.UPLOAD))
        return (whole or "")[:_HEAD].lstrip()

    @property
    def is_json(self) -> bool:
        return bool(_JSON.match(self.opening))

    @cached_property
    def is_workbook(self) -> bool:
        if not self._read(4).startswith(b"PK\3\4"):
            return False
        return any(str(member.path) == "xl/workbook.xml" for member, _ in _members(self))

    @property
    def may_be_table(self) -> bool:
        if self.is_picture or self.is_workbook:
            return self.is_workbook
        return bool(self.opening) and self.opening[0] not in "<[{" and not self.is_json

    def data(self) -> bytes:
        data = self._read(limits.UPLOAD + 1)
        if len(data) > limits.UPLOAD:
            most = limits.UPLOAD // limits.MEGABYTE
            raise Refusal(f"{self} unpacks to more than the limit of {most} MB.")
        return data

    def text(self) -> str:
        if (text := text_of(self.data())) is None:
            raise Refusal(f"{self} is not text that can be read. Save it as UTF-8.")
        return text.replace("\ufeff", "").rstrip("\0\x1a")

    def lines(self) -> Iterator[tuple[int, str]]:
        """Those that are not blank, with their numbers."""
        for number, line in enumerate(re.split(r"\r*\n|\r", self.text()), 1):
            if line := line.strip():
                yield number, line

    def json(self) -> Any:
        """Several documents, one after another, are read as a list."""
        text = self.text().replace("\x1e", " ").rstrip(" \t\r\n;`")
        at = start.end() if (start := _JSON.match(text)) else 0
        is_open = self._depth_at_end(text[at:]) > 0
        documents, decoder = [], json.JSONDecoder(strict=False)
        try:
            while start := re.compile(r"\S").search(text, at):
                document, at = decoder.raw_decode(text, start.start())
                documents.append(document)
        except json.JSONDecodeError as error:
            if is_open and (len(text) - error.pos < 7 or error.msg.startswith("Unterminated")):
                raise Refusal(f"{self} is cut short: its JSON stops part-way.") from None
            where = f"line {error.lineno}, column {error.colno}"
            raise Refusal(f"{self} is not valid JSON at {where}: {error.msg.lower()}.") from None
        except ValueError:
            raise Refusal(f"{self} holds a number that is too long to read.") from None
        return documents[0] if len(documents) == 1 else documents

    def xml(self, plain_entities: bool = False) -> Element:
        """With `plain_entities`, those that stand for a short text are allowed, and no others."""
        # The text is decoded already, and many files name an encoding that they are not in.
        text = re.sub(r"^\s*<\?xml[^>]*>", "", self.text())
        is_allowed = plain_entities and text.count("<!ENTITY") == len(_PLAIN_ENTITY.findall(text))
        depth, root = 0, Element("")
        try:
            events = iterparse(StringIO(text), ("start", "end"), forbid_entities=not is_allowed)
            for event, root in events:  # noqa: B007
                depth += 1 if event == "start" else -1
                if depth > limits.NESTING:
                    raise Refusal(
                        f"{self} is nested more than {limits.NESTING} deep, which no map is."
                    )
        except DefusedXmlException:
            raise Refusal(
                f"{self} declares XML entities, which are not read. Remove them."
            ) from None
        except ParseError as error:
            fault = "cut short" if error.code in _CUT_SHORT else "not valid XML"
            raise Refusal(f"{self} is {fault}: {error}.") from None
        return root

    def shaped(self, document: Any, shape: type[T], what: str) -> T:
        try:
            return msgspec.convert(document, shape, strict=False)
        except (msgspec.ValidationError, UnicodeError) as error:
            cause = clean(str(error).replace("`", ""))[:200]
            raise Refusal(f"{self} is not valid {what}. {cause}.") from None

    def picture(self) -> Image.Image:
        """In RGBA, the right way up."""
        too_large = f"{self} has more than {limits.PIXELS:,} pixels. Scale it down, and try again."
        try:
            with warnings.catch_warnings(action="ignore"):
                image = Image.open(BytesIO(self.data()), formats=_FORMATS)
                if image.width * image.height > limits.PIXELS:
                    raise Refusal(too_large)
                upright = ImageOps.exif_transpose(image)
                if upright.mode.startswith("I"):
                    upright = Image.fromarray((np.asarray(upright) >> 8).astype(np.uint8))
                return upright.convert("RGBA")
        except Image.DecompressionBombError:
            raise Refusal(too_large) from None
        except (*_BROKEN, SyntaxError):
            raise Refusal(f"The picture {self} is cut short or damaged.") from None

    def _read(self, size: int) -> bytes:
        try:
            with self._open() as opened:
                return opened.read(size)
        except NotImplementedError:
            raise Refusal(f"{self} is packed in an unusual way. Zip it again.") from None
        except RuntimeError:
            raise Refusal(f"{self} is locked with a password. Zip it without one.") from None
        except _BROKEN:
            raise Refusal(f"{self} cannot be unpacked: it is cut short or damaged.") from None

    def _depth_at_end(self, text: str) -> int:
        """How many brackets are left open. Too many at any point are refused."""
        bare = _STRINGS.sub(b"", text.encode(errors="replace"))
        others = bytes(set(range(256)) - set(b"[]{}"))
        steps = bare.translate(bytes.maketrans(b"[{]}", b"\1\1\xff\xff"), others)
        depths = np.frombuffer(b"\0" + steps, np.int8).cumsum(dtype=np.int32)
        if depths.max() > limits.NESTING:
            raise Refusal(f"{self} is nested more than {limits.NESTING} deep, which no map is.")
        return int(depths[-1])


def unpack(sent: Iterable[tuple[str, bytes]]) -> list[File]:
    """Names and contents as files, with each archive replaced by what it holds."""
    sent = list(sent)
    limits.check_upload(sum(len(data) for _, data in sent))
    files: list[File] = []
    waiting = [(File(name, partial(BytesIO, data)), 1) for name, data in sent]
    unpacked = entries = 0
    for file, depth in waiting:
        magic = file._read(4)
        if not magic.startswith((b"PK\3\4", b"PK\5\6", b"\x1f\x8b")) or file.is_workbook:
            files.append(file)
            continue
        if depth > limits.ZIP_NESTING:
            raise Refusal(f"{file} lies in more than {limits.ZIP_NESTING} zips. Unzip it first.")
        for member, size in _members(file) if magic.startswith(b"PK") else _gunzipped(file):
            unpacked, entries = unpacked + size, entries + 1
            waiting.append((member, depth + 1))
        if unpacked > limits.UNPACKED:
            most = limits.UNPACKED // limits.MEGABYTE
            raise Refusal(f"{file} unpacks to more than the limit of {most} MB.")
        if entries > limits.ZIP_ENTRIES:
            raise Refusal(f"{file} holds more than the limit of {limits.ZIP_ENTRIES:,} files.")
    return files


def _members(file: File) -> Iterator[tuple[File, int]]:
    try:
        archive = zipfile.ZipFile(BytesIO(file.data()))
    except (*_BROKEN, NotImplementedError):
        raise Refusal(f"The zip {file} is cut short or damaged.") from None
    for entry in archive.infolist():
        member = File(entry.filename, partial(archive.open, entry))
        hidden = any(p.startswith((".", "__MACOSX")) and p != ".." for p in member.path.parts)
        if entry.file_size and not hidden:
            yield member, entry.file_size


def _gunzipped(file: File) -> Iterator[tuple[File, int]]:
    data = File(file.name, partial(gzip.open, BytesIO(file.data()))).data()
    yield File(file.name.removesuffix(".gz"), partial(BytesIO, data)), len(data)
