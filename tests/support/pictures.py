"""Made-up maps and scenes for testing and timing the renderer."""

from functools import cache
from random import Random

import numpy as np
import shapely

from maps import boards, render
from maps.atlas import Atlas, Group, pack
from maps.generators import cells
from maps.generators.naming import Namer
from rulesets.kernel.board import Board, Place
from rulesets.kernel.scene import Area, Badge, Line, MapScene
from rulesets.kernel.text import Empire

NAMES = ["Aurelia", "Björn", "Дмитрий", "Ελένη", "Kestrel Combine", "Łukasz", "Nguyễn", "Oberon"]
KEY = {"capital": "capital", "teleporter": "teleporter", "beacon": "beacon", "orbit": "orbit"}


def roster(seats):
    names = [NAMES[n] if n < len(NAMES) else f"House {n + 1}" for n in range(seats)]
    tags = [name[:3].upper() if name in NAMES else f"H{name[6:]}" for name in names]
    return {n + 1: Empire(names[n], tags[n], n) for n in range(seats)}


def planets(count, regions=11, seed=1):
    return boards.build(boards.BoardPlan("planets", {"planets": count, "regions": regions}), seed)


@cache
def baked_planets(count, regions=11):
    return render.bake(planets(count, regions))


def continent(lands, seas=0, seed=1):
    """One land mass; with `seas`, in a world of sea zones that wraps."""
    rng, size = cells.stream(seed), (8192, 4800)
    angles = np.linspace(0, 2 * np.pi, 17)
    reach = np.resize(rng.uniform(0.72, 0.98, 16), 17)[:, None] * (0.8 if seas else 1)
    capes = (np.column_stack([np.cos(angles), np.sin(angles)]) * reach + 1) * size / 2
    land = shapely.Polygon(cells.roughen(capes[None], rng, 5, 0.16)[0]).buffer(0)
    zones = _cut(shapely.box(0, 0, *size), seas, rng) if seas else []
    shapes = _cut(land, lands, rng) + [z for z in zones if (z - land).area > z.area / 5]
    touching = cells.neighbours(len(shapes), list(cells.borders(shapes)))
    namer = Namer(seed)
    places = {
        str(n): Place(
            str(n),
            (namer.name() if n < 200 else f"Shire {n}") + " Sea" * (n >= lands),
            tuple(map(str, others)),
            "land" if n < lands else "sea",
        )
        for n, others in enumerate(touching)
    }
    packed = {str(n): pack(shape) for n, shape in enumerate(shapes)}
    groups = {} if seas else {"Sea of Storms": Group((700, 300))}
    return Atlas(Board(places), size, packed, groups, wraps=bool(seas))


def _cut(area, count, rng):
    while True:
        sites = cells.scatter(area, count, rng, rounds=4)
        if carved := cells.carve(area, sites, rng, 0.2 * (area.area / count) ** 0.5):
            return carved


def campaign(board, seats, seed=1, share=0.7, badged=0.2):
    """Empires grown from scattered capitals, with some of everything that a scene can hold."""
    random = Random(seed)
    lands = [place.id for place in board.places.values() if place.kind == "land"]
    capitals = {lands[(2 * n + 1) * len(lands) // (2 * seats + 1)]: n + 1 for n in range(seats)}
    owners, frontier, lines = dict(capitals), list(capitals), []
    while frontier and len(owners) < share * len(lands):
        here = frontier.pop(random.randrange(len(frontier)))
        for there in board[here].neighbours:
            if there not in owners and board[there].kind == "land":
                owners[there] = owners[here]
                frontier.append(there)
                lines.append(Line(here, there, "attack", owners[here]))
    lines = lines[-4:]
    areas = {}
    for place in board.places:
        badges = [Badge("capital")] * (place in capitals)
        while random.random() < badged and len(badges) < 6:
            text = random.choice(["", str(random.randint(1, 24))])
            badges.append(Badge(random.choice(list(KEY)[1:]), text, random.randint(1, seats)))
        hatch = random.randint(1, seats) if place in owners and random.random() < 0.04 else None
        changed = any(line.end == place for line in lines)
        areas[place] = Area(owners.get(place), hatch, tuple(badges), changed=changed)
    lines.append(Line(next(iter(capitals)), lands[-1], "plan", 1))
    legend = [(seat, str(list(owners.values()).count(seat))) for seat in range(1, seats + 1)]
    groups = {
        board[place].group: (Badge("orbit", "2", seat), Badge("alert"))[: 1 + seat % 2]
        for place, seat in capitals.items()
    }
    return MapScene(f"Day {seed}", areas, legend, tuple(lines), groups, KEY)
