"""What happens before the battles: AA fire on the way in, rockets and bombing raids."""

from rulesets.deluxe.model.state import LossOrder, Piece, Secrets
from rulesets.deluxe.model.units import AIRCRAFT, force
from rulesets.deluxe.model.war import Ctx, War
from rulesets.deluxe.rules import combat
from rulesets.deluxe.rules.moving.routes import has_flak
from rulesets.kernel.wording import Phrase, say


def raided(war: War) -> list[str]:
    return sorted({place for place, piece in war.everywhere(["bomber"]) if piece.raiding})


def open_fire(war: War, secrets: Secrets, ctx: Ctx) -> None:
    _overflights(war, secrets, ctx)
    if war.turn.rocket and not war.owns(war.turn.rocket):
        target = war.turn.rocket
        damage = _damage(war, target, war.rules.rocket_dice, ctx)
        said = say("deluxe.rocket", seat=war.seat, place=war.name(target), damage=damage)
        tell(war, ctx, said, "A11", target)
    for place in raided(war):
        if not war.owns(place):
            _raid(war, place, secrets.loss_order(place), ctx)


def shot_down(war: War, gun: str, flying: list[Piece], losses: LossOrder, ctx: Ctx) -> list[Piece]:
    """The aircraft that one territory's AA gun hits, if it has one."""
    if not flying or not has_flak(war, gun):
        return []
    line = combat.form_line(war.rules, flying, (), losses, attacking=True, at_sea=False)
    owner = war.position.owners[gun]
    left = combat.run_flak(
        line, war.rules.aa_hits_on, lambda need: ctx.roll("AA fire", war.rules.die_sides, owner)
    )
    return [flying[unit.number] for unit in line if unit not in left]


def _overflights(war: War, secrets: Secrets, ctx: Ctx) -> None:
    flown = {place for _, piece in war.everywhere(AIRCRAFT) for place in piece.route[1:-1]}
    for gun in sorted(place for place in flown if has_flak(war, place)):
        flying = [piece for _, piece in war.everywhere(AIRCRAFT) if gun in piece.route[1:-1]]
        fallen = shot_down(war, gun, flying, secrets.loss_order(gun), ctx)
        for piece in fallen:
            war.remove(piece.route[-1], [piece])
        if fallen:
            lost = force(piece.kind for piece in fallen)
            said = say("deluxe.lost_to_flak", seat=war.seat, lost=lost, place=war.name(gun))
            tell(war, ctx, said, "A5", gun)
        elif flying:
            ctx.emit(say("deluxe.flak_missed", place=war.name(gun)), "A5", places=[gun], quiet=True)


def _raid(war: War, place: str, losses: LossOrder, ctx: Ctx) -> None:
    bombers = [piece for piece in war.mine(place) if piece.raiding]
    fallen = shot_down(war, place, bombers, losses, ctx)
    war.remove(place, fallen)
    dice = (len(bombers) - len(fallen)) * war.rules.attack_dice("bomber", war.power.techs)
    said = say(
        "deluxe.raid",
        seat=war.seat,
        place=war.name(place),
        damage=_damage(war, place, dice, ctx) if dice else None,
        lost=force(piece.kind for piece in fallen) if fallen else None,
    )
    tell(war, ctx, said, "A9", place)


def _damage(war: War, place: str, dice: int, ctx: Ctx) -> Phrase:
    owner = war.position.owners[place]
    victim = war.position.powers[owner]
    lost = min(
        victim.cash, sum(ctx.roll("damage", war.rules.die_sides, war.seat) for _ in range(dice))
    )
    victim.cash -= lost
    return say("deluxe.damage", owner=owner, lost=lost)


def tell(war: War, ctx: Ctx, said: Phrase, clause: str, place: str) -> None:
    """At once to whoever is playing, and to everybody in the dispatch."""
    war.report(said, clause, place)
    ctx.emit(said, clause, places=[place], quiet=True)
