"""New seeds for the games in a backup, since those that it holds may have been published."""

from bot.clock import Clock
from bot.referee.games import Games
from bot.referee.referee import Referee
from bot.referee.transaction import Entropy
from models import store
from models.database import Database
from rulesets.kernel.engine.controls import Restored
from rulesets.kernel.forms import CLOCK
from rulesets.kernel.journal import journal


async def reseed(backup: Database, clock: Clock, entropy: Entropy) -> None:
    """Done in a copy of the backup, so that no running bot ever sees the old seeds live."""
    referee = Referee(backup, Games(backup), clock, entropy)
    async with backup.read() as db:
        unfinished = await store.unfinished_games(db)
    for game_id in unfinished:
        async with referee.transaction(game_id) as transaction:
            row = transaction.campaign.row
            if transaction.campaign.game:
                await transaction.play(CLOCK, Restored(), f"restored:{row.revision}")
            else:  # Nothing has been committed to yet, so there is nothing to announce.
                await store.change_game(transaction.db, row, hidden_seed=entropy(journal.HIDDEN))
                await store.replace_seed(
                    transaction.db, game_id, 0, entropy(journal.period_name(0))
                )
