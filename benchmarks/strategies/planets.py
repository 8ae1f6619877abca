"""One-idea players of Planets."""

from benchmarks.trials import Study
from rulesets.kernel.engine.game import Game
from rulesets.kernel.forms import Action
from rulesets.planets import RULESET
from rulesets.planets.model.actions import Attack, Build, Defend, Expand, Invade
from rulesets.planets.model.galaxy import Galaxy
from rulesets.planets.rules import building, fleets, reach


def only_expand(galaxy: Galaxy, seat: int) -> Action:
    """Take free land wherever there is any, and never attack."""
    if reach.has_room(galaxy, seat):
        return Expand()
    if not building.obstacle(galaxy, seat, Build("teleporter")):
        return Build("teleporter")
    for planet in fleets.destinations(galaxy, seat):
        if galaxy.owner(fleets.sites(galaxy, planet)[0]) is None:
            return Invade(planet)
    return Defend()


def turtle(galaxy: Galaxy, seat: int) -> Action:
    """Fill the home planet and keep it on high alert."""
    if reach.has_room(galaxy, seat):
        return Expand()
    return Defend() if reach.targets(galaxy, seat) else Build("orbit")


def rush(galaxy: Galaxy, seat: int) -> Action:
    """Make straight for the enemy's capital."""
    if targets := reach.targets(galaxy, seat):
        capital = galaxy.capital(targets[0])
        named = (capital,) if capital in reach.costs(galaxy, seat, targets[0]) else ()
        return Attack(targets[0], named, devote=True)
    if not building.obstacle(galaxy, seat, Build("teleporter")):
        return Build("teleporter")
    (rival,) = set(galaxy.living()) - {seat}
    if (planet := galaxy.home(rival)) in fleets.destinations(galaxy, seat):
        steps = galaxy.steps_from([galaxy.capital(rival)])
        site = min(fleets.sites(galaxy, planet), key=steps.__getitem__)
        return Invade(planet, site, escort=bool(fleets.defences(galaxy, seat, planet)))
    costs = reach.costs(galaxy, seat)
    near = [place for place in galaxy.steps_from([galaxy.capital(rival)]) if place in costs]
    return Expand(tuple(near[:1])) if near else only_expand(galaxy, seat)


def share_a_planet(game: Game) -> bool:
    galaxy = game.view(None)
    return any(len(galaxy.holders(planet)) > 1 for planet in galaxy.planets)


STUDY = Study(
    ruleset=RULESET,
    strategies={"rush": rush, "turtle": turtle, "expand": only_expand},
    owners=lambda game: game.state.owners,
    met=share_a_planet,
)
