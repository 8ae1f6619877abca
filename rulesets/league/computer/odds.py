"""A quick estimate of who wins under Clash, for menus and the computer player."""

from rulesets.league.model.options import LeagueOptions


def might(points: float, power: float, cover: int = 0) -> float:
    """Hit points count twice, since they both deal damage and absorb it. `cover` is a fort's."""
    return points**2 * power * 100 / (100 - cover)


def chance(ours: float, theirs: float) -> float:
    """That one might beats another. It is within a few points of simulated fights."""
    return ours**2 / (ours**2 + theirs**2) if ours else 0


def against_levies(options: LeagueOptions, points: float, power: float) -> float:
    levies = options.neutral_size - options.neutral_size % options.filler
    return chance(might(points, power), might(levies, options.levy_power))


def roughly(chance: float) -> int:
    """In percent, and no more exactly than the estimate deserves."""
    return 5 * round(20 * chance)
