"""Lists of figures: reading them, writing them, and what makes one legal."""

import re
from collections import Counter
from itertools import groupby
from typing import get_args

from rulesets.kernel.names import Choice, find, fold, lookup
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean
from rulesets.kernel.wording import Phrase, say
from rulesets.league.model.figures import POINTS, Figure
from rulesets.league.model.state import Army, Call, Grade
from rulesets.league.model.world import World
from rulesets.shared import counts

_GRADED = re.compile(r"(plain|elite|(?=\d)) ?(\d{1,5})?", re.IGNORECASE | re.ASCII)
_COUNTED = re.compile(
    r"(?P<before>\d{1,4}) ?(?:[x×] | )(?P<first>.+)|(?P<last>.+) [x×] ?(?P<after>\d{1,4})", re.ASCII
)
_FREE = re.compile(
    r"(?:(?:plain|elite)(?: (?=\d)|$))?"
    r"(?:(?P<points>\d[,.]\d{3}|\d{3,5}|\d\d(?=$| p))\b(?: ?(?:points|pts)\b)?[ ,:;-]*)?"
    r"(?P<note>.*)",
    re.IGNORECASE | re.ASCII,
)
_LONGEST_NOTE = 300
_MAX_COMMAS_IN_A_NAME = 3
_MAX_COUNT = 9999
_EXAMPLE = "Name at least one figure, as in: 2 Levy, Vow Warden."


def total(world: World, army: Army) -> int:
    """Card points."""
    return sum(world.figures[name].cost for name in army)


def price(world: World, army: Army, *, at_capital: bool = False) -> int:
    """Empire points."""
    return sum(world.figures[name].price(at_capital=at_capital) for name in army)


def strength(world: World, army: Army) -> int:
    return sum(world.figures[name].cost * world.figures[name].power for name in army)


def mean_power(world: World, army: Army) -> float:
    return strength(world, army) / max(1, total(world, army))


def listed(army: Army, most: int = 12) -> Phrase:
    if army[:1] == (POINTS.name,):
        return say("league.free_list", points=len(army) * POINTS.cost)
    runs = [{"figure": name, "n": len(list(run))} for name, run in groupby(army)]
    return say("league.army", runs=runs, most=most)


def spell(army: Army, most: int = 12) -> str:
    return str(listed(army, most))


def is_grade(typed: str) -> bool:
    return bool(_GRADED.fullmatch(typed))


def saved_name(world: World, seat: int, typed: str) -> str | None:
    return next((n for n in world.state.councils[seat].armies if fold(n) == fold(typed)), None)


def read_call(world: World, seat: int, typed: str | None, usual: int) -> Call:
    """A grade with or without its size, a saved army, or figures. `usual` is the size if none."""
    text = clean(typed or "") or "plain"
    if world.options.free_lists:
        return _free_call(text, usual)
    if graded := _GRADED.fullmatch(text):
        grade: Grade = "elite" if graded[1].lower() == "elite" else "plain"
        return Call(int(graded[2] or usual), grade)
    saved = saved_name(world, seat, text)
    if (
        not saved
        and not re.search("[,;]| and ", text)
        and not _entry(text, _known(world), sure=False)
    ):
        # One word may as well be a misspelt grade or army as a figure.
        able = (figure.name for figure in world.unlocked(seat))
        names = (*get_args(Grade), *sorted(world.state.councils[seat].armies), *able)
        find(text, [Choice(name, name) for name in names], "warband or figure")
    army = world.state.councils[seat].armies[saved] if saved else read(world, text)
    return Call(world.options.size_of(total(world, army)), figures=army)


def _free_call(text: str, usual: int) -> Call:
    """Points, a note, or both. A small number is the start of the note, as in `3 knights`."""
    found = _FREE.fullmatch(text)
    assert found is not None
    points = int(re.sub("[,.]", "", found["points"])) if found["points"] else usual
    if len(found["note"]) > _LONGEST_NOTE:
        raise Refusal(f"A note on a list has {_LONGEST_NOTE} characters at most.")
    return Call(points, note=found["note"])


def _known(world: World) -> list[Choice]:
    return [Choice(name, name) for name in world.figures]


def require_figures(world: World) -> None:
    if world.options.free_lists:
        raise Refusal("This game has free lists, so an army is only its points and a note.")


def read(world: World, typed: str) -> Army:
    require_figures(world)
    known = _known(world)
    listed = (part.strip() for part in re.split("[,;]", clean(typed)))
    parts = [half for part in listed if part for half in _halves(part, known)]
    army: list[str] = []
    while parts:
        spans = range(min(len(parts), _MAX_COMMAS_IN_A_NAME + 1), 0, -1)
        entries = ((n, _entry(", ".join(parts[:n]), known, sure=n == 1)) for n in spans)
        span, entry = next((n, entry) for n, entry in entries if entry is not None)
        for figure, number in counts.read(entry, _MAX_COUNT, _EXAMPLE):
            army += [figure.label] * number
        del parts[:span]
    check_list(world, tuple(army))
    return tuple(army)


def _halves(part: str, known: list[Choice]) -> list[str]:
    """`A and B` is two figures, as `spell` writes them, unless it is the name of one."""
    halves = part.split(" and ", 1)
    if not _entry(part, known, sure=False) and all(_entry(h, known, sure=False) for h in halves):
        return halves
    return [part]


def _entry(text: str, known: list[Choice], *, sure: bool) -> list[counts.Word] | None:
    """`Levy`, `3 Levy` or `Levy x3`. If `sure`, an unknown name is refused."""
    if whole := lookup(text, known):
        return [whole]
    count, name = "1", text
    if parts := _COUNTED.fullmatch(text):
        count, name = parts["before"] or parts["after"], parts["first"] or parts["last"]
    found = counts.named(name, known)
    return [count, found or find(name, known, "figure")] if found or sure else None


def check_list(world: World, army: Army) -> None:
    """What holds for a list whoever fields it, and wherever."""
    if not army:
        raise Refusal(_EXAMPLE)
    if (points := total(world, army)) > (most := world.options.battle_sizes[-1]):
        raise Refusal(f"A warband has {most} card points at most, not {points}.")
    for name, copies in Counter(army).items():
        if copies > 1 and world.figures[name].one_only:
            raise Refusal(f"{name} is {world.figures[name].rarity}, so you may have only one.")


def check_fielded(world: World, seat: int, army: Army, size: int, cap: int) -> None:
    """`size` is the battle's, and `cap` is how much of it this side may bring."""
    if (points := total(world, army)) > cap:
        raise Refusal(say("league.over_cap", points=points, cap=cap))
    unlocked, largest = set(world.unlocked(seat)), world.options.largest_figure(size)
    for figure in (world.figures[name] for name in dict.fromkeys(army)):
        if figure not in unlocked:
            raise Refusal(say("league.locked", figure=figure.name, needs=needs(world, figure)))
        if figure.cost > largest:
            raise Refusal(
                say(
                    "league.too_large",
                    figure=figure.name,
                    cost=figure.cost,
                    size=size,
                    most=largest,
                )
            )


def needs(world: World, figure: Figure) -> Phrase:
    if figure.rarity == "unique":
        return say("league.needs_home", place=world.name(world.state.homes[figure.name]))
    keys = figure.keys if world.options.unlock == "pair" else figure.keywords
    return say("league.needs_key", marks=[str(key) for key in keys])
