"""Strikes at rivals' factories, with whatever has nothing better to do."""

from rulesets.deluxe.computer.staff import Staff
from rulesets.deluxe.model.actions import Attack
from rulesets.deluxe.model.units import spell


def strike(staff: Staff) -> None:
    war = staff.war
    bases = sorted(land for land in war.stations("bomber") if staff.idle(land, ["bomber"]))
    if not bases and "rockets" not in war.power.techs:
        return
    owners, powers = war.position.owners, war.position.powers
    foe = owners[staff.objective]
    factories = [
        land for land in sorted(owners) if staff.hostile(land) and war.has(land, "factory")
    ]
    factories.sort(key=lambda land: (owners[land] != foe, war.has(land, "aa")))
    cash = {seat: float(power.cash) for seat, power in powers.items()}
    for land in factories if "rockets" in war.power.techs else ():
        if cash[owners[land]] and staff.give(Attack(land, mission="rocket")):
            break
    dice = war.rules.attack_dice("bomber", war.power.techs)
    damage = dice * (war.rules.die_sides + 1) / 2
    for land in factories:
        # Against a gun, a plain bomber destroys little more than it risks.
        if war.has(land, "aa") and dice == 1 and owners[land] != foe:
            continue
        for base in bases:
            wanted = int(cash[owners[land]] / damage)
            going = min(wanted, staff.idle(base, ["bomber"]).total())
            if going and staff.give(Attack(land, spell({"bomber": going}), base, "raid")):
                cash[owners[land]] -= going * damage
