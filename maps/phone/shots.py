"""One picture for the panel: framed, numbered, and with the viewer's orders drawn."""

from collections import Counter
from collections.abc import Sequence
from math import dist
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from PIL import Image

from maps.drawing import describing, png
from maps.drawing.canvas import Picture
from maps.phone.camera import Camera, Extent, Window
from maps.phone.easel import Easel
from maps.phone.ground import Ground, Site
from rulesets.kernel.scene import Badge, Line
from rulesets.kernel.text import Roster, listing, plain

_MAX_WRITTEN = 90
"""With more places than this in the picture, only those that matter are written on."""
_MAX_BADGES = 4
_MAX_ADORNED = 12


class Mark(Struct, frozen=True):
    """A number from a menu, on one place or in the middle of several."""

    text: str
    places: tuple[str, ...]
    outlined: bool = False
    picked: bool = False


class Focus(Struct, frozen=True):
    """What a picture is about. With no marks and no `lit` places, that is the seat's land."""

    seat: int | None = None
    marks: tuple[Mark, ...] = ()
    lit: tuple[str, ...] = ()
    """Places that stand out with no number, such as those already chosen."""
    reach: tuple[str, ...] = ()
    """Places to frame along with the seat's land and its neighbours."""
    routes: tuple[tuple[str, str], ...] = ()
    """Orders to draw. One with no start comes from the seat's nearest place."""
    tickets: tuple[tuple[str, str], ...] = ()
    """Places, each with an order's price and odds. With no place, that of the first arrow."""
    camera: Camera | None = None
    around: str | None = None
    """A place to show from as close as can be, with all that stands there."""


class Shot(NamedTuple):
    picture: Picture
    camera: Camera
    extent: Extent


class Painting(NamedTuple):
    image: Image.Image
    camera: Camera
    easel: Easel
    plans: list[Line]


def shoot(ground: Ground, title: str, roster: Roster, focus: Focus) -> Shot:
    painting = paint(ground, roster, focus)
    alt = _alt(ground, plain(title, roster), roster, focus, painting.plans)
    return Shot(Picture(encode(painting, ground), alt), painting.camera, ground.extent)


def encode(painting: Painting, ground: Ground) -> bytes:
    return png.encode(np.asarray(painting.image), ground.palette, ground.is_artwork)


def paint(ground: Ground, roster: Roster, focus: Focus) -> Painting:
    land = ground.held_by(focus.seat) if focus.seat else []
    plans = _plans(ground, focus, land)
    land = land or _staked(ground, focus.seat)
    marked = [place for mark in focus.marks for place in mark.places]
    lit = dict.fromkeys(place for place in (*marked, *focus.lit) if place in ground.spots)
    if lit and not marked:
        for line in plans:  # An order may go on from the place that was chosen.
            lit |= {line.end: None} if line.start in lit and line.start not in land else {}
        lit |= dict.fromkeys(line.start for line in plans if line.end in lit)
    framed = list(lit) or _homeland(ground, land, focus, plans)
    extent = ground.extent
    points = [ground.spots[place] for place in framed]
    camera = extent.held(focus.camera) if focus.camera else extent.framing(points)
    if focus.around in ground.spots and not focus.camera:
        camera = _closest(ground, str(focus.around))
    window = Window.of(camera, extent)
    easel = Easel(ground, window, ground.paint(window, lit), roster)
    for mark in focus.marks:
        if mark.outlined:
            easel.outline(mark.places)
    for mark in focus.marks:
        easel.number(mark.text, mark.places, picked=mark.picked)
    past = [] if lit else [line for line in ground.lines if line.kind == "attack"]
    ways = [line for line in ground.lines if line.kind in ("road", "lane")]
    for line in (*ways, *past, *plans):
        easel.line(line)
    shown = [place for place in ground.spots if window.shows(easel.pixel(place))]
    areas = any(mark.outlined for mark in focus.marks)
    first = dict.fromkeys(() if areas else lit or (*(line.end for line in plans), *land))
    if focus.around in shown:
        first = dict.fromkeys((str(focus.around), *ground.beside(str(focus.around))))
    seats = _write(easel, ground, shown, first, focus.around, chosen=bool(lit))
    home = next(iter([*(line.end for line in plans), *lit, *land]), "")
    for place, text in focus.tickets:
        easel.ticket(place if place in ground.spots else home, text)
    seats.sort(key=lambda seat: seat != focus.seat)
    return Painting(easel.finish(seats), camera, easel, plans)


def _staked(ground: Ground, seat: int | None) -> list[str]:
    """For a seat with no land: where its colour is shown, as on a capital that it has asked for."""
    places = ground.spots if seat else ()
    return [p for p in places if any(badge.seat == seat for badge in ground.site(p).badges)]


