"""A roll that carries a plan: which of its steps count today, and how far its points go."""

from msgspec.structs import replace

from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean
from rulesets.kernel.wording import Phrase, say
from rulesets.planets.model import steps as plan_steps
from rulesets.planets.model.actions import Plan
from rulesets.planets.model.galaxy import Galaxy
from rulesets.planets.model.steps import GUARD, HEADINGS, OTHERWISE, Step
from rulesets.planets.rules import reach
from rulesets.planets.rules.forces import Assault, Force
from rulesets.planets.rules.spending import Advance, aims


def read(galaxy: Galaxy, seat: int, codes: tuple[str, ...]) -> list[Step]:
    """The steps in order, or a refusal if one names what the game does not have."""
    steps = plan_steps.decode(codes)
    lands = [place for places in galaxy.planets.values() for place in places]
    known = {"": [""], "region": lands, "area": [*galaxy.areas], "way": [*HEADINGS]}
    for step in steps:
        if step.empire == seat:
            raise Refusal("That is your own empire. Name another.")
        fits = step.empire in galaxy.state.realms if step.do == "attack" else not step.empire
        if not fits or step.where not in known[step.by if step.do in ("attack", "expand") else ""]:
            raise Refusal(f"“{clean(step.code)[:40]}” is not a step of a plan.")
    return plan_steps.tidy(steps)


def in_reach(galaxy: Galaxy, seat: int, step: Step) -> bool:
    """Whether a step could take a region now."""
    if step.empire and not reach.front(galaxy, seat, step.empire):
        return False
    border = reach.frontier(galaxy, seat)
    return any(place in border for place in aims(galaxy, seat, step, border))


def lead(galaxy: Galaxy, seat: int, plan: Plan) -> str:
    """What a plan does first: expand, attack or defend."""
    steps = (step for step in plan_steps.decode(plan.steps) if step not in (GUARD, OTHERWISE))
    return next((s.do for s in steps if s.defends or in_reach(galaxy, seat, s)), "defend")


def prepare(galaxy: Galaxy, forces: list[Force]) -> None:
    """Work out, on the map as it stands, how many points each plan brings to each attack."""
    planned = [force for force in forces if isinstance(force.order, Plan)]
    for force in planned:
        _lay_out(galaxy, force, attacked=False)
    attacked = {target for force in forces for target in force.assaults if force.spare(target)}
    for force in planned:
        if force.seat in attacked and GUARD in force.steps:
            _lay_out(galaxy, force, attacked=True)


def _lay_out(galaxy: Galaxy, force: Force, *, attacked: bool) -> None:
    seat = force.seat
    # A standing plan may be older than a pact, and does not break one by itself.
    friends = galaxy.state.pacts.partners(seat) if force.automatic else []
    foes = {0, *reach.targets(galaxy, seat)}.difference(friends)
    runs = [
        [step for step in run if step.empire in foes]
        for run in plan_steps.alternatives(step for step in force.steps if step != GUARD)
    ]
    chosen = next((run for run in runs if any(in_reach(galaxy, seat, s) for s in run)), [])
    force.legs = [GUARD] * attacked + chosen
    force.assaults = {}
    # One point more than it has tells a step that takes them all from one that is just filled.
    trial = replace(force, points=[*force.points, frozenset(galaxy.planets)], taken={})
    if any(step.empire for step in force.legs):
        Advance(galaxy.sketch()).run([trial])
    spent = 0
    for at, step in enumerate(force.legs):
        if (
            step.empire
            and step.empire not in force.assaults
            and (step in trial.taken or at >= trial.leg)
        ):
            front = reach.theatre(galaxy, seat, step.empire)
            force.assaults[step.empire] = Assault(front, after=spent, made=not spent)
        spent += len(trial.taken.get(step, ()))


def describe(galaxy: Galaxy, steps: list[Step]) -> Phrase:
    """`Fill north, then attack Bob`, with any defence against attack at its end."""
    runs = plan_steps.alternatives(step for step in steps if step != GUARD)
    words = [[_run_on(galaxy, group) for group in _grouped(run)] for run in runs]
    return say("planets.plan", runs=words, guard=GUARD in steps)


def describe_step(galaxy: Galaxy, step: Step) -> Phrase:
    return _run_on(galaxy, [step])


def _grouped(steps: list[Step]) -> list[list[Step]]:
    """Regions that are taken alike are named together."""
    groups: list[list[Step]] = []
    for step in steps:
        if groups and step.by == "region" and replace(groups[-1][0], where=step.where) == step:
            groups[-1].append(step)
        else:
            groups.append([step])
    return groups


def _run_on(galaxy: Galaxy, group: list[Step]) -> Phrase:
    step = group[0]
    places = galaxy.board.names(s.where for s in group) if step.by == "region" else []
    where = step.where if step.by in ("way", "area") else None
    return say(f"planets.step.{step.do}", other=step.empire, places=places, by=step.by, where=where)


def account(galaxy: Galaxy, force: Force) -> Phrase:
    """Where each point of a plan went."""
    rows, told = [], set()
    for step in dict.fromkeys(step for step in force.steps if step != OTHERWISE):
        assault = force.assaults.get(step.empire) if step.empire not in told else None
        told.add(step.empire)
        rows.append(
            {
                "step": describe_step(galaxy, step),
                "places": galaxy.board.names(force.taken.get(step, ())),
                "cancelled": assault.blocked if assault else 0,
                "fate": _fate(force, step),
            }
        )
    return say("planets.account", steps=rows, places=galaxy.board.names(force.taken.get(None, ())))


def _fate(force: Force, step: Step) -> str:
    """Why a step took nothing, if it did not."""
    if step in force.legs:
        return "passed" if force.legs.index(step) < force.leg else "dry"
    if step == GUARD:
        return "quiet"
    earlier = force.steps[: force.steps.index(step)]
    last = max((at for at, each in enumerate(earlier) if each == OTHERWISE), default=0)
    return (
        "spare" if any(each in force.legs for each in earlier[:last] if each != GUARD) else "passed"
    )
