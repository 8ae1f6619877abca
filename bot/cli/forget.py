"""`margrave forget`, for somebody who has left a server and so cannot use `/forget` there."""

import asyncio
from datetime import UTC, datetime
from typing import Annotated

import typer

from bot.campaign import Person
from bot.manage import forgetting
from bot.referee.games import Games
from bot.referee.referee import Referee, unpredictable
from bot.settings import load_settings
from models import servers
from models.database import Database, DatabaseError
from models.upgrade import is_current
from rulesets.kernel.text import clean, count


def forget(
    user: Annotated[int, typer.Argument(min=1, max=2**63 - 1, help="Their Discord user id.")],
    name: Annotated[
        str, typer.Argument(help="Their display name, which an empire may still bear.")
    ],
) -> None:
    """Do what /forget does, in every server, for somebody who has asked you to."""
    if not clean(name):
        raise typer.BadParameter("It is empty.", param_hint="NAME")
    games = asyncio.run(_forget(Database(load_settings().database_url), Person(user, clean(name))))
    print(f"Removed them from {count(games, 'game')}" if games else "No game knows that id")


async def _forget(database: Database, person: Person) -> int:
    if database.file and not database.file.exists():
        raise DatabaseError(f"There is no database at {database.name}.")
    referee = Referee(database, Games(database), lambda: datetime.now(UTC), unpredictable)
    try:
        async with database.read() as db:
            if not await is_current(db):
                raise DatabaseError(f"Start the bot once first, to migrate {database.name}.")
            # By id alone: in another server, the same name is somebody else's.
            theirs = await servers.knowing(db, person.id)
        found = [
            await forgetting.forget(referee, database, guild_id, person, running_too=True)
            for guild_id in theirs
        ]
        return sum(known.running + known.finished for known in found)
    finally:
        await database.close()


def register(app: typer.Typer) -> None:
    app.command()(forget)
