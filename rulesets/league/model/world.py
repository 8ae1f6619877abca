"""The state with its board and options: what the rules work on, and what a viewer is shown."""

from collections.abc import Iterable
from functools import cached_property, lru_cache

from msgspec import Struct

from rulesets.kernel.board import Board
from rulesets.kernel.context import Context
from rulesets.kernel.text import listing
from rulesets.league.model.bestiary import BUILT_IN
from rulesets.league.model.figures import LEVY, POINTS, Card, Figure, Key, Rates
from rulesets.league.model.options import LeagueOptions
from rulesets.league.model.state import Capture, State

Ctx = Context[LeagueOptions]


class World(Struct, dict=True):
    state: State
    board: Board
    options: LeagueOptions
    viewer: int | None = None
    shared: dict[int, list[tuple[str, int]]] = {}
    """The targets and sizes that allies have shown the viewer."""

    @property
    def catalogue(self) -> tuple[Figure, ...]:
        return () if self.options.free_lists else self.options.catalogue or BUILT_IN

    @cached_property
    def figures(self) -> dict[str, Card]:
        return {card.name: card for card in _cards(self.catalogue, self.options.rates)}

    @cached_property
    def territories(self) -> list[str]:
        return [place.id for place in self.board.places.values() if place.kind == "land"]

    def name(self, place: str) -> str:
        return self.board.name(place)

    def names(self, places: Iterable[str], last: str = "and") -> str:
        return listing(map(self.board.name, places), last)

    def owner(self, place: str) -> int | None:
        return self.state.owners.get(place)

    def land(self, seat: int) -> list[str]:
        return sorted(place for place, owner in self.state.owners.items() if owner == seat)

    def hand_over(self, capture: Capture) -> None:
        """Its new owner starts afresh, even if the last was cut off from it."""
        state = self.state
        if capture.taker is None:
            del state.owners[capture.place]
        else:
            state.owners[capture.place] = capture.taker
        state.cut_off.discard(capture.place)
        state.outposts.discard(capture.place)
        state.captures.append(capture)

    def capital(self, seat: int) -> str:
        return self.state.realms[seat].capital

    def is_capital(self, place: str) -> bool:
        return (owner := self.owner(place)) is not None and self.capital(owner) == place

    def lord(self, seat: int) -> int | None:
        return self.state.realms[seat].lord

    def vassals(self, seat: int) -> list[int]:
        return sorted(other for other, realm in self.state.realms.items() if realm.lord == seat)

    def allies(self, seat: int) -> list[int]:
        return sorted(sum(pair) - seat for pair in self.state.allies if seat in pair)

    def borders(self, place: str) -> list[str]:
        """The territories beside it by land."""
        places = self.board.places
        return [other for other in places[place].neighbours if places[other].kind == "land"]

    def seas(self, place: str) -> list[str]:
        places = self.board.places
        return [other for other in places[place].neighbours if places[other].kind == "sea"]

    def touching(self, places: Iterable[str]) -> set[str]:
        """The territories that share a border or a sea with any of these."""
        board = self.board.places
        near = {other for place in places for other in board[place].neighbours}
        seas = {place for place in near if board[place].kind == "sea"}
        return (near - seas).union(*map(self.borders, seas))

    def reach(self, seat: int) -> list[str]:
        """What touches an empire and is not part of it."""
        land = self.land(seat)
        return sorted(self.touching(land).difference(land))

    def covers(self, station: str, place: str) -> bool:
        """Whether an army stationed in one territory may fight again in another."""
        return place == station or place in self.board[station].neighbours

    def uniques_of(self, place: str) -> list[str]:
        return sorted(name for name, home in self.state.homes.items() if home == place)

    def unlocked(self, seat: int) -> tuple[Card, ...]:
        return self.unlocked_by(self.land(seat))

    def unlocked_by(self, places: Iterable[str]) -> tuple[Card, ...]:
        held, state = set(places), self.state
        keys = frozenset(state.keys[place] for place in held if place in state.keys)
        uniques = frozenset(name for name, home in state.homes.items() if home in held)
        cards = _cards(self.catalogue, self.options.rates)
        return _unlocked(cards, keys, uniques, self.options.unlock == "pair")


@lru_cache(maxsize=64)
def _cards(catalogue: tuple[Figure, ...], rates: Rates) -> tuple[Card, ...]:
    return tuple(map(rates.card, (*catalogue, LEVY if catalogue else POINTS)))


@lru_cache(maxsize=256)
def _unlocked(
    cards: tuple[Card, ...], keys: frozenset[Key], uniques: frozenset[str], paired: bool
) -> tuple[Card, ...]:
    keywords = {key.keyword for key in keys}

    def is_unlocked(figure: Figure) -> bool:
        if figure.rarity == "unique":
            return figure.name in uniques
        return not (
            keys.isdisjoint(figure.keys) if paired else keywords.isdisjoint(figure.keywords)
        )

    return tuple(card for card in cards if card.is_levy or is_unlocked(card))
