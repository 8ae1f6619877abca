"""A day at real tables: mustering, contests, reports, and what follows from each verdict."""

from rulesets.kernel.prompts import Prompt
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import empire
from rulesets.kernel.wording import Phrase, lines, say, sentences
from rulesets.league.model.actions import Contest, EnterResult, Muster, Report
from rulesets.league.model.state import Army, Call, Front, Sortie
from rulesets.league.model.world import Ctx, World
from rulesets.league.rules import battles, contests, reports
from rulesets.league.rules.forces import defence, warbands
from rulesets.shared import superseded, table_battles
from rulesets.shared.table_battles import (
    Battle,
    Desk,
    Paper,
    Verdict,
    nights,
    perks,
    records,
    waits,
)
from rulesets.shared.table_battles.clauses import UNPLAYED

DESK = Desk("league")
Booking = Battle[Army, int]
TIE = "tie"


def muster_prompt(number: int, site: str) -> Prompt:
    return Prompt(say("league.muster_button", site=site), Muster, {"battle": number}, ("army",))


def report_prompt(number: int, site: str) -> Prompt:
    return Prompt(say("shared.report_button", site=site), Report, {"battle": number}, ("winner",))


def contest_prompt(world: World, front: Front) -> Prompt:
    label, about = (
        say("league.contest_button", place=world.name(front.target)),
        str(world.state.day),
    )
    return Prompt(label, Contest, {"territory": front.target}, ("army",), "other", about)


def front_at(world: World, place: str) -> Front:
    return next(front for front in world.state.fronts if front.target == place)


def begin(world: World, ctx: Ctx) -> None:
    """Reveal the attacks, and open a battle for each that already has two sides."""
    state = world.state
    for front in state.fronts:
        _reveal(world, front, ctx)
    for seat in sorted(state.realms):
        for front in defence.unmanned(world, seat):
            _open_defence(world, seat, front, ctx)
    for front in state.fronts:
        if front.is_bracket:
            battles.seed(world, front, ctx)
            _open_round(world, front, ctx)
    nights.post_pairings(state.battles, state.owners, EnterResult, ctx)
    state.contests_open, state.done = True, set(ctx.computers)
    if contests.undecided(world):
        ctx.emit(
            say(
                "league.contests_open",
                hours=contest_hours(world),
                size=ctx.options.neutral_size,
            ),
            "C11",
            buttons=[contest_prompt(world, front) for front in contests.uncontested(world)],
        )
    if not state.fronts:
        ctx.emit(say("league.no_attacks_today"), "C7")


def contest_hours(world: World) -> int:
    nightly = world.state.battles.night != "none"
    return waits.hours_to_answer(world.options, world.options.contest_hours, nightly=nightly)


def muster(world: World, seat: int, action: Muster, ctx: Ctx) -> None:
    booking = world.state.battles.fought_by(seat, action.battle)
    front = front_at(world, booking.place)
    if booking.stage != "muster" or seat != front.defender:
        raise Refusal(f"Your list for {booking.site} is already locked.")
    if action.army is None and seat in booking.lists:
        army = booking.lists[seat].content
    else:
        army = defence.chosen(world, seat, front, action.army or "elite").figures
    note = warbands.read_call(world, seat, action.army, 0).note if ctx.options.free_lists else ""
    table_battles.muster(booking, seat, _paper(world, army, note), ctx)


def contest(world: World, seat: int, action: Contest, ctx: Ctx) -> None:
    front = contests.contest(world, seat, action)
    attacker, site = front.attackers[0].seat, world.name(front.target)
    ctx.emit(say("league.contests", seat=seat, place=site), "C11", places=[front.target])
    note = warbands.read_call(world, seat, action.army, 0).note if ctx.options.free_lists else ""
    _open(world, front, attacker, seat, ctx, note)


def end_contests(world: World, ctx: Ctx) -> None:
    world.state.contests_open = False
    for front in contests.uncontested(world):
        battles.fight_out(world, front, ctx)
    contested = any(f.defender and not world.owner(f.target) for f in world.state.fronts)
    if contested and world.state.battles.night in ("none", "coming"):
        nights.post_pairings(world.state.battles, world.state.owners, EnterResult, ctx)


def report(world: World, seat: int, action: Report, ctx: Ctx) -> None:
    booking = world.state.battles.fought_by(seat, action.battle)
    table_battles.report(booking, seat, _account(booking, action, ctx), ctx)


