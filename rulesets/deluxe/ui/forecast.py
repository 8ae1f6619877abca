"""Odds in words: for typed forces, and for a battle on the map."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping

from rulesets.deluxe.model.actions import Attack, Odds
from rulesets.deluxe.model.options import DeluxeOptions
from rulesets.deluxe.model.state import GARRISON, Battle, LossOrder, Piece
from rulesets.deluxe.model.units import AIRCRAFT, SHIPS, TROOPS, UNITS, WORKS, Kind, Tech, spell
from rulesets.deluxe.model.view import View
from rulesets.deluxe.model.war import War
from rulesets.deluxe.rules import battles, combat, orders
from rulesets.deluxe.rules.losses import USUAL
from rulesets.deluxe.rules.moving.routes import has_flak
from rulesets.deluxe.rules.moving.transports import landing_seas
from rulesets.deluxe.rules.odds import Chances, Matchup, chances, victors
from rulesets.deluxe.rules.shorthand import MAX_COUNT, read_numbers
from rulesets.kernel.board import named_places
from rulesets.kernel.names import Choice, lookup, search
from rulesets.kernel.prompts import Answer
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import bold, listing

_NEARLY = 1 - 1e-9
"""No battle is certain, though a sum of chances may round to it."""
_MAX_TIPPED = 12


def typed_matchup(
    rules: DeluxeOptions, attacker: Mapping[Kind, int], defender: Mapping[Kind, int]
) -> Matchup:
    """A battle of units without technologies, lost in the usual order."""
    return _imagined(
        rules, attacker, [Piece(kind, GARRISON) for kind in Counter(defender).elements()]
    )


def _imagined(
    rules: DeluxeOptions,
    attacker: Mapping[Kind, int],
    defenders: list[Piece],
    techs: tuple[Collection[Tech], Collection[Tech]] = ((), ()),
    losses: LossOrder = USUAL,
    ashore: bool = False,
) -> Matchup:
    if max(sum(attacker.values()), len(defenders)) > MAX_COUNT:
        raise Refusal(f"Odds are for {MAX_COUNT} units a side at most.")
    if attacker.keys() & set(WORKS):
        raise Refusal("AA guns and factories do not attack.")
    theirs = {piece.kind for piece in defenders}
    on_land = ashore or bool((theirs | attacker.keys()) & {*TROOPS, *WORKS})
    if on_land and theirs & set(SHIPS):
        raise Refusal("Land units and ships never fight each other. Work out the sea battle apart.")
    if on_land and attacker.keys() & {"submarine", "carrier"}:
        raise Refusal("Of the ships, only battleships can fire on land, in support of a landing.")
    shells = attacker.get("battleship", 0) if on_land else 0
    if shells and not attacker.keys() & set(TROOPS):
        raise Refusal("Battleships fire on land only in support of troops.")
    at_sea = not on_land and bool((theirs | attacker.keys()) & set(SHIPS))
    mine = [Piece(k, GARRISON) for k in Counter(attacker).elements() if at_sea or k not in SHIPS]
    fighters = [piece for piece in defenders if piece.kind not in WORKS]
    return Matchup(
        combat.form_line(rules, mine, techs[0], losses, attacking=True, at_sea=at_sea),
        combat.form_line(rules, fighters, techs[1], USUAL, attacking=False, at_sea=at_sea),
        at_sea,
        sides=rules.die_sides,
        flak=rules.aa_hits_on * ("aa" in theirs),
        shells=(rules.battleship_attack,) * shells,
    )


def matchup_at(
    war: War, battle: Battle, losses: LossOrder, troops: Iterable[Kind] | None = None
) -> Matchup:
    """A battle as it stands. The defender's casualty order is secret, so it is taken as usual.

    `troops` are those that land, if not all that are aboard.
    """
    place, at_sea, fresh = battle.place, war.is_sea(battle.place), not battle.rounds
    ships = [ship for sea in landing_seas(war, place) for ship in war.mine(sea)] if fresh else []
    landing = _bound_for(place, ships) if troops is None else troops
    attackers = war.attackers(place) + [Piece(kind, war.seat) for kind in landing]
    techs = war.position.techs(battle.defender)
    return Matchup(
        combat.form_line(
            war.rules, attackers, war.power.techs, losses, attacking=True, at_sea=at_sea
        ),
        combat.form_line(
            war.rules, war.enemies(place), techs, USUAL, attacking=False, at_sea=at_sea
        ),
        at_sea,
        sides=war.rules.die_sides,
        flak=war.rules.aa_hits_on * (fresh and has_flak(war, place)),
        shells=(war.rules.battleship_attack,) * len(battles.bombarding(war, place))
        if fresh
        else (),
        escape=at_sea and battles.bolt_hole(war, place, battle.defender) is not None,
    )


def percent(chance: float, digits: int = 0) -> str:
    """Never 0% or 100% for what can go either way."""
    least = 0.01 / 10**digits
    if 0 < chance < least / 2:
        return f"under {least:.{digits}%}"
    if 1 - least / 2 <= chance < 1:
        return f"over {1 - least:.{digits}%}"
    return f"{chance:.{digits}%}"


def headline(matchup: Matchup, odds: Chances, digits: int = 0) -> str:
    chance, aim = odds.cleared, "wipe them out (only troops capture)"
    if matchup.at_sea or any(unit.kind in TROOPS for unit in matchup.attackers):
        chance, aim = odds.capture, "win" if matchup.at_sea else "capture"
    if combat.can_hit(matchup.defenders, matchup.attackers):
        chance = min(chance, _NEARLY)
    return f"{percent(chance, digits)} to {aim}{' (sampled)' if odds.samples else ''}"


def in_words(matchup: Matchup) -> list[str]:
    odds = chances(matchup)
    digits = 0 if odds.samples else 1
    rest = [f"The defender holds: {percent(odds.held, digits)}."]
    if odds.cleared > 1e-12 and odds.capture:
        rest.append(f"Nobody is left to hold it: {percent(odds.cleared, digits)}.")
    lines = [
        f"{_sides(matchup)}: {bold(headline(matchup, odds, digits))}.",
        " ".join(rest),
        f"Left on average: {odds.attackers_left:.1f} attacking, "
        f"{odds.defenders_left:.1f} defending.",
    ]
    if odds.samples:
        lines.append(f"Too large to work out exactly, so sampled from {odds.samples:,} battles.")
    return lines


def blockades(war: War, battle: Battle) -> list[str]:
    """The seas that must be won before a battle's troops can land."""
    return [sea for sea in landing_seas(war, battle.place) if war.battle_at(sea)]


