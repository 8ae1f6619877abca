"""What mattered most since the last dispatch, and what may yet decide the game."""

from collections.abc import Iterator, Sequence

from rulesets.kernel.engine.game import Game
from rulesets.kernel.events import Event
from rulesets.kernel.prompts import Summary, leaders
from rulesets.kernel.text import count, empire, listing
from rulesets.kernel.wording import Phrase


def headline(now: Summary, before: Summary | None, events: Sequence[Event]) -> str:
    """The weightiest kind of event that the game names, or else what the standings show."""
    told = [phrase for event in events for phrase in _phrases(event.phrase)]
    for kind in now.headlines:
        if found := [phrase for phrase in told if phrase.kind == kind]:
            return str(max(found, key=now.weigh)).partition("\n")[0]
    return _race(now, before) if before and any(row.score for row in before.standings) else ""


def gains(now: Summary, before: Summary | None) -> dict[int, int]:
    """Of the seats whose score has changed."""
    earlier = {row.seat: row.score for row in before.standings} if before else {}
    changes = {row.seat: row.score - earlier.get(row.seat, row.score) for row in now.standings}
    return {seat: change for seat, change in changes.items() if change}


def near_wins(game: Game, now: Summary) -> list[str]:
    """Wins that are one turn away."""
    if game.ledger.result:
        return []
    lines = list(now.near_wins)
    if now.day == game.table.options.length:
        ahead = leaders(now.standings)
        wins = "wins" if len(ahead) == 1 else "share the win"
        lines.append(f"This is the last day. As things stand, {_named(ahead)} {wins}.")
    return [f"🏁 {line}" for line in lines]


def _race(now: Summary, before: Summary) -> str:
    ahead, gained = leaders(now.standings), gains(now, before)
    if len(ahead) == 1 and ahead != leaders(before.standings):
        return f"{_named(ahead)} takes the lead."
    if (most := max(gained.values(), default=0)) > 0:
        best = [seat for seat, gain in gained.items() if gain == most]
        if len(best) == len(now.standings):
            return f"Everybody gains {count(most, *now.counts)}."
        verb, each = ("gains", "") if len(best) == 1 else ("gain", " each")
        than_others = " most:" * any(0 < gain < most for gain in gained.values())
        return f"{_named(best)} {verb}{than_others} {count(most, *now.counts)}{each}."
    if len(ahead) == len(now.standings) > 2:
        return "Everybody is level."
    return f"{_named(ahead)} keeps the lead." if len(ahead) == 1 else f"{_named(ahead)} are level."


def _named(seats: Sequence[int]) -> str:
    return listing(map(empire, seats), most=3)


def _phrases(part: object) -> Iterator[Phrase]:
    """A phrase, and all that are among its facts."""
    match part:
        case Phrase():
            yield part
            yield from _phrases(list(part.facts.values()))
        case dict() if "kind" in part:
            yield from _phrases(Phrase(part["kind"], part.get("facts", {})))
        case list():
            for inner in part:
                yield from _phrases(inner)
