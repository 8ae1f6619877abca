"""Who is winning: most regions, then most capitals."""

from collections import Counter
from math import inf

from rulesets.kernel.prompts import Summary, day_title, ranked
from rulesets.kernel.text import count, empire, listing
from rulesets.planets.model.galaxy import Galaxy
from rulesets.planets.rules import bonuses, reach

_HEADLINES = ("planets.out", "planets.capital_fell", "planets.conquered", "planets.pact_broken")


def summary(galaxy: Galaxy) -> Summary:
    state = galaxy.state
    rows = [_row(galaxy, seat) for seat in state.realms]
    out = [seat for seat, realm in state.realms.items() if realm.out]
    title = day_title(state.day, galaxy.options.length)
    return Summary(
        state.day, title, ranked(rows, out), ("region", "regions"), _HEADLINES, _near_wins(galaxy)
    )


def _near_wins(galaxy: Galaxy) -> tuple[str, ...]:
    """An empire whose luckiest roll would take all that the others have, if nobody blocked."""
    living, lines = galaxy.living(), []
    held = Counter(galaxy.state.owners.values())
    for seat in living if len(living) > 1 else ():
        rivals, best = [other for other in living if other != seat], _best_roll(galaxy, seat)
        left = sum(held[other] for other in rivals)
        if left <= best and (need := sum(_to_destroy(galaxy, seat, o) for o in rivals)) <= best:
            lines.append(
                f"{empire(seat)} wins by taking the last {count(left, 'region')} of "
                f"{listing(map(empire, rivals))}, which needs a roll worth {need} or more."
            )
    return tuple(lines)


def _best_roll(galaxy: Galaxy, seat: int) -> int:
    options, race = galaxy.options, bonuses.race_of(galaxy, seat)
    roll = max(*options.digits, options.dubs, options.trips, options.pali_regions, options.quads)
    added = [bonus.regions for bonus in bonuses.active(galaxy, seat)]
    return roll + sum(added) + (max(0, race.regions) if race else 0)


def _to_destroy(galaxy: Galaxy, seat: int, other: int) -> float:
    """The fewest points that could do it, overland or behind a fleet."""
    land, costs = galaxy.land(other), reach.costs(galaxy, seat, other)
    if all(place in costs for place in land):
        steps = [costs[place] for place in land] or [1]
        return max(*steps, min(steps) - 1 + len(land))
    return len(land) if galaxy.teleporter(seat) and len(galaxy.footholds(other)) == 1 else inf


def _row(galaxy: Galaxy, seat: int) -> tuple[int, tuple[int, int], str]:
    regions, capitals = len(galaxy.land(seat)), galaxy.capitals_held(seat)
    parts = [count(regions, "region")]
    if (planets := len(galaxy.footholds(seat))) > 1:
        parts[0] += f" on {planets} planets"
    if regions and not galaxy.has_capital(seat):
        parts.append("capital lost")
    elif capitals > 1:
        parts.append(f"{capitals} capitals")
    return seat, (regions, capitals), ", ".join(parts)
