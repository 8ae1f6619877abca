"""Which territories an empire may attack, and from where."""

from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import empire
from rulesets.league.model.state import Sortie
from rulesets.league.model.world import World

NEUTRAL_SIZE = 100


def targets(world: World, seat: int) -> list[str]:
    return [place for place in world.reach(seat) if not _protection(world, seat, place)]


def origins(world: World, seat: int, target: str) -> list[str]:
    return sorted(place for place in world.touching([target]) if world.owner(place) == seat)


def threats(world: World, place: str) -> list[int]:
    """The empires that could attack this territory of another's today."""
    rivals = {world.owner(other) for other in world.touching([place])} - {world.owner(place)}
    return sorted(rival for rival in rivals if rival and not _protection(world, rival, place))


def check(world: World, seat: int, sortie: Sortie) -> None:
    """On entry, and again at the close."""
    target, name, size = sortie.target, world.name(sortie.target), sortie.call.size
    if world.owner(target) == seat:
        raise Refusal(f"{name} is yours already.")
    is_land, starts = world.board[target].kind == "land", origins(world, seat, target)
    if not (is_land and starts):
        problem = "does not touch your empire" if is_land else "is a sea"
        in_reach = world.names(targets(world, seat)) or "nothing"
        raise Refusal(f"{name} {problem}. In reach: {in_reach}.")
    if reason := _protection(world, seat, target):
        raise Refusal(reason)
    if sortie.origin not in (None, *starts):
        raise Refusal(f"You can attack {name} from {world.names(starts, 'or')}.")
    if world.owner(target) is None and size != NEUTRAL_SIZE:
        raise Refusal(f"Unclaimed land is attacked with {NEUTRAL_SIZE} points, not {size}.")


def _protection(world: World, seat: int, target: str) -> str | None:
    owner, name = world.owner(target), world.name(target)
    if owner is None:
        return None
    if owner == world.lord(seat):
        return f"{name} belongs to {empire(owner)}, and a vassal cannot attack its lord."
    if world.is_capital(target) and world.lord(owner) == seat:
        return f"{name} is the capital of {empire(owner)}, which is your vassal already."
    if world.is_capital(target) and world.state.day <= world.options.grace:
        return f"{name} is a capital, and safe until day {world.options.grace + 1}."
    return None
