"""Buying units, and placing them at factories."""

from collections import Counter
from collections.abc import Iterable, Mapping

from rulesets.deluxe.model import economy
from rulesets.deluxe.model.actions import Buy
from rulesets.deluxe.model.state import Piece
from rulesets.deluxe.model.units import SHIPS, UNITS, WORKS, Kind, force, spell
from rulesets.deluxe.model.war import War
from rulesets.deluxe.rules.shorthand import read_numbers
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import count, listing
from rulesets.kernel.wording import Phrase, say, sentences
from rulesets.shared.counts import ALL

UNLIMITED = 10**6


def factories(war: War) -> dict[str, int]:
    """The factories that can build this turn, with the room left at each; the capital first."""
    position, home = war.position, economy.home_of(war.position, war.seat)
    return {
        land: (UNLIMITED if land == home else economy.worth(position, land, war.rules))
        - war.turn.built.get(land, 0)
        for land in sorted(
            war.held & war.stations("factory"), key=lambda land: (land != home, land)
        )
        if any(piece.kind == "factory" and not piece.halted for piece in war.at(land))
    }


class Yards:
    """Room for new units, used up on paper.

    A purchase is `hopeful`: a sea may yet be cleared, and an AA gun may yet be moved away.
    """

    def __init__(self, war: War, *, hopeful: bool = False) -> None:
        self.war, self.hopeful = war, hopeful
        self.room = factories(war)
        self.launched = list(war.turn.launched)
        self.works: set[tuple[Kind, str]] = set()

    def maker(self, kind: Kind, place: str) -> str | None:
        """The territory that would make this unit appear in this place, if any can."""
        war = self.war
        if kind in SHIPS:
            if not war.is_sea(place) or (war.defended(place) and not self.hopeful):
                return None
            shores = war.geography.lands_by[place]
            ports = [land for land in shores if self.room.get(land)]
            freed = (land for land in shores if self._make_room(land, {land}))
            return max(ports, key=self.room.__getitem__) if ports else next(freed, None)
        if kind in WORKS and ((kind, place) in self.works or self._stands(kind, place)):
            return None
        able = place in war.held if kind == "factory" else self._make_room(place, {place})
        return place if able else None

    def use(self, kind: Kind, place: str) -> str | None:
        if maker := self.maker(kind, place):
            self.works.add((kind, place))
            if kind != "factory":
                self.room[maker] -= 1
            if kind in SHIPS and not self.war.revision_1:
                self.launched.append((place, maker))
        return maker

    def _make_room(self, land: str, tried: set[str]) -> bool:
        """A full factory hands one of its ships to another on the same sea, if any can take it."""
        if self.room.get(land):
            return True
        for number, (sea, maker) in enumerate(self.launched):
            for port in self.war.geography.lands_by[sea] if maker == land else ():
                if port not in tried:
                    tried.add(port)
                    if self._make_room(port, tried):
                        self.launched[number] = sea, port
                        self.room[port] -= 1
                        self.room[land] += 1
                        return True
        return False

    def sites(self, kind: Kind) -> list[str]:
        """Where a unit could go, nearest to the capital first."""
        geography = self.war.geography
        if kind in SHIPS:
            places = list(
                dict.fromkeys(sea for land in self.room for sea in geography.seas_by[land])
            )
            places.sort(key=lambda sea: not self.war.mine(sea))
        elif kind == "factory":
            steps = geography.steps(next(iter(self.room))) if self.room else {}
            places = sorted(self.war.held, key=lambda land: (steps.get(land, UNLIMITED), land))
        else:
            places = list(self.room)
        return [place for place in places if self.maker(kind, place)]

    def spread(self, kinds: Iterable[Kind]) -> tuple[list[tuple[Kind, str]], list[Kind]]:
        """A place for each unit, and those for which there is none."""
        placed, left = [], []
        for kind in sorted(kinds, key=lambda kind: (kind not in SHIPS, kind not in WORKS)):
            if sites := self.sites(kind):
                self.use(kind, sites[0])
                placed.append((kind, sites[0]))
            else:
                left.append(kind)
        return placed, left

    def _stands(self, kind: Kind, land: str) -> bool:
        war = self.war
        if kind == "aa" and self.hopeful:
            around = war.geography.lands_by[land]
            if any(war.owns(other) and not war.has(other, "aa") for other in around):
                return False
        return war.has(land, kind)


def has_choice(war: War) -> bool:
    """Whether any new unit could go to more than one place."""
    yards = Yards(war)
    return any(len(yards.sites(kind)) > 1 for kind in set(war.turn.unplaced))