def enter(world: World, _: int, action: EnterResult, ctx: Ctx) -> None:
    booking = world.state.battles.of_today(action.battle)
    paper = _account(booking, Report(action.battle, action.winner), ctx)
    alike = (
        p for p in booking.reports.values() if (p.content, p.drawn) == (paper.content, paper.drawn)
    )
    table_battles.enter(world.state.battles, booking, next(alike, paper), ctx)


def _account(booking: Booking, action: Report, ctx: Ctx) -> Paper[int]:
    winners = {"attacker": booking.attacker, "defender": booking.defender, TIE: booking.defender}
    if action.winner not in winners:
        raise Refusal("The winner is the attacker, the defender or a tie.")
    winner = winners[action.winner]
    tied = action.winner == TIE
    score = []
    ours, theirs = action.attacker_score, action.defender_score
    if (ours is None) != (theirs is None):
        raise Refusal("Give both scores, or neither.")
    if ours is not None and theirs is not None:
        by_points = booking.attacker if ours > theirs else booking.defender
        if winner != by_points or (tied and ours != theirs):
            raise Refusal(
                f"With {ours} for {empire(booking.attacker)} and {theirs} for "
                f"{empire(booking.defender)}, it cannot be that result."
            )
        score = [max(ours, theirs), min(ours, theirs)]
    said = say("league.report", winner=winner, tied=tied, score=score)
    if not superseded.keeps_results(ctx.options):
        return Paper(winner, said)
    return Paper(winner, said, tied, () if ours is None or theirs is None else (ours, theirs))


def rest(world: World, seat: int, ctx: Ctx) -> None:
    """`/done`: contest nothing, let the lists stand, and be ready to play."""
    if seat in contests.undecided(world):
        world.state.done.add(seat)
        ctx.emit(say("league.contests_nothing", seat=seat), "R5", quiet=True)
    for booking in world.state.battles.of(seat):
        if booking.stage == "muster" and seat not in booking.lists:
            booking.stage, booking.verdict = "play", Verdict(winner=booking.attacker)
    table_battles.rest(world.state.battles, seat, ctx)


def follow_up(world: World, ctx: Ctx) -> None:
    """After any move: pay for lists that were shown, and carry out verdicts."""
    state = world.state
    while True:
        _pay_for_defences(world)
        if not (settled := state.battles.take_settled()):
            break
        for booking in settled:
            if not front_at(world, booking.place).carried:
                _carry_out(world, booking, ctx)
        for place in dict.fromkeys(booking.place for booking in settled):
            front = front_at(world, place)
            if not front.settled and all(other.place != place for other in state.battles.open):
                _open_round(world, front, ctx)
    if state.contests_open and not contests.undecided(world):
        end_contests(world, ctx)


def _reveal(world: World, front: Front, ctx: Ctx) -> None:
    site, attacker = world.name(front.target), front.attackers[0].seat
    if front.is_bracket:
        said = say("league.rivals", seats=[warband.seat for warband in front.attackers], place=site)
    elif front.defender is None:
        said = say("league.marches_on", seat=attacker, place=site)
    else:
        said = say(
            "league.attacks",
            attacker=attacker,
            defender=front.defender,
            place=site,
            capital=world.is_capital(front.target),
            betrayal=front.betrayal,
            size=front.size,
        )
    ctx.emit(said, "R3", places=[front.target])


def _open_defence(world: World, seat: int, front: Front, ctx: Ctx) -> None:
    try:
        defence.chosen(world, seat, front, "plain")
    except Refusal:
        front.defence = ()
        battles.fight_out(world, front, ctx)
    else:
        _open(world, front, front.attackers[0].seat, seat, ctx)


def _open_round(world: World, front: Front, ctx: Ctx) -> None:
    for attacker, defender in battles.pairings(front):
        assert defender is not None
        _open(world, front, attacker, defender, ctx)


