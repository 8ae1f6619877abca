"""Which territories an empire may attack, and from where."""

from rulesets.kernel.refusal import Refusal
from rulesets.kernel.wording import Phrase, say
from rulesets.league.model.state import Sortie
from rulesets.league.model.world import World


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
        raise Refusal(say("league.yours_already", place=name))
    is_land, starts = world.board[target].kind == "land", origins(world, seat, target)
    if not (is_land and starts):
        near = world.board.names(targets(world, seat))
        raise Refusal(say("league.out_of_reach", place=name, sea=not is_land, in_reach=near))
    if reason := _protection(world, seat, target):
        raise Refusal(reason)
    if sortie.origin not in (None, *starts):
        raise Refusal(say("league.other_origin", place=name, origins=world.board.names(starts)))
    if world.owner(target) is None and size != world.options.neutral_size:
        raise Refusal(say("league.neutral_size", right=world.options.neutral_size, size=size))


def _protection(world: World, seat: int, target: str) -> Phrase | None:
    owner, name = world.owner(target), world.name(target)
    if owner is None:
        return None
    if owner == world.lord(seat):
        return say("league.lords_land", place=name, lord=owner)
    if world.is_capital(target) and world.lord(owner) == seat:
        return say("league.vassals_capital", place=name, vassal=owner)
    safe_until = max(world.options.grace, world.state.realms[owner].joined_on)
    if world.is_capital(target) and world.state.day <= safe_until:
        return say("league.grace", place=name, day=safe_until + 1)
    return None
