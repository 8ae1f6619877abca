"""What happens before the battles: AA fire on the way in, rockets and bombing raids."""

from rulesets.deluxe.model.options import DeluxeOptions
from rulesets.deluxe.model.state import LossOrder, Piece, Secrets
from rulesets.deluxe.model.units import AIRCRAFT, attack_dice, spell
from rulesets.deluxe.model.war import War
from rulesets.deluxe.rules import combat
from rulesets.deluxe.rules.moving.routes import has_flak
from rulesets.kernel.context import Context
from rulesets.kernel.text import empire

Ctx = Context[DeluxeOptions]


def raided(war: War) -> list[str]:
    return sorted({place for place, piece in war.everywhere(["bomber"]) if piece.raiding})


def open_fire(war: War, secrets: Secrets, ctx: Ctx) -> None:
    _overflights(war, secrets, ctx)
    if war.turn.rocket and not war.owns(war.turn.rocket):
        text = f"A rocket of {empire(war.seat)} hit {war.name(war.turn.rocket)}"
        _tell(war, ctx, f"{text}, {_damage(war, war.turn.rocket, 1, ctx)}.", "A11", war.turn.rocket)
    for place in raided(war):
        if not war.owns(place):
            _raid(war, place, secrets.loss_order(place), ctx)


def shot_down(war: War, gun: str, flying: list[Piece], losses: LossOrder, ctx: Ctx) -> list[Piece]:
    """The aircraft that one territory's AA gun hits, if it has one."""
    if not flying or not has_flak(war, gun):
        return []
    line = combat.form_line(flying, (), losses, attacking=True, at_sea=False)
    owner = war.position.owners[gun]
    left = combat.run_flak(line, lambda need: ctx.roll("AA fire", combat.SIDES, owner))
    return [flying[unit.number] for unit in line if unit not in left]


def _overflights(war: War, secrets: Secrets, ctx: Ctx) -> None:
    flown = {place for _, piece in war.everywhere(AIRCRAFT) for place in piece.route[1:-1]}
    for gun in sorted(place for place in flown if has_flak(war, place)):
        flying = [piece for _, piece in war.everywhere(AIRCRAFT) if gun in piece.route[1:-1]]
        fallen = shot_down(war, gun, flying, secrets.loss_order(gun), ctx)
        for piece in fallen:
            war.remove(piece.route[-1], [piece])
        if fallen:
            lost = spell(piece.kind for piece in fallen)
            _tell(
                war, ctx, f"{empire(war.seat)} lost {lost} to AA over {war.name(gun)}.", "A5", gun
            )
        elif flying:
            ctx.emit(f"The AA gun in {war.name(gun)} missed.", "A5", places=[gun], quiet=True)


def _raid(war: War, place: str, losses: LossOrder, ctx: Ctx) -> None:
    bombers = [piece for piece in war.mine(place) if piece.raiding]
    fallen = shot_down(war, place, bombers, losses, ctx)
    war.remove(place, fallen)
    dice = (len(bombers) - len(fallen)) * attack_dice("bomber", war.power.techs)
    text = f"{empire(war.seat)} raided {war.name(place)}"
    text += f", {_damage(war, place, dice, ctx)}." if dice else " in vain."
    if fallen:
        text += f" AA shot down {spell(piece.kind for piece in fallen)}."
    _tell(war, ctx, text, "A9", place)


def _damage(war: War, place: str, dice: int, ctx: Ctx) -> str:
    owner = war.position.owners[place]
    victim = war.position.powers[owner]
    lost = min(victim.cash, sum(ctx.roll("damage", combat.SIDES, war.seat) for _ in range(dice)))
    victim.cash -= lost
    return f"costing {empire(owner)} {lost} IPC"


def _tell(war: War, ctx: Ctx, text: str, clause: str, place: str) -> None:
    war.report(text, clause, place)
    ctx.emit(text, clause, places=[place], quiet=True)