def _closest(ground: Ground, place: str) -> Camera:
    """Far enough out for most of its neighbours, though not for one across an ocean."""
    here, extent = ground.spots[place], ground.extent
    steps = sorted(dist(here, ground.spots[p]) for p in ground.beside(place) if p in ground.spots)
    return extent.held(Camera(*here, round(3.4 * steps[len(steps) // 3]) if steps else 0))


def _homeland(ground: Ground, land: list[str], focus: Focus, plans: list[Line]) -> list[str]:
    near = {other for place in land for other in ground.beside(place)}
    ashore = [place for place in near if not ground.site(place).at_sea]
    wanted = (*land, *ashore, *focus.reach, *(line.end for line in plans))
    return [place for place in wanted if place in ground.spots]


def _plans(ground: Ground, focus: Focus, land: Sequence[str]) -> list[Line]:
    """The scene's own, and one for each route that it does not draw."""
    lines = [line for line in ground.lines if line.kind == "plan"]
    drawn, own = {line.end for line in lines}, set(land)
    lines += [Line(*route, "plan") for route in focus.routes if route[1] not in drawn]
    plans = []
    for line in dict.fromkeys(lines):
        if line.start in ground.spots and line.end in ground.spots:
            plans.append(line)
        elif land and line.end in ground.spots and line.end not in own:
            starts = sorted(own.intersection(ground.beside(line.end))) or land
            _, start = min((dist(ground.spots[p], ground.spots[line.end]), p) for p in starts)
            plans.append(Line(start, line.end, "plan"))
    return plans


def _write(
    easel: Easel,
    ground: Ground,
    shown: list[str],
    first: dict[str, None],
    around: str | None,
    *,
    chosen: bool,
) -> list[int]:
    """Most needed first, for as long as there is room. Answers whose land is shown."""
    found = {place: ground.site(place) for place in shown}
    capitals = {p for p, site in found.items() if any(b.icon == "capital" for b in site.badges)}
    sites = {p: found[p] for p in sorted(found, key=lambda p: (p not in first, p not in capitals))}
    leading = [place for place in sites if place in first][:_MAX_WRITTEN]
    rest = [p for p in sites if p not in first] if len(sites) <= _MAX_WRITTEN else []
    forces = _badges(sites, first, chosen=chosen)
    if around in sites:
        easel.name(around, sites[around], insist=True)
        for badge in sites[around].badges:
            easel.badge(around, badge, insist=True)
        forces[around] = ()
    tagged: dict[int, bool] = {}
    for place in sorted(sites, key=lambda place: (place in first, bool(forces[place]))):
        if (owner := sites[place].owner) and not tagged.get(owner):
            tagged[owner] = easel.tag(place, owner)
    for places in (leading, rest):
        for place in places:
            site = sites[place]
            worth = len(sites) <= _MAX_ADORNED * 2 or bool(forces[place]) or not chosen
            wanted = (chosen and place in first) or (site.always_named and worth)
            if wanted and place not in easel.named:
                easel.name(place, site, insist=place in first or bool(forces[place]))
            # A figure on a place with no name would be a riddle.
            if wanted and place not in easel.named and place not in first:
                forces[place] = ()
            elif forces[place] and (forces[place][0].text or place in capitals):
                badge, *others = forces[place]
                easel.badge(place, badge, insist=place in first or place in capitals)
                forces[place] = tuple(others)
        for place in places:
            all(easel.badge(place, badge) for badge in forces[place][: _MAX_BADGES + 2])
    for place in leading if around else ():
        easel.note(place, sites[place])
    return list(tagged)


def _badges(
    sites: dict[str, Site], first: dict[str, None], *, chosen: bool
) -> dict[str, tuple[Badge, ...]]:
    most = _MAX_BADGES if len(sites) > _MAX_ADORNED * 2 else _MAX_BADGES + 2
    forces = {
        place: site.brief if site.brief and len(site.badges) > most else site.badges
        for place, site in sites.items()
    }
    if chosen:  # Bare icons look like the numbers, and most of them are beside the point.
        adorned = first if len(first) <= _MAX_ADORNED else {}
        forces = {p: tuple(b for b in own if b.text or p in adorned) for p, own in forces.items()}
    elif len(sites) > _MAX_ADORNED * 2:  # From afar, an icon that is everywhere only hides names.
        uses = Counter(b.icon for p, own in forces.items() if sites[p].always_named for b in own)
        common = {icon for icon, times in uses.items() if times > len(sites) // 8}
        forces = {
            place: tuple(b for b in own if b.text or b.seat or b.icon not in common)
            for place, own in forces.items()
        }
    return forces


def _alt(ground: Ground, title: str, roster: Roster, focus: Focus, plans: list[Line]) -> str:
    def held(place: str) -> str:
        site = ground.site(place)
        return f"{site.name} ({roster[site.owner].name})" if site.owner else site.name

    sentences = [f"Map: {title}."]
    sentences += [f"{m.text}: {listing(map(held, m.places), most=3)}." for m in focus.marks]
    if routes := [f"{ground.site(line.start).name} to {held(line.end)}" for line in plans]:
        sentences.append(f"Planned: {listing(routes, most=8)}.")
    sentences += [f"{text}." for _, text in focus.tickets]
    if focus.seat and (land := ground.held_by(focus.seat)):
        sentences.append(f"You hold {listing(ground.site(place).name for place in land)}.")
    return describing.within_limit(sentences)