def may_spend(war: War) -> bool:
    return economy.home_of(war.position, war.seat) in war.held


def check_purchase(war: War, units: Mapping[Kind, int]) -> None:
    if not may_spend(war):
        raise Refusal("You cannot buy until a turn begins with your capital in your hands.")
    if (total := war.rules.price(units, war.power.techs)) > war.turn.budget:
        raise Refusal(f"{spell(units)} would cost {total} IPC, and you have {war.turn.budget}.")
    limited = _limited([*war.turn.bought, *Counter(units).elements()])
    if left := Yards(war, hopeful=True).spread(limited)[1]:
        raise Refusal(f"You would have nowhere to place {spell(left)}. {_rule(left[0])}")


def buy(war: War, order: Buy) -> Phrase:
    units = read_numbers(order.units)
    check_purchase(war, units)
    total, turn = war.rules.price(units, war.power.techs), war.turn
    turn.budget -= total
    war.power.cash -= total
    turn.bought += Counter(units).elements()
    turn.unplaced = list(turn.bought)
    said = say("deluxe.buy", units=force(units), price=total)
    if left := Yards(war).spread(_limited(turn.bought))[1]:
        return sentences(said, say("deluxe.make_room", units=force(left)), _rule(left[0]))
    return said


def place(war: War, kinds: list[Kind], at: str) -> Phrase:
    for kind in kinds:
        _build(war, kind, at)
    return say("deluxe.place", units=force(kinds), place=war.name(at))


def placeable(war: War, at: str, wanted: Mapping[Kind, int]) -> list[Kind]:
    """The units that an order places, or a refusal."""
    waiting = Counter(war.turn.unplaced)
    if not waiting:
        raise Refusal("You have nothing to place.")
    if len(wanted) == len(UNITS) - 1 and set(wanted.values()) == {ALL}:
        wanted = {"aa": ALL, **wanted}
    kinds: list[Kind] = []
    for kind, number in wanted.items():
        if waiting[kind] < number < ALL:
            raise Refusal(f"You have only {spell(waiting)} to place.")
        for placed in range(min(number, waiting[kind])):
            problem = _hitch(war, at, [*kinds, kind], placed)
            if problem and number < ALL:
                raise Refusal(problem)
            if problem:
                break
            kinds.append(kind)
    if not kinds:
        first = next((kind for kind in wanted if waiting[kind]), None)
        problem = first and _hitch(war, at, [first], 0)
        raise Refusal(problem or f"You have only {spell(waiting)} to place.")
    return kinds


def _hitch(war: War, at: str, kinds: list[Kind], room: int) -> str | None:
    """What is wrong with placing the last of these, if the others are placed."""
    yards = Yards(war)
    if not all(yards.use(kind, at) for kind in kinds):
        return _no_room(war, kinds[-1], at, room)
    waiting = Counter(_limited(war.turn.unplaced))
    stranded = yards.spread((waiting - Counter(kinds)).elements())[1]
    if stranded and len(stranded) > len(Yards(war).spread(waiting.elements())[1]):
        return f"That would leave no room for {spell(stranded)}. Place that first."
    return None


def _limited(kinds: Iterable[Kind]) -> list[Kind]:
    """The capital builds any number of the other kinds."""
    return [kind for kind in kinds if kind in SHIPS or kind in WORKS]


def place_the_rest(war: War) -> None:
    placed, left = Yards(war).spread(war.turn.unplaced)
    for kind, at in placed:
        _build(war, kind, at)
    if left:
        war.report(say("deluxe.unplaced", seat=war.seat, units=force(left)), "A10")


def _build(war: War, kind: Kind, at: str) -> None:
    yards, built = Yards(war), war.turn.built
    before = dict(yards.room)
    yards.use(kind, at)
    for land, room in yards.room.items():
        if room != before[land]:
            built[land] = built.get(land, 0) + before[land] - room
    war.turn.launched = yards.launched
    war.turn.unplaced.remove(kind)
    war.add(at, [Piece(kind, war.seat, halted=True)])


def _no_room(war: War, kind: Kind, at: str, room: int) -> str:
    unit, name = UNITS[kind], war.name(at)
    problem = f"{name} has room for only {count(room, 'more unit')} like that."
    if not room:
        problem = f"No {unit.name} can be placed in {name}."
    others = [war.name(site) for site in Yards(war).sites(kind) if site != at]
    advice = f" Try {listing(others, 'or', most=4)}." if others else ""
    return f"{problem} {_rule(kind)}{advice}"


def _rule(kind: Kind) -> Phrase:
    return say("deluxe.placing_rule", unit="ship" if kind in SHIPS else kind)
