"""What one file says about a map, in its own units. Every format is read into this."""

from collections.abc import Iterable

from msgspec import Struct
from shapely.geometry.base import BaseGeometry

from maps.atlas import Artwork
from maps.importers import limits
from maps.importers.files import File
from maps.importers.imported_map import NOWHERE, Region, Source, Style, tidy_name
from rulesets.kernel import names
from rulesets.kernel.names import Choice
from rulesets.kernel.text import listing

Link = tuple[int, int]
"""Two indexes into a survey's regions, the lower first."""


class Hints(Struct, frozen=True):
    """What the game master knows about a picture."""

    dots: tuple[str, bytes] | None = None
    """The name and content of a copy with a dot in each territory."""
    water: list[str] | None = None
    """The colours of water, as `#rrggbb`."""
    expect: int = 0


class Survey(Struct):
    """x runs east and y south. A region may lack a name, but not a shape."""

    regions: list[Region]
    borders: set[Link] | None = None
    """None if the file lists none, and the shapes must tell."""
    name: str = ""
    wraps: bool | None = None
    """None if the file does not say, and the borders must tell."""
    wilds: BaseGeometry = NOWHERE
    notes: list[str] = []
    size: tuple[int, int] | None = None
    """Given when the shapes are to be kept exactly where they are."""
    crossings: set[Link] | None = None
    spares: list[Region] = []
    artwork: Artwork | None = None
    style: Style = "flat"
    source: Source | None = None
    expected: int = 0
    """The number of territories that the reader was told of, and has answered for."""
    sources: list[File] = []
    """The files that were used."""
    link_notes: dict[str, set[Link]] = {}
    """Things to say of some pairs of regions, once they have names."""

    def note(self, what: str, examples: Iterable[str]) -> None:
        """Say something of some places, if there are any."""
        if found := [tidy_name(example) for example in examples]:
            self.notes.append(f"{what}: {listing(found, most=4)}.")

    def lacks(self, file: str, upshot: str = "the shapes are made up") -> None:
        self.notes.append(f"Without {file}, {upshot}. If you have it, import the two together.")

    def set_aside(self, numbers: set[int]) -> None:
        """Take these regions out of play."""
        kept = {old: new for new, old in enumerate(sorted({*range(len(self.regions))} - numbers))}
        self.spares += [self.regions[number] for number in sorted(numbers)]
        self.regions = [self.regions[number] for number in kept]
        if self.borders is not None:
            self.borders = {(kept[a], kept[b]) for a, b in self.borders if a in kept and b in kept}

    def declare(self, claims: Iterable[Link]) -> None:
        """Take the borders from each region's own list of neighbours."""
        claimed = {(one, other) for one, other in claims if one != other}
        self.borders = {link(*claim) for claim in claimed}
        limits.check_borders(len(self.borders))
        self.note(
            "One-way borders, made two-way",
            (
                f"{self.regions[one].name} to {self.regions[other].name}"
                for one, other in sorted(claimed)
                if (other, one) not in claimed
            ),
        )


def link(one: int, other: int) -> Link:
    return (one, other) if one < other else (other, one)


def choose_layer(layers: list[str], wanted: str, notes: list[str]) -> int:
    """Which of a file's several maps to read: the one asked for, or else the first."""
    choices = [Choice(number, tidy_name(layer)) for number, layer in enumerate(layers)]
    if wanted:
        return int(names.find(wanted, choices, "layer").value)
    if others := listing((choice.label for choice in choices[1:]), "or", most=6):
        notes.append(f"Read {choices[0].label}. For {others}, import again with that as the layer.")
    return 0