def passage(view: View, war: War, battle: Battle) -> float:
    """The chance that any troops get ashore."""
    return sum(chance for troops, chance in _arrivals(view, war, battle).items() if troops)


def _arrivals(view: View, war: War, battle: Battle) -> dict[tuple[Kind, ...], float]:
    """The troops that may be left to land once the seas are fought over, with their chances."""
    blocked = blockades(war, battle)
    clear = (sea for sea in landing_seas(war, battle.place) if sea not in blocked)
    found = {_bound_for(battle.place, (s for sea in clear for s in war.mine(sea))): 1.0}
    for fight in filter(None, map(war.battle_at, blocked)):
        fleet, merged = war.attackers(fight.place), defaultdict[tuple[Kind, ...], float](float)
        ends = victors(matchup_at(war, fight, view.secrets.loss_order(fight.place)))
        for line, chance in (*ends, ((), max(0, 1 - sum(chance for _, chance in ends)))):
            troops = _bound_for(battle.place, (fleet[unit.number] for unit in line))
            for others, so_far in found.items():
                merged[tuple(sorted(others + troops))] += so_far * chance
        found = merged
    return found


def _bound_for(beach: str, ships: Iterable[Piece]) -> tuple[Kind, ...]:
    return tuple(unit.kind for ship in ships for unit in ship.cargo if unit.beach == beach)


