"""A club's lobby: a team, a member who is not on Discord, and a campaign already under way."""

from itertools import cycle

from bot.campaign import Person
from bot.manage import lobby, proxies, starting_positions, teams
from bot.manage.empires import Wishes
from bot.manage.starting_positions import Draft
from rulesets.kernel.engine import position_sheets
from tests.support.table import MASTER

MATE, DAY = Person(50, "Mate"), 4


async def gather_club(host, game_id):
    """Person 1 has a seat already. Answers with the territories that the sheet gives each seat."""
    referee, games = host.referee, host.games
    campaign = await games.get(game_id)
    await teams.apply(referee, campaign, MATE, campaign.own_seats(Person(1, "P1"))[0])
    await teams.admit(referee, game_id, Person(1, "P1"), MATE.id)
    await proxies.seat(referee, await games.get(game_id), MASTER, "Eve", MASTER, Wishes(), "eve")
    campaign = await games.get(game_id)
    seats = lobby.starting_seats(campaign)
    blank = await starting_positions.try_out(games, campaign, seats, Draft(len(seats)))
    owners = {}
    for place in blank.atlas.board.places.values():
        if place.kind == "land" and len(owners) < 3 * len(seats):
            owners[place.name] = seats[len(owners) // 3].name
    lines = [",".join(row) for row in zip(owners, owners.values(), cycle(["x", "", ""]))]
    sheet = "\n".join(["Territory,Owner,Capital", *lines]).encode()
    rows, _ = position_sheets.read(campaign.ruleset, campaign.options, sheet)
    draft = Draft(len(seats), DAY, rows)
    trial = await starting_positions.try_out(games, campaign, seats, draft)
    async with lobby.before_start(referee, game_id, MASTER) as transaction:
        await starting_positions.keep(transaction, MASTER, draft, trial)
    return owners
