"""What the `.map` files of Conquest and Domination share: sections, and a picture beside them."""

import re
from collections.abc import Iterable
from pathlib import PureWindowsPath

from maps.importers.files import File
from maps.importers.imported_map import Region
from rulesets.kernel.board import BONUS
from rulesets.kernel.names import fold

Lines = list[tuple[int, str]]
_HEADING = r"\[\s*(\w+)\s*\]"


def headings(file: File) -> set[str]:
    return set(re.findall(rf"(?:^|[\r\n])[ \t]*{_HEADING}", file.opening.lower()))


def split(file: File) -> dict[str, Lines]:
    """Numbered lines under each heading in small letters, and under "" before the first."""
    sections: dict[str, Lines] = {"": []}
    lines = sections[""]
    for number, line in file.lines():
        if heading := re.fullmatch(rf"{_HEADING}[\s,]*(;.*)?", line):
            lines = sections.setdefault(heading[1].lower(), [])
        elif not line.startswith((";", "//")):
            lines.append((number, line))
    return sections


def give_bonuses(regions: list[Region], continents: Iterable[tuple[str, str]]) -> None:
    """Each continent comes with its bonus as written. One that is no small number is left out."""
    bonuses = {fold(name): bonus.strip(" ,") for name, bonus in continents}
    for region in regions:
        if re.fullmatch("[0-9]{1,2}", bonus := bonuses.get(fold(region.group), "")):
            region.traits = region.traits | {BONUS + fold(region.group): bonus}


def pictures(files: list[File], named: str, beside: File) -> list[File]:
    """The few pictures that may be the one named, the likeliest first."""
    wanted = PureWindowsPath(named)

    def unlikeness(file: File) -> tuple[bool, ...]:
        stem = fold(file.path.stem)
        return (
            fold(file.name) != fold(wanted.name),
            stem != fold(wanted.stem),
            not stem.startswith(fold(beside.path.stem)),
        )

    return sorted((file for file in files if file.is_picture), key=unlikeness)[:3]
