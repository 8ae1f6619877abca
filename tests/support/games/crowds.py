"""Worlds of Fealty that are crowded and at war."""

from msgspec.structs import replace

from bot.referee.referee import Referee
from models import store
from rulesets.fealty import RULESET
from rulesets.fealty.model import chain, hexes, land
from rulesets.fealty.model.alignments import PRIMARIES
from rulesets.fealty.model.state import Empire, State, Vault
from rulesets.kernel.board import Board
from rulesets.kernel.context import Context
from rulesets.kernel.dice import Dice
from rulesets.kernel.engine.autoplay import EPOCH, Playout, choose
from rulesets.kernel.forms import Done

COLUMNS, ROWS = 5, 10
REALM = 10


def crowded(players: int, apart: int = 0) -> State:
    """Holdings side by side, in chains of ten. Half of them may lie `apart` hexes away."""
    state, abreast = State(), round((2 * players) ** 0.5)
    table = Playout(RULESET, Board({}), 2, 0).game.table
    ctx = Context(table, EPOCH, Dice(b"", "", "", {}), b"scale")
    state.world.day = 15
    for seat in range(1, players + 1):
        down, across = divmod(seat - 1, abreast)
        left = across * COLUMNS + apart * (2 * down * abreast >= players)
        state.world.empires[seat] = Empire(1, colour=PRIMARIES[(across + down) % 3], factories=2)
        state.vaults[seat] = Vault(gold=1000, armies=150)
        for number in range(COLUMNS * ROWS):
            tile = hexes.name(left + number % COLUMNS, down * ROWS + number // COLUMNS)
            land.transfer(state, tile, seat, ctx)
            state.world.tiles[tile].town = number == 22
    for colour in PRIMARIES:
        seats = [seat for seat, one in state.world.empires.items() if one.colour == colour]
        for number, seat in enumerate(seats):
            if rank := number % REALM:
                chain.bind(state.world, seat, seats[number - rank + (rank - 1) // 2])
    return state


def ready(players: int, apart: int = 0) -> Playout:
    """A game in which every player has given a round's orders."""
    playout = Playout(RULESET, Board({}), players, 1)
    playout.game.state = crowded(players, apart)
    playout.act(1, Done())
    while awaited := playout.game.awaited():
        playout.act(awaited[0], choose(playout.game, awaited[0]))
    return playout


async def install(referee: Referee, game_id: int, playout: Playout) -> None:
    """Put a world in the place of a new game's, with a person and a long name on every seat."""
    async with referee.transaction(game_id) as transaction:
        game, seats = transaction.campaign.started(), transaction.campaign.seats
        game.state, game.ledger.seats = playout.game.state, playout.game.ledger.seats
        game.ledger.timers = {f"close:{game.state.world.day}": game.ledger.timers["close:1"]}
        others = [
            replace(seats[0], user_id=10**18 + n, name=f"{'_W' * 14} {n}", tag=f"{n:03}")
            for n in range(len(seats) + 1, game.ledger.seats + 1)
        ]
        await transaction.reseat([*seats, *others])
        await store.change_game(
            transaction.db, transaction.campaign.row, document=game.dump().decode()
        )
