"""Who is winning: most regions, then most capitals."""

from rulesets.kernel.prompts import Summary, day_title, ranked
from rulesets.kernel.text import count, empire
from rulesets.planets.model.galaxy import Galaxy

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
    """Two are left, and dubs would take all that one of them has."""
    if len(living := galaxy.living()) != 2:
        return ()
    return tuple(
        f"{empire(seat)} wins by taking the last {count(len(land), 'region')} of {empire(other)}."
        for seat, other in (living, living[::-1])
        if len(land := galaxy.land(other)) <= galaxy.options.dubs
        and any(galaxy.owner(near) == seat for place in land for near in galaxy.neighbours(place))
    )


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