def verdict(view: View, war: War, battle: Battle) -> str:
    """The chance of a battle's aim, counting the troops that may be sunk on their way to it."""
    losses = view.secrets.loss_order(battle.place)
    whole = matchup_at(war, battle, losses)
    if not blockades(war, battle):
        return headline(whole, chances(whole))
    capture = sum(
        chance * chances(matchup_at(war, battle, losses, troops)).capture
        for troops, chance in _arrivals(view, war, battle).items()
    )
    return f"{percent(min(capture, _NEARLY))} to capture"


def outlook(view: View, war: War, battle: Battle) -> str:
    """One line on a battle that is yet to be decided."""
    matchup = matchup_at(war, battle, view.secrets.loss_order(battle.place))
    seas = listing(map(war.name, blockades(war, battle)))
    flown = {place for piece in war.attackers(battle.place) for place in piece.route[1:-1]}
    flak = war.turn.phase == "attack" and any(has_flak(war, place) for place in flown)
    provisos = {
        f", counting the battle in {seas}": seas,
        ", if AA misses on the way": flak,
        ", if you fight on past your stop rule": battle.stop_at,
    }
    chance = verdict(view, war, battle)
    odds = bold(chance[0].upper() + chance[1:]) + "".join(p for p in provisos if provisos[p])
    return f"{war.name(battle.place)}: {_sides(matchup)}. {odds}.{_sacrifice(matchup.attackers)}"


def _sacrifice(line: combat.Line) -> str:
    """Nobody expects aircraft to die for the infantry."""
    flying = [unit.kind for unit in line if unit.kind in AIRCRAFT]
    if not flying or line[-1].kind not in TROOPS:
        return ""
    last = UNITS[line[-1].kind].name
    return f" You would lose {spell(flying)} before your last {last}, which is kept to capture."


def tip(view: View, war: War, attack: Attack) -> str:
    """The odds of a small attack, for a menu. A menu of large ones would take too long."""
    orders.carry_out(war := war.copy(), attack)
    if (battle := war.battle_at(attack.target)) is None:
        return ""
    fought = [p for place in (battle.place, *blockades(war, battle)) for p in war.at(place)]
    return verdict(view, war, battle) if len(fought) <= _MAX_TIPPED else ""


def answer(view: View, query: Odds) -> Answer:
    attacker, board = read_numbers(query.attacker), view.table.board
    places, rules = named_places(board), view.table.options
    if found := lookup(query.defender, places):
        place, turn = str(found.value), view.position.turn
        here = view.position.pieces.get(place, [])
        visiting = turn.seat if turn and any(p.seat != turn.seat for p in here) else None
        defenders = [piece for piece in here if piece.seat != visiting]
        if not defenders:
            raise Refusal(f"Nobody defends {found.label}.")
        techs = view.position.techs(view.seat), view.position.techs(defenders[0].seat)
        ashore = board[place].kind == "land"
        matchup = _imagined(
            rules, attacker, defenders, techs, view.secrets.loss_order(place), ashore
        )
    else:
        matchup = typed_matchup(rules, attacker, _defending_units(query.defender, places))
    return Answer("\n".join(in_words(matchup)))


def _defending_units(typed: str, places: list[Choice]) -> dict[Kind, int]:
    try:
        return read_numbers(typed)
    except Refusal:
        if not any(map(str.isdigit, typed)) and typed.strip() and (near := search(typed, places)):
            raise Refusal(
                f"Name the defending units or a place. Did you mean {near[0].label}?"
            ) from None
        raise


def _sides(matchup: Matchup) -> str:
    shelling: Iterable[Kind] = ["battleship"] * len(matchup.shells)
    flying = any(unit.kind in AIRCRAFT for unit in matchup.attackers)
    gun: Iterable[Kind] = ["aa"] * bool(matchup.flak and flying)
    attackers = spell([*(unit.kind for unit in matchup.attackers), *shelling])
    return f"{attackers} against {spell([*(unit.kind for unit in matchup.defenders), *gun])}"
