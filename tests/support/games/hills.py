"""Hills: the smallest game that uses the kernel. Each day, secretly claim one place."""

from typing import Annotated, ClassVar

from msgspec import Struct, field

from rulesets.kernel import days, wording
from rulesets.kernel.adjustments import Adjustment
from rulesets.kernel.board import Board, BoardPlan, Place
from rulesets.kernel.context import Table
from rulesets.kernel.forms import Action, Ask, Done, Joined
from rulesets.kernel.names import Choice
from rulesets.kernel.options import Length, Options, Presets, Topic
from rulesets.kernel.prompts import Briefing, Prompt, Summary, day_title, ranked
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.ruleset import Clause, Deadline, Ruleset
from rulesets.kernel.scene import Area, Line, MapScene
from rulesets.kernel.text import count
from rulesets.kernel.wording import say

NAMES = ["Varmark", "Élwick", "Ulgard", "Holheim", "Łódź", "Corwyn"]
RING = Board(
    {
        f"h{i}": Place(f"h{i}", name, (f"h{(i - 1) % 6}", f"h{(i + 1) % 6}"))
        for i, name in enumerate(NAMES)
    }
)

# A game of more than one file keeps these in its wording.toml.
wording.catalogue["hills"] = {
    "claimed": "You claim {place}.",
    "arrived": "{seat} arrives.",
    "took": "{seat} takes {place}{% if loser %} from {loser}{% endif %}.",
    "slipped": "You slipped on {place}.",
    "given": "{place} goes to {seat}.",
}


class HillsOptions(Options):
    presets: ClassVar[Presets] = {"quick": {"period": 60, "length": 4}}

    length: Length = 8
    climb: Annotated[int, Topic("Claims")("The roll that a claim needs", 1, 6, common=True)] = 2


class Claim(Action):
    """Secretly claim a hill."""

    command = "hills claim"
    hill: Annotated[str, Ask("Which hill", "place")]


class Close(Action):
    by = "clock"


class State(Struct, forbid_unknown_fields=True):
    day: int = 1
    owners: dict[str, int] = field(default_factory=dict)
    claims: dict[int, str] = field(default_factory=dict)
    done: set[int] = field(default_factory=set)
    taken: set[str] = field(default_factory=set)


class View(Struct):
    table: Table
    seat: int | None
    day: int
    owners: dict[str, int]
    taken: set[str]
    claim: str | None
    done: bool


def apply(state, actor, action, ctx):
    match action:
        case Claim(hill=hill):
            if state.owners.get(hill) == actor:
                raise Refusal(f"You already hold {ctx.board.name(hill)}.")
            state.claims[actor] = hill
            ctx.emit(say("hills.claimed", place=ctx.board.name(hill)), "C1", to=actor)
        case Done():
            days.mark_done(state.done, actor, ctx)
        case Joined(seat=seat):
            ctx.emit(say("hills.arrived", seat=seat), "G7")
        case Close():
            close(state, ctx)


def close(state, ctx):
    before = dict(state.owners)
    for seat in ctx.initiative(state.claims):
        hill = state.claims[seat]
        if ctx.roll("climb", 6, seat) >= ctx.options.climb:
            loser, state.owners[hill] = state.owners.get(hill), seat
            said = say("hills.took", seat=seat, place=ctx.board.name(hill), loser=loser)
            ctx.emit(said, "C1", places=[hill])
        else:
            ctx.emit(say("hills.slipped", place=ctx.board.name(hill)), "C1", to=seat)
    state.claims, state.done = {}, set()
    state.taken = {hill for hill, seat in state.owners.items() if before.get(hill) != seat}
    if state.day == ctx.options.length:
        rows = summary(view(state, None, ctx.table)).standings
        ctx.finish([row.seat for row in rows if row.rank == 1], "time")
    else:
        state.day += 1
        ctx.dawn()


def give(state, ctx, seat, hill):
    state.owners[hill] = seat
    return say("hills.given", place=ctx.board.name(hill), seat=seat)


def deadlines(state, table):
    waiting = tuple(seat for seat in table.seats if seat not in state.done)
    return [Deadline(f"close:{state.day}", Close(), f"Day {state.day} closes", waiting)]


def view(state, seat, table):
    claim, done = state.claims.get(seat), seat in state.done
    return View(table, seat, state.day, state.owners, state.taken, claim, done)


def summary(view):
    held = {seat: list(view.owners.values()).count(seat) for seat in view.table.seats}
    rows = ranked((seat, (hills,), count(hills, "hill")) for seat, hills in held.items())
    return Summary(view.day, day_title(view.day, None), rows)


def choices(view, form, name, filled):
    places = view.table.board.places.values()
    return [Choice(p.id, p.name) for p in places if view.owners.get(p.id) != view.seat]


def prompts(view):
    if view.seat is None or view.done:
        return []
    claim = [Prompt("Claim a hill", Claim, ask=("hill",))] if choices(view, Claim, "", {}) else []
    return [*claim, Prompt("Done", Done)]


def scene(view):
    legend = [(row.seat, str(row.score)) for row in summary(view).standings]
    areas = {hill: Area(seat, changed=hill in view.taken) for hill, seat in view.owners.items()}
    board = view.table.board
    arrows = (Line(board[h].neighbours[0], h, "attack", view.owners[h]) for h in sorted(view.taken))
    return MapScene(f"Day {view.day}", areas, legend, tuple(arrows))


def computer(view, rng, level):
    hills = choices(view, Claim, "hill", {})
    return Claim(rng.choice(hills).value) if hills and not view.claim else Done()


RULESET = Ruleset(
    id="hills",
    title="Hills",
    pitch="Claim a hill a day.",
    guide="Claim a hill. On a {climb} or more it is yours.",
    players=range(2, 7),
    options=HillsOptions,
    state=State,
    actions=[Claim, Done, Joined, Close],
    clauses=[Clause("C1", "Claims", "A claim succeeds on a {climb} or more.")],
    plan=lambda options, seats: BoardPlan("planets", {"planets": 1, "regions": 12}),
    setup=lambda ctx: State(),
    apply=apply,
    deadlines=deadlines,
    view=view,
    summary=summary,
    briefing=lambda view: Briefing(
        ["You stand among the hills."],
        [f"Claim {view.table.board.name(view.claim)}"] if view.claim else [],
    ),
    prompts=prompts,
    choices=choices,
    scene=scene,
    computer=computer,
    adjustments=[Adjustment("give", "Hand over a hill", ("empire", "place"), give)],
    joinable=lambda view: view.day < 3,
)
