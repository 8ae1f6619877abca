"""The buttons of a player's panel."""

from rulesets.kernel.forms import Done
from rulesets.kernel.prompts import Prompt, rare
from rulesets.league.model import actions
from rulesets.league.model.world import World
from rulesets.league.rules import alliances, contests, draft, table
from rulesets.league.rules.forces import points
from rulesets.league.ui.choices import choices
from rulesets.shared import pacts, table_battles

ADVISED = (
    Prompt("Choose land", actions.Pick),
    Prompt("Attack", actions.Attack),
    Prompt("Take back an order", actions.Cancel),
    Prompt("Build an army", actions.SaveArmy, rare=True),
    Prompt("Disband an army", actions.Disband, rare=True),
    Prompt("Offer an alliance", pacts.Propose),
    Prompt("Done", Done),
)


def prompts(world: World) -> list[Prompt]:
    seat, state = world.viewer, world.state
    reading = [] if world.options.free_lists else [rare("Figures", actions.Figures)]
    if any(seat in recap.sides for recap in state.recaps):
        reading.append(rare("Battle recap", actions.Recaps))
    books = table.DESK.prompts(state.battles, seat)
    books += table.DESK.club_prompts(state.battles, seat, world.options, actions.EnterResult)
    if seat is None or state.phase == "over":
        return books + reading
    business = {"draft": _draft, "orders": _orders, "battles": _battles}[state.phase](world, seat)
    possible = [
        prompt
        for prompt in (*business, *_diplomacy(world, seat), *_standing(world, seat))
        if not prompt.ask or choices(world, prompt.form, prompt.ask[0], prompt.fixed)
    ]
    return possible + books + reading


def _draft(world: World, seat: int) -> list[Prompt]:
    label = "Choose land" if world.capital(seat) else "Choose a capital"
    offered = [Prompt(label, actions.Pick, ask=("territories",))]
    if draft.picks_left(world, seat) and seat not in world.state.done:
        offered.append(Prompt("Pick the rest for me", Done))
    return offered


def _orders(world: World, seat: int) -> list[Prompt]:
    state, council = world.state, world.state.councils[seat]
    if alliances.come_first(world):
        ready = [] if seat in state.done else [Prompt("Done with alliances", Done)]
        return [Prompt("Offer an alliance", pacts.Propose, ask=("empire",)), *ready]
    offered = [
        Prompt("Take back an order", actions.Cancel, ask=("order",), kind="undo"),
        Prompt("Put an attack first", actions.Promote, ask=("target",), kind="undo", rare=True),
    ]
    if not council.release and points.full_purse(world, seat).points >= world.options.least_attack:
        offered.append(Prompt("Attack", actions.Attack, ask=("target", "army", "prize")))
        offered.append(rare("Attack from…", actions.Attack, "target", "army", "origin", "prize"))
    if not council.release:
        offered.append(rare("Release a vassal", actions.Release, "empire"))
    if seat not in state.done:
        offered.append(Prompt("Done", Done))
    any_free = len(state.owners) < len(world.territories)
    if any_free and not (state.volunteers or world.options.at_table):
        offered.append(rare("Contest unclaimed land", actions.Contest, "army"))
    if points.can_give(world, seat):
        offered.append(rare("Give EP", actions.GiveGift, "empire", "points"))
    return offered + [
        Prompt(label, actions.Share, {"allow": allow}, ("empire",), "other", rare=True)
        for label, allow in (("Share plans", True), ("Hide plans", False))
    ]


def _battles(world: World, seat: int) -> list[Prompt]:
    offered, mustering = [], False
    for booking in world.state.battles.of(seat):
        if booking.stage == "muster" and seat not in booking.locked:
            offered.append(table.muster_prompt(booking.number, booking.site))
            mustering = True
        elif booking.may_report(seat):
            report = table.report_prompt(booking.number, booking.site)
            offered.append(table_battles.as_offered(report, booking, seat))
    offered += [table.contest_prompt(world, front) for front in contests.open_to(world, seat)]
    if mustering or seat in contests.undecided(world):
        offered.append(Prompt("Keep my lists" if mustering else "Contest nothing", Done))
    return offered


def _diplomacy(world: World, seat: int) -> list[Prompt]:
    may_offer = not (alliances.come_first(world) or alliances.too_late(world))
    offers = [] if alliances.too_late(world) else world.state.pacts.offers_to(seat)
    return [
        *(prompt for offer in offers for prompt in pacts.answers(offer)),
        *[rare("Offer an alliance", pacts.Propose, "empire")] * may_offer,
        rare("Call off an alliance", pacts.BreakPact, "empire"),
    ]


def _standing(world: World, seat: int) -> list[Prompt]:
    council = world.state.councils[seat]
    if world.state.phase == "draft":
        return []
    offered = [
        Prompt("Build an army", actions.Enlist, ask=("army", "figure", "count"), kind="standing"),
        Prompt("Disband an army", actions.Disband, ask=("army",), kind="standing"),
    ]
    offered *= not world.options.free_lists
    if council.armies:
        offered.append(
            Prompt("Defend with…", actions.Defend, ask=("where", "army"), kind="standing")
        )
    if world.lord(seat):
        label = "Break free when I can" if council.loyal else "Stay loyal"
        offered.append(
            Prompt(label, actions.SetLoyalty, {"stay": not council.loyal}, kind="standing")
        )
    return offered
