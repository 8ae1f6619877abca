"""A stored game with its seats and its place in Discord."""

import asyncio
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, ParamSpec, TypeVar

from msgspec import Struct

from bot import slow_lane
from models.documents import packing
from models.store import COMPUTER as COMPUTER
from models.store import COMPUTERS as COMPUTERS
from models.store import GameRow, SeatRow, Tenure
from rulesets.kernel.engine import menus
from rulesets.kernel.engine.game import Game
from rulesets.kernel.names import Choice, find
from rulesets.kernel.refusal import GAME_OVER, Refusal
from rulesets.kernel.ruleset import AnyRuleset
from rulesets.kernel.text import Empire, GameRoster, Roster, code, listing

P = ParamSpec("P")
T = TypeVar("T")
LARGE_DOCUMENT = 100_000
LARGE_BOARD = 1000
"""Beyond so many bytes or places, a move or a panel can take longer than a whole small command."""
UNCLAIMED = "nobody yet"
FORGOTTEN = "a former player"


class Person(Struct, frozen=True):
    id: int
    name: str
    manages_server: bool = False


@dataclass
class Campaign:
    row: GameRow
    ruleset: AnyRuleset
    seats: list[SeatRow]
    game: Game | None
    """None until it starts."""

    @property
    def id(self) -> int:
        return self.row.id

    @property
    def title(self) -> str:
        return self.row.name or self.ruleset.title

    @property
    def over(self) -> bool:
        return self.row.occupies is None

    @property
    def options(self) -> Any:
        """As they stand now. The row keeps those with which the game began."""
        if self.game:
            return self.game.table.options
        return self.ruleset.options.settle(self.row.options)

    @property
    def roster(self) -> Roster:
        empires = {
            seat.number: Empire(
                seat.name,
                seat.tag,
                seat.colour,
                COMPUTERS[seat.level] if self.by_computer(seat.number) else listing(seat.players),
                seat.race,
            )
            for seat in self.seats
        }
        return GameRoster(empires, self.options.period_name)

    @property
    def large(self) -> bool:
        if self.game and len(self.game.table.board.places) > LARGE_BOARD:
            return True
        return packing.size_of(self.row.packed or b"") > LARGE_DOCUMENT

    async def work(self, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Something that is quick unless the game is large."""
        return await slow_lane.run(job, *args, **kwargs) if self.large else job(*args, **kwargs)

    async def long_work(self, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Something that is too slow for the event loop in any game."""
        if self.large:
            return await slow_lane.run(job, *args, **kwargs)
        return await asyncio.to_thread(job, *args, **kwargs)

    def started(self) -> Game:
        if self.game:
            return self.game
        if self.over:
            raise Refusal(f"This game was called off. Make a new one with {code('/game create')}.")
        raise Refusal(
            f"The game has not started yet. Players {code('/join')}, and then the game master "
            f"uses {code('/game start')}."
        )

    def require_unfinished(self) -> None:
        if self.over:
            raise Refusal(GAME_OVER)

    def require_period(self, period: int) -> None:
        """The dice period in which a button was drawn."""
        if period != self.started().ledger.period:
            raise Refusal("That button is from before the last close, so nothing was done.")

    def require_seat(self, person: Person, seat: int) -> None:
        if seat not in self.seats_of(person):
            raise Refusal("That seat is no longer yours.")

    def seats_out(self) -> set[int]:
        return (
            {row.seat for row in self.game.summary().standings if row.out} if self.game else set()
        )

    def user_at(self, seat: int) -> int | None:
        """Who holds a seat now: of a team, its first member."""
        return None if self.by_computer(seat) else self.seats[seat - 1].user_id

    def team_at(self, seat: int) -> list[int]:
        """Who plays a seat now."""
        return [] if self.by_computer(seat) else self.seats[seat - 1].team

    def users_at(self, seat: int) -> list[int]:
        """Who gives a seat's orders now: its team, or its proxy."""
        proxies = [] if self.by_computer(seat) else self.seats[seat - 1].with_role("proxy")
        return self.team_at(seat) or [proxy["user"] for proxy in proxies]

    def by_computer(self, seat: int) -> bool:
        return self.game is not None and seat in self.game.ledger.computers

    def seats_of(self, person: Person) -> list[int]:
        """All that they may act for, their own first."""
        return self.own_seats(person) + self.proxied_by(person.id)

    def own_seats(self, person: Person) -> list[int]:
        return [seat.number for seat in self.seats if person.id in self.team_at(seat.number)]

    def proxied_by(self, user_id: int) -> list[int]:
        return [
            s.number for s in self.seats if s.off_discord and user_id in self.users_at(s.number)
        ]

    def proxy_note(self, seat: int) -> str:
        """For the standings: who enters a seat's orders, if its player is not on Discord."""
        row = self.seats[seat - 1]
        if not row.off_discord or self.by_computer(seat):
            return ""
        for proxy in row.with_role("proxy"):
            plays = ", who also plays" * bool(self.ever_held_by(proxy["user"]))
            return f" · by proxy: {proxy['name']}{plays}"
        return " · its proxy awaits a rival's consent"

    @property
    def hidden_seeds(self) -> list[bytes]:
        """Oldest first. A restore from a backup retires one."""
        return [*map(bytes.fromhex, self.row.retired_seeds), self.row.hidden_seed]

    def tenures(self) -> list[Tenure]:
        """Everybody who holds a seat or has held one, even while the computer stands in."""
        seated = (
            Tenure(user=user, seat=s.number, ousted=False) for s in self.seats for user in s.team
        )
        return [*self.row.former_players, *seated]

    def ever_held_by(self, user_id: int) -> tuple[int, ...]:
        them = (user_id, self.alias(user_id))
        return tuple(sorted({each["seat"] for each in self.tenures() if each["user"] in them}))

    def alias(self, user_id: int) -> int:
        """What a running game keeps of a player who was forgotten. It is too short to give their
        id away, but knows them if they come back. No real id is negative."""
        return -1 - int.from_bytes(sha256(f"{self.row.campaign} {user_id}".encode()).digest()[:4])

    def is_kept_for(self, seat: SeatRow, user_id: int) -> bool:
        """Whether a seat is still theirs to return to, even if they were forgotten since."""
        forgotten = seat.user_id is None and seat.player == FORGOTTEN
        return user_id in seat.team or (forgotten and seat.number in self.ever_held_by(user_id))

    def rivals_of(self, held: Collection[int]) -> set[int]:
        """Who can consent against these seats. Being ousted by their holder costs nobody that.

        A proxy has no tenure, so a seat that is off Discord never consents.
        """
        others = {seat.number for seat in self.seats}.difference(held, self.seats_out())
        return {
            each["user"]
            for each in self.tenures()
            if each["seat"] in others
            and (each["ousted"] or each["user"] in self.team_at(each["seat"]))
        }

    def places(self, viewer: int | None) -> list[Choice]:
        """The places that a viewer can name."""
        game = self.started()
        return menus.spelled(menus.places(game, game.view(viewer)), self.roster)

    def viewer(self, person: Person) -> int | None:
        """The seat that a person acts from. Of two, the one that is awaited.

        A proxy who also plays reaches the other seat from the panel only, never by a slip.
        """
        held = self.own_seats(person) or self.seats_of(person)
        if self.game and len(held) > 1:
            return self.game.seat_to_play(held)
        return min(held, default=None)

    def seat_of(self, person: Person) -> int:
        if seat := self.viewer(person):
            return seat
        raise Refusal(f"You are not a player in this game. {code('/join')} asks for a seat.")

    def with_empires_named(self, typed: str) -> str:
        """Text in which each mention of a player is replaced by their empire's name."""
        names = {str(u): s.name for s in reversed(self.seats) for u in self.team_at(s.number)}
        return re.sub(r"<@!?(\d+)>", lambda mention: names.get(mention[1], mention[0]), typed)

    def seat_named(self, typed: str) -> int:
        return int(find(self.with_empires_named(typed), menus.empires(self.roster), "empire").value)

    def is_master(self, person: Person) -> bool:
        return person.manages_server or person.id in (self.row.master_id, *self.row.deputies)

    def require_master(self, person: Person) -> None:
        if not self.is_master(person):
            raise Refusal(
                "Only a game master can do that: whoever created this game or was given the role, "
                "or anyone with the Manage Server permission."
            )