def _open(
    world: World, front: Front, attacker: int, defender: int, ctx: Ctx, note: str = ""
) -> None:
    book = world.state.battles
    chooser = battles.roll_for_ground(front, attacker, defender, ctx)
    ctx.emit(
        say("league.map_roll", seat=chooser, place=world.name(front.target)), "C26", quiet=True
    )
    notes = {defender: note} | {warband.seat: warband.note for warband in front.attackers}
    lists = {attacker: _paper(world, battles.army_of(world, front, attacker), notes[attacker])}
    choosing = defender == front.defender and front.defence is None
    standing = defence.defaults(world, defender) if choosing else {}
    if army := standing.get(front.target) or battles.army_of(world, front, defender):
        lists[defender] = _paper(world, army, notes[defender])
    to_muster = [defender] if choosing and defender not in ctx.computers else []
    how = say("league.computer_battle")
    if ctx.computers.isdisjoint((attacker, defender)):
        owned = world.owner(front.target) is not None
        minutes = ctx.options.adjust_minutes if owned else ctx.options.unclaimed_minutes
        how = say("league.etiquette", seat=chooser, defender=defender, owned=owned, minutes=minutes)
    number, site = book.opened + 1, world.name(front.target)
    table_battles.open_battle(
        book,
        ctx,
        front.target,
        attacker,
        defender,
        lines(
            sentences(_terms(world, front, defender), how),
            perks.of_sides(book, world.state.owners, (attacker, defender)),
        ),
        reporting=report_prompt(number, site),
        lists=lists,
        to_muster=to_muster,
        follow_on=front.is_bracket and len(front.seeds) < len(front.attackers),
        buttons=[muster_prompt(number, site)] if to_muster else [],
        points=(front.size, front.cap),
    )


def _terms(world: World, front: Front, defender: int) -> Phrase:
    return say(
        "league.terms",
        size=front.size,
        defender=defender,
        cap=front.cap if front.betrayal else None,
        in_bracket=len(front.seeds) if front.is_bracket else 0,
        unclaimed=world.owner(front.target) is None,
        capital=world.is_capital(front.target),
    )


def _paper(world: World, army: Army, note: str = "") -> Paper[Army]:
    whole = warbands.listed(army, most=len(army))
    if world.options.free_lists:
        return Paper(army, say("league.noted_list", army=whole, note=note))
    return Paper(army, say("league.list", army=whole, points=warbands.total(world, army)))


def _pay_for_defences(world: World) -> None:
    """A list is paid for once it is shown. The lists that still stand by then change to suit."""
    bookings = [(b, front_at(world, b.place)) for b in world.state.battles.open]
    unpaid = [(b, front) for b, front in bookings if front.defender and front.defence is None]
    for booking, front in unpaid:
        if booking.stage != "muster":
            paper = booking.lists.get(booking.defender)
            defence.field(world, front, paper.content if paper else ())
    for booking, front in unpaid:
        if booking.stage == "muster":
            booking.lists.pop(booking.defender, None)
            if army := defence.defaults(world, booking.defender)[front.target]:
                booking.lists[booking.defender] = _paper(world, army)


def _carry_out(world: World, booking: Booking, ctx: Ctx) -> None:
    assert booking.verdict is not None
    state, front, sides = world.state, front_at(world, booking.place), booking.sides
    if booking.verdict.carried and state.day != ctx.options.length:
        return _carry_over(world, front, ctx)
    if front.settled and front.is_bracket:  # Its final is being corrected.
        front.seeds = list(sides)
    if (winner := booking.verdict.report or booking.verdict.winner) is None:
        battles.fight_with_dice(world, front, *sides, ctx)
    else:
        won = winner == booking.attacker
        battles.record(front, *sides, attacker_won=won)
        headline = reports.headline(world, front, *sides, won)
        closing = state.time_up or nights.is_done(state.battles)
        pending = front.victor is not None and not (closing or world.is_capital(front.target))
        said = say("league.result", headline=headline, pending=pending)
        entered = any(event.kind == "shared.entered" for event in ctx.events)
        ctx.emit(said, "C29", places=[front.target], quiet=entered)
        if front.settled and superseded.keeps_results(ctx.options):
            state.battles.keep(booking)
    stormed = booking.attacker in (front.seeds if front.is_bracket else [front.victor])
    if booking.points:
        armies = (battles.army_of(world, front, seat) for seat in sides)
        booking.points = tuple(warbands.total(world, army) for army in armies)
    result = records.of_battle(booking, state.day, sides[not stormed], by_dice=winner is None)
    return records.add(state.battles, result, ctx)


def _carry_over(world: World, front: Front, ctx: Ctx) -> None:
    """Whoever is still in the fight for it attacks it again, first of all."""
    front.settled, front.victor, front.carried = True, None, True
    for warband in front.attackers:
        if not front.is_bracket or warband.seat in front.seeds:
            figures = () if world.options.free_lists else warband.figures
            call = Call(front.size, figures=figures, note=warband.note)
            sortie = Sortie(front.target, call, prizes=warband.prizes)
            world.state.councils[warband.seat].attacks.append(sortie)
            said = say("shared.carried", seat=warband.seat, site=world.name(front.target))
            ctx.emit(said, UNPLAYED.id, places=[front.target])
    book = world.state.battles
    book.open = [other for other in book.open if other.place != front.target]
