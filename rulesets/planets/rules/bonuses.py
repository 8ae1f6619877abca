"""What is added to a region roll: for capitals, land held whole, a race, or by the game master."""

from rulesets.kernel.board import BONUS
from rulesets.kernel.names import fold
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean, empire
from rulesets.kernel.wording import Phrase, say
from rulesets.planets.model.actions import GrantBonus, RegionOrder
from rulesets.planets.model.galaxy import Ctx, Galaxy
from rulesets.planets.model.races import Race
from rulesets.planets.model.state import Bonus

MAX_GRANTED = 4


def capital_bonus(galaxy: Galaxy, seat: int) -> int:
    earned = galaxy.capitals_held(seat) * galaxy.options.capital_bonus
    return min(earned, galaxy.options.max_capital_bonus) if galaxy.has_capital(seat) else 0


def prizes(galaxy: Galaxy) -> dict[str, list[str]]:
    """The continents that give a bonus."""
    return galaxy.continents if galaxy.one_piece and galaxy.options.continents == "bonus" else {}


def conquered(galaxy: Galaxy, seat: int) -> list[str]:
    """The foreign planets that a seat holds whole, or the continents of a single world."""
    names = prizes(galaxy) if galaxy.one_piece else galaxy.footholds(seat) - {galaxy.home(seat)}
    return sorted(
        name for name in names if all(galaxy.owner(place) == seat for place in galaxy.areas[name])
    )


def for_holding(galaxy: Galaxy, area: str) -> int:
    if not galaxy.one_piece:
        return galaxy.options.planet_bonus
    places, trait = galaxy.continents[area], BONUS + fold(area)
    for place in places if galaxy.options.map_bonuses else ():
        if (written := galaxy.board[place].traits.get(trait, "")).isdecimal() and len(written) < 3:
            return int(written)
    return max(1, len(places) // galaxy.options.continent_size)


def race_of(galaxy: Galaxy, seat: int) -> Race | None:
    name = galaxy.state.realms[seat].race
    return next((race for race in galaxy.options.race_list if race.name == name), None)


def for_race(galaxy: Galaxy, seat: int, number: int, order: str) -> list[Bonus]:
    race = race_of(galaxy, seat)
    return [Bonus(race.name, race.regions, "race")] if race and race.helps(number, order) else []


def active(galaxy: Galaxy, seat: int) -> list[Bonus]:
    realm = galaxy.state.realms[seat]
    held = {area: for_holding(galaxy, area) for area in conquered(galaxy, seat)}
    planets = [Bonus(area, regions, "planet") for area, regions in held.items() if regions]
    banked = capital_bonus(galaxy, seat) if realm.banked else 0
    capital = [Bonus("capital bonus", banked, "capital")] if banked else []
    return [*realm.granted, *planets, *capital]


def spell(bonuses: list[Bonus]) -> Phrase | None:
    rows = [
        {"name": None if bonus.kind == "capital" else bonus.name, "regions": bonus.regions}
        for bonus in bonuses
    ]
    return say("planets.bonuses", bonuses=rows) if rows else None


def bank(galaxy: Galaxy) -> None:
    """A region roll spends the capital bonus, and a low one earns it again."""
    for seat, turn in galaxy.state.turns.items():
        if isinstance(turn.order, RegionOrder):
            earned = galaxy.get(turn.number).low(galaxy.options) and galaxy.has_capital(seat)
            galaxy.state.realms[seat].banked = earned


def grant(galaxy: Galaxy, action: GrantBonus, ctx: Ctx) -> None:
    realm, who, name = galaxy.state.realms[action.empire], empire(action.empire), clean(action.name)
    others = [bonus for bonus in realm.granted if fold(bonus.name) != fold(name)]
    if not name:
        raise Refusal("Give the bonus a name, such as Hive mind.")
    if not action.regions and others == realm.granted:
        has = f"It has {spell(others)}." if others else "It has been given none."
        raise Refusal(f"{who} has no bonus called “{name}”. {has}")
    if len(others) >= MAX_GRANTED:
        raise Refusal(f"{who} has {MAX_GRANTED} bonuses already. Set one to 0 regions first.")
    if action.regions:
        realm.granted = [*others, Bonus(name, action.regions, action.kind)]
        given = {"name": name, "sort": action.kind, "regions": action.regions}
        ctx.emit(say("planets.bonus_given", seat=action.empire, **given), "R15")
    else:
        realm.granted = others
        ctx.emit(say("planets.bonus_taken", seat=action.empire, name=name), "R15")
