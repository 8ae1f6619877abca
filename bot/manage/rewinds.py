"""Rewinding a game: where to, what that undoes, and who must agree."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import msgspec

from bot.campaign import Campaign, Person
from bot.manage import powers
from bot.messages.buttons import key
from bot.messages.markup import markdown
from bot.messages.posts import Post
from bot.referee.games import Games
from bot.referee.referee import Order, Referee, Ruling
from bot.slow_lane import Progress, unwatched
from models.records import EntryRow
from rulesets.kernel.engine import amending
from rulesets.kernel.engine.controls import Rewind
from rulesets.kernel.engine.rewinding import moment_of
from rulesets.kernel.forms import MASTER
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import bold, code, count, empire, listing

MAX_CHANGES = 10
_REWOUND = "The game has been rewound since, so look again."


@dataclass(frozen=True)
class Plan:
    dawn: int
    earlier: int | None
    later: int | None
    text: str
    """What it undoes, in marked text that anybody may read."""


class _Move(NamedTuple):
    actor: int
    kind: str
    dawn: bool
    by_a_person: bool


class _Outline(msgspec.Struct):
    """As much of an entry as a plan needs, which is far quicker to read than all of it."""

    actor: int
    action: dict[str, object]
    trigger: str
    dawn: bool = False


async def dawn_for(games: Games, campaign: Campaign, day: int | None) -> int:
    """The start of a day. By default the last dawn, or the one before if nobody has moved since."""
    dawns = await _dawns(games, campaign)
    if day is not None:
        began = (await games.as_of(campaign.row, min(dawns))).started().summary().day
        starts = {max(reached + 1, began): dawn for dawn, reached in dawns.items()}
        today = campaign.started().summary().day
        if (first := min(dawns)) not in starts.values() or not today:
            starts[dawns[first]] = first  # Before a draft, say.
        if day not in starts or day > today:
            raise Refusal(f"Choose a day from {min(starts)} to {today}.")
        return starts[day]
    *earlier, last = dawns
    since = await _moves_after(games, campaign, last)
    return last if not earlier or any(move.by_a_person for move in since) else earlier[-1]


async def plan(games: Games, campaign: Campaign, dawn: int, progress: Progress = unwatched) -> Plan:
    dawns = list(await _dawns(games, campaign))
    if dawn not in dawns:
        raise Refusal(_REWOUND)
    past = (await games.as_of(campaign.row, dawn)).started()
    then, moment = past.summary(), moment_of(past.ruleset, past.state, past.table)
    undone = await _moves_after(games, campaign, dawn, progress)
    lines = [f"Rewinding to the start of {moment} undoes:"]
    if closes := sum(n for move, n in undone.items() if move.dawn and move.kind != "rewind"):
        lines.append(f"• {count(closes, 'turn' if past.ruleset.options.in_turns else 'close')}")
    if actors := sorted({move.actor for move in undone if move.actor > 0}):
        lines.append(
            f"• every order and roll since then by {listing(map(empire, actors), most=20)}"
        )
    if adjusted := sum(n for move, n in undone.items() if move.kind == "adjust"):
        lines.append(f"• {count(adjusted, 'adjustment')}")
    game = campaign.started()
    if rules := amending.rules_at(game, past.ledger).keys() | game.ledger.pending.keys():
        lines.append(f"• the change of {listing(map(code, sorted(rules)))}")
    before = {row.seat: row.detail for row in then.standings}
    changes = [
        f"• {empire(row.seat)}: {row.detail} → {before.get(row.seat, 'joins again')}"
        for row in campaign.started().summary().standings
        if before.get(row.seat) != row.detail
    ]
    lines += changes[:MAX_CHANGES]
    if more := changes[MAX_CHANGES:]:
        lines.append(f"• the standing of {count(len(more), 'more empire')}")
    if len(lines) == 1:
        lines.append("• nothing yet")
    lines.append("The log keeps it all. Players keep their seats, and the dice will be new.")
    at = dawns.index(dawn)
    return Plan(
        dawn, dawns[at - 1] if at else None, next(iter(dawns[at + 1 :]), None), "\n".join(lines)
    )


async def rewind(
    referee: Referee, campaign: Campaign, master: Person, dawn: int, period: int, trigger: str
) -> Ruling | None:
    """None if another player must agree first, and has been asked."""
    campaign.require_master(master)
    _check_fresh(campaign, period)
    if not powers.has_rivals(campaign, master):
        if dawn not in await _dawns(referee.games, campaign):
            raise Refusal(_REWOUND)

        def decide(locked: Campaign) -> Order:
            _check_fresh(locked, period)
            return powers.master_order(locked, master, Rewind(dawn))

        return await referee.act(campaign.id, trigger, decide)
    shown = await plan(referee.games, campaign, dawn)
    text = (
        f"{bold(master.name)}, who is game master and also plays, asks to rewind. One other "
        f"player must agree.\n{shown.text}"
    )
    agree = key("Agree to rewind", "agree", campaign.id, dawn, period, master.id, style="danger")
    async with referee.transaction(campaign.id) as transaction:
        await transaction.post(Post(markdown(text, campaign.roster), keys=(agree,)))
    return None


async def consent(
    referee: Referee,
    game_id: int,
    player: Person,
    dawn: int,
    period: int,
    master_id: int,
    trigger: str,
) -> Ruling:
    def decide(campaign: Campaign) -> Order:
        _check_fresh(campaign, period)
        return powers.agreed_order(campaign, player, campaign.ever_held_by(master_id), Rewind(dawn))

    return await referee.act(game_id, trigger, decide)


def _check_fresh(campaign: Campaign, period: int) -> None:
    """Within one dice period the list of dawns cannot change."""
    if campaign.started().ledger.period != period:
        raise Refusal("The game has moved on since then, so nothing was rewound.")


async def _moves_after(
    games: Games, campaign: Campaign, dawn: int, progress: Progress = unwatched
) -> Counter[_Move]:
    moves, read = Counter[_Move](), 0
    async for rows in games.runs_after(campaign, dawn):
        await campaign.work(moves.update, (_move_in(row) for row in rows if not row.undone))
        await progress((read := read + len(rows)) / (campaign.row.revision - dawn))
    return moves


def _move_in(row: EntryRow) -> _Move:
    entry = msgspec.json.decode(row.body, type=_Outline)
    kind, ordered = str(entry.action["type"]), not entry.trigger.startswith("computer:")
    by_a_person = kind == "adjust" if entry.actor == MASTER else entry.actor > 0 and ordered
    return _Move(entry.actor, kind, entry.dawn, by_a_person)


async def _dawns(games: Games, campaign: Campaign) -> dict[int, int]:
    if campaign.started().ledger.result:
        raise Refusal("This game is over and its secrets are out, so it cannot be rewound.")
    dawns = await games.dawns(campaign)
    if not dawns:
        raise Refusal("This game has no earlier day to go back to.")
    return dawns
