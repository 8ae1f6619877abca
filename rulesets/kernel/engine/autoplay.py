"""Games that play themselves in memory, for simulations and tests."""

import hmac
from collections.abc import Collection, Iterator, Mapping
from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from rulesets.kernel.board import Board
from rulesets.kernel.context import Founding, Level
from rulesets.kernel.dice import Rng
from rulesets.kernel.engine import menus, moves
from rulesets.kernel.engine.controls import Fire, Start
from rulesets.kernel.engine.game import Game
from rulesets.kernel.engine.moves import Move, Outcome
from rulesets.kernel.forms import CLOCK, MASTER, Action, Done, Form, fields_of
from rulesets.kernel.prompts import Prompt
from rulesets.kernel.ruleset import AnyRuleset

EPOCH = datetime(2030, 1, 1, 20, tzinfo=UTC)
MAX_MOVES = 1000
"""A computer that makes this many moves in one dice period is going round in circles."""


class StuckError(Exception):
    """A computer player cannot finish its turn."""


def derived_seed(seed: int, purpose: str) -> bytes:
    return hmac.digest(str(seed).encode(), purpose.encode(), "sha256")


def campaign_id(entropy: bytes) -> str:
    return str(UUID(bytes=entropy[:16], version=4))


def board_seed(hidden_seed: bytes) -> int:
    return Rng(hidden_seed, "board").below(2**32)


def choose(game: Game, seat: int, *, at_random: bool = False) -> Action:
    """What the computer does next in a seat, knowing only that seat's view."""
    made = game.ledger.acted.get(seat, 0)
    if made >= MAX_MOVES:
        raise StuckError(f"Seat {seat} has made {made} moves and is still not done.")
    # Keyed by the seat's own moves, so that its luck says nothing of what others did.
    rng = Rng(
        game.computer_seed or game.hidden_seed, f"computer|{seat}|{game.ledger.period}|{made}"
    )
    ruleset, view, level = game.ruleset, game.view(seat), game.ledger.level(seat)
    if at_random:
        return random_action(ruleset, view, rng)
    return ruleset.diplomat(view, rng, level) or ruleset.computer(view, rng, level)


def random_action(ruleset: AnyRuleset, view: Any, rng: Rng) -> Action:
    """Any action that the panel offers: a kind at random, then one of its prompts."""
    kinds: dict[type[Form], list[Prompt]] = {}
    for prompt in ruleset.prompts(view):
        if issubclass(prompt.form, Action) and prompt.form.by == "seat":
            kinds.setdefault(prompt.form, []).append(prompt)
    for prompts in rng.shuffled(kinds.values()):
        form = fill_at_random(ruleset, view, rng.choice(prompts), rng)
        if isinstance(form, Action):
            return form
    return Done()


def fill_at_random(ruleset: AnyRuleset, view: Any, prompt: Prompt, rng: Rng) -> Form | None:
    """A prompt answered from its menus; None if it cannot be done without typing."""
    filled = dict(prompt.fixed)
    for name in prompt.ask:
        field = fields_of(prompt.form)[name]
        values = [
            choice.value for choice in menus.offered(ruleset, view, prompt.form, field, filled)
        ]
        if not field.required and (not values or rng.chance(25)):
            continue
        if not values:
            return None
        if field.many:
            picks = 1 + rng.below(min(len(values), field.ask.most))
            filled[name] = tuple(rng.shuffled(values)[:picks])
        else:
            filled[name] = rng.choice(values)
    return prompt.form(**filled)


class Playout:
    """A game whose dice, clock and ids all follow from one number."""

    def __init__(
        self,
        ruleset: AnyRuleset,
        board: Board,
        seats: int,
        seed: int,
        options: Mapping[str, Any] | None = None,
        people: Collection[int] = (),
        levels: Mapping[int, Level] | None = None,
    ) -> None:
        self.seed = seed
        self.now = EPOCH
        computers = tuple(seat for seat in range(1, seats + 1) if seat not in people)
        foundings = tuple(
            Founding(level=levels.get(seat, "normal")) for seat in range(1, seats + 1) if levels
        )
        action = Start(ruleset.id, dict(options or {}), seats, computers, foundings)
        self.game, self.opening = moves.start(
            ruleset,
            campaign_id(derived_seed(seed, "campaign")),
            derived_seed(seed, "hidden"),
            Move(MASTER, action, self.now, "start", board=board),
            derived_seed(seed, "period 0"),
        )

    def act(self, actor: int, action: Action, board: Board | None = None) -> Outcome:
        ledger = self.game.ledger
        move = Move(actor, action, self.now, str(ledger.moves), board=board)
        return moves.play(self.game, move, derived_seed(self.seed, f"period {ledger.period}"))

    def wait(self) -> Outcome:
        """Let time run to the next deadline."""
        key = self.game.deadlines()[0].key
        self.now = max(self.now, self.game.ledger.timers[key].due)
        return self.act(CLOCK, Fire(key))

    def step(self, random_seats: Collection[int] = ()) -> Outcome:
        """One move by a seat that is awaited, or else by the clock."""
        if awaited := self.game.awaited():
            seat = awaited[0]
            return self.act(seat, choose(self.game, seat, at_random=seat in random_seats))
        return self.wait()

    def run(self, random_seats: Collection[int] = ()) -> Iterator[Outcome]:
        while not self.game.ledger.result:
            yield self.step(random_seats)
