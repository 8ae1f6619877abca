"""A short game of Planets with secret orders, and ways to get at its record."""

import json

from bot.history import archive
from bot.history.volumes import Volumes
from bot.imports import importing
from bot.imports.verification import Verification
from rulesets.kernel.journal import journal


async def secret_game(server, players=None, **options):
    await server.begin("planets", players or [server.ann, server.bob], orders="secret", **options)


async def neighbour_of(server, seat):
    """The name of a free region beside a seat's capital."""
    game = (await server.campaign()).game
    board = game.table.board
    return board.name(board[game.state.realms[seat].capital].neighbours[0])


async def file_of(panel):
    return await panel.message.attachments[-1].read()


async def exported(server, member, **options):
    return await file_of(await server.panel(member, "gm export", **options))


def volumes_of(data):
    volumes = Volumes(importing.UNPACKED_MEGABYTES)
    volumes.add(data)
    return volumes


def verified(data):
    check = Verification(archive.read(data, 64))
    list(check.links())
    return check


def rechained(document):
    """What a careful forger does: give every entry the head that it now makes."""
    head = journal.first_head(document["campaign"])
    for seq, line in enumerate(document["journal"], start=1):
        line["seq"] = seq
        entry = journal.decode(json.dumps({k: v for k, v in line.items() if k != "head"}))
        line["head"] = head = journal.next_head(head, journal.face_of(entry))
    return document | {"head": head}
