"""Seats outlive their players: one is replaced by a game master, or has left the server."""

from collections.abc import Iterable

import discord

from bot.campaign import Campaign, Person
from bot.manage import powers, seating, teams
from bot.messages.markup import markdown
from bot.referee.referee import Referee
from bot.referee.transaction import GameTransaction
from models import store
from rulesets.kernel.engine.controls import Hand
from rulesets.kernel.forms import CLOCK
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import bold, code, empire

UNKNOWN_MEMBER = 10007


async def replace(
    referee: Referee, game_id: int, master: Person, seat: int, heir: Person | None, trigger: str
) -> Campaign:
    """With no heir, the computer plays the seat."""
    async with referee.transaction(game_id) as transaction:
        campaign = transaction.campaign
        campaign.require_master(master)
        _check_replaceable(campaign, master, seat, heir)
        if powers.plays(campaign, master) and set(campaign.team_at(seat)) - {master.id}:
            await seating.remember(transaction, [campaign.seats[seat - 1]], ousted=True)
        if heir and master.id in campaign.seats[seat - 1].team:
            gone = seating.Yielded(user=master.id, seat=seat, ousted=False, yielded=True)
            former = [each for each in campaign.row.former_players if each != gone]
            await store.change_game(transaction.db, campaign.row, former_players=[*former, gone])
        if heir:
            heir = master if heir.id == master.id else heir  # Manage Server may be their title.
            await seating.hand_to(transaction, heir, seat, trigger, powers.byline(master))
        elif campaign.by_computer(seat):
            raise Refusal(f"The computer already plays {empire(seat)}. Name a player to seat one.")
        else:
            await _hand_to_computer(transaction, seat, trigger, powers.byline(master))
    return campaign


async def notice_departures(
    referee: Referee, guild: discord.Guild, campaign: Campaign, seats: Iterable[int]
) -> None:
    """Being told who leaves takes a privileged intent, so Discord is asked about these seats."""
    users = {user: seat for seat in seats for user in campaign.users_at(seat)}
    for user, seat in users.items():
        if await _has_left(guild, user):
            async with referee.transaction(campaign.id) as transaction:
                now = transaction.campaign
                if now.over or await teams.part_with(transaction, user):
                    continue
                if now.user_at(seat) == user:
                    why = markdown(f"{bold(now.seats[seat - 1].player)} has left the server.")
                    await _hand_to_computer(transaction, seat, f"left:{now.row.revision}", why)


async def _has_left(guild: discord.Guild, user: int) -> bool:
    try:
        await guild.fetch_member(user)
    except discord.HTTPException as error:
        return error.code == UNKNOWN_MEMBER
    return False


async def _hand_to_computer(
    transaction: GameTransaction, seat: int, trigger: str, byline: str
) -> None:
    for held in seating.kept_together(transaction.campaign, seat):
        hand = Hand(held.number, computer=True)
        await transaction.play(CLOCK, hand, f"{trigger}:{held.number}", byline=byline)


def _check_replaceable(campaign: Campaign, master: Person, seat: int, heir: Person | None) -> None:
    """A game master who plays could otherwise unseat whoever withholds their consent."""
    proxied = campaign.seats[seat - 1].off_discord and not campaign.by_computer(seat)
    rival = proxied or bool(set(campaign.team_at(seat)) - {master.id})
    interested = powers.plays(campaign, master) or (heir and heir.id == master.id)
    if rival and interested and not campaign.started().ledger.absences.get(seat):
        raise Refusal(
            "As you play too, you can replace only a player who has missed a deadline. They can "
            f"{code('/leave')}, or a game master who does not play can replace them."
        )
