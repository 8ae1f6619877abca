"""Whose a game is, where it is played, and what is kept of it."""

from sqlalchemy.exc import IntegrityError

from bot.campaign import Person
from bot.manage import powers
from bot.messages import markup, posts, power_lines
from bot.messages.markup import markdown
from bot.messages.posts import Post
from bot.referee.referee import Referee
from bot.referee.transaction import GameTransaction
from models import power_uses, records, store
from models.database import Database
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import bold

MAX_DEPUTIES = 10


async def share(referee: Referee, game_id: int, master: Person, other: Person) -> None:
    async with referee.transaction(game_id) as transaction:
        row = _masters_own(transaction, master)
        if other.id in (row.master_id, *row.deputies):
            raise Refusal(f"{bold(other.name)} is already a game master here.")
        if len(row.deputies) >= MAX_DEPUTIES:
            raise Refusal(f"The role can be shared with {MAX_DEPUTIES} people at most.")
        await store.change_game(transaction.db, row, deputies=[*row.deputies, other.id])
        await _announce(transaction, master, f"{bold(other.name)} is now a game master too.")


async def unshare(referee: Referee, game_id: int, master: Person, other: Person) -> None:
    async with referee.transaction(game_id) as transaction:
        row = _masters_own(transaction, master)
        if other.id not in row.deputies:
            raise Refusal(f"The role is not shared with {bold(other.name)}.")
        await store.change_game(transaction.db, row, deputies=_without(row.deputies, other))
        await _announce(transaction, master, f"{bold(other.name)} no longer shares the role.")


async def hand_over(referee: Referee, game_id: int, master: Person, heir: Person) -> None:
    async with referee.transaction(game_id) as transaction:
        row = _masters_own(transaction, master)
        if heir.id == row.master_id:
            raise Refusal(f"{bold(heir.name)} is already the game master.")
        if master.id != row.master_id and not master.manages_server:
            raise Refusal("The role is only shared with you, so it is not yours to hand over.")
        deputies = _without(row.deputies, heir)
        await store.change_game(transaction.db, row, master_id=heir.id, deputies=deputies)
        await _announce(transaction, master, f"{bold(heir.name)} takes over as game master.")


async def move(referee: Referee, game_id: int, master: Person, channel_id: int) -> None:
    try:
        async with referee.transaction(game_id) as transaction:
            campaign, row = transaction.campaign, _masters_own(transaction, master)
            former = row.channel_id
            if campaign.over:
                raise Refusal("This game is over, so it stays where it is.")
            if channel_id == former:
                raise Refusal("The game is in that channel already.")
            missed = await power_uses.missed_by(transaction.db, game_id, channel_id)
            moved = f"The game master moved the game from <#{former}> to <#{channel_id}>."
            await transaction.note_power(power_lines.line(moved, powers.byline(master)))
            await store.change_game(transaction.db, row, channel_id=channel_id, occupies=channel_id)
            await records.drop_threads(transaction.db, game_id, [former, channel_id])
            await transaction.release_posts()
            dawns = await records.dawns(transaction.db, game_id)
            lines = [
                f"This game of **{campaign.ruleset.title}** has moved here from <#{former}>.",
                *([posts.deadline_line(campaign)] if campaign.game else []),
                powers.byline(master),
            ]
            keys = (posts.panel_key(campaign),)
            await transaction.post(
                Post("\n".join(lines), keys=keys, picture=max(dawns, default=None))
            )
            if missed:
                away = ["**Powers used while it was away**", *power_lines.listed(missed)]
                await transaction.post(*map(Post, markup.pages(away)))
    except IntegrityError:
        raise Refusal("That channel already has a game. Choose another, or a thread.") from None


async def delete(referee: Referee, database: Database, game_id: int, master: Person) -> None:
    async with referee.transaction(game_id) as transaction:
        transaction.campaign.require_master(master)
        await records.hide(transaction.db, game_id)
    await records.sweep(database, game_id)
    await database.scrub()


def _masters_own(transaction: GameTransaction, master: Person) -> store.GameRow:
    transaction.campaign.require_master(master)
    return transaction.campaign.row


def _without(users: list[int], person: Person) -> list[int]:
    return [user for user in users if user != person.id]


async def _announce(transaction: GameTransaction, master: Person, text: str) -> None:
    await transaction.note_power(power_lines.line(markdown(text), powers.byline(master)))
    await transaction.post(Post(f"{markdown(text)}\n{powers.byline(master)}"))
