"""What moves leave to be stored: their entries, their posts and the game. It needs no database."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import msgspec
from msgspec import Struct

from bot.campaign import Campaign
from bot.messages import announcements, power_lines
from bot.messages.posts import Post
from models.documents import packing
from models.documents.snapshots import SnapshotRow
from rulesets.kernel.dice import commitment
from rulesets.kernel.engine import controls
from rulesets.kernel.engine.game import load, table_of
from rulesets.kernel.engine.ledger import Ledger
from rulesets.kernel.engine.moves import Move, Outcome
from rulesets.kernel.journal import journal
from rulesets.kernel.prompts import Summary

Entropy = Callable[[str], bytes]
"""32 unpredictable bytes, for the purpose named."""


class Played(Struct):
    """A move that has been applied to the game in memory."""

    move: Move
    outcome: Outcome
    seed: bytes
    day: int
    byline: str = ""
    board: str | None = None
    """The digest of the one that it brought."""
    earlier: str | None = None
    """What a rewind went back to, if a replay under today's rules would not arrive at it."""


@dataclass
class Minutes:
    campaign: Campaign
    """With a row of its own, which runs ahead of the stored one."""
    entropy: Entropy
    entries: list[dict[str, Any]] = field(default_factory=list)
    posts: list[Post] = field(default_factory=list)
    askers: set[int] = field(default_factory=set)
    """The seats whose moves left a post with buttons."""
    in_order: int = 0
    """So many of the posts keep their places, since the last of them may answer an earlier one."""
    next_seed: bytes | None = None
    power_used: str | None = None
    summary: Summary | None = None
    """Where the last move brought a dawn."""

    @classmethod
    def of(cls, campaign: Campaign, entropy: Entropy) -> "Minutes":
        return cls(replace(campaign, row=msgspec.structs.replace(campaign.row)), entropy)

    def add(
        self, played: Played, powers_used: Sequence[str] = (), before: Summary | None = None
    ) -> journal.Entry:
        """Before any further move is played. One that ends a dice period must be the last."""
        campaign, row, game = self.campaign, self.campaign.row, self.campaign.started()
        action, outcome = played.move.action, played.outcome
        if outcome.reseeded and not game.ledger.result:
            self.next_seed = self.entropy(f"period {game.ledger.period}")
        entry = self._entry(played)
        body = journal.encode(entry)
        row.head = journal.next_head(row.head, journal.face_of(entry, body))
        row.revision, row.rules, row.board = entry.seq, entry.rules, played.board or row.board
        if game.ledger.result:
            row.occupies = None
            row.former_players = [each for each in row.former_players if each["user"] > 0]
        fired = action.key if isinstance(action, controls.Fire | controls.Force) else None
        self.entries.append(
            {
                "seq": entry.seq,
                "day": entry.day,
                "board": entry.board,
                "trigger": entry.trigger,
                "closes": fired and f"{row.rewinds}:{fired}",
                "body": body.decode(),
                "head": row.head,
            }
        )
        self.power_used = power_lines.of_move(campaign, outcome, played.byline)
        self.summary = game.summary() if outcome.dawned else None
        told = announcements.posts_for(
            campaign, action, outcome, played.byline, powers_used, self.summary, before
        )
        self.posts += told
        if any(post.keys for post in told):
            self.askers.add(entry.actor)
        if action.answers_offer and entry.action["empire"] in self.askers:
            self.in_order = len(self.posts)
        elif told and len(self.entries) > 1 and not (outcome.dawned or campaign.options.in_turns):
            # Among computers' moves, offers go last: the rolls can then be sent as one message.
            loose = slice(self.in_order, None)
            self.posts[loose] = sorted(self.posts[loose], key=lambda post: not post.is_plain)
        return entry

    def close(self) -> tuple[bytes, tuple[Ledger, Any]]:
        """Pack the game, and read it back: what cannot be read must not be committed."""
        game = self.campaign.started()
        document = game.dump()
        self.campaign.row.packed = packed = packing.pack(document)
        return packed, load(game.ruleset, document)

    def summary_of(self, dawn: SnapshotRow) -> Summary:
        """How the last dispatch left the game, for the next one to tell what has changed."""
        game, ruleset = self.campaign.started(), self.campaign.ruleset
        ledger, state = load(ruleset, dawn.document)
        options = ruleset.options.settle(self.campaign.row.options)
        table = table_of(game.table.board, options, ledger, ruleset.revision)
        return replace(game, table=table, ledger=ledger, state=state).summary()

    def _entry(self, played: Played) -> journal.Entry:
        row, game = self.campaign.row, self.campaign.started()
        move, outcome, seeds = played.move, played.outcome, {}
        if self.next_seed:
            seeds[journal.period_name(game.ledger.period)] = self.next_seed
        if row.revision == 0:
            seeds |= {journal.period_name(0): played.seed, journal.HIDDEN: row.hidden_seed}
        if move.hidden_seed:
            seeds[journal.hidden_name(len(self.campaign.hidden_seeds))] = move.hidden_seed
        exportable = game.ledger.result or isinstance(move.action, controls.Unseal)
        return journal.Entry(
            seq=row.revision + 1,
            day=played.day,
            at=move.at,
            actor=move.actor,
            action=msgspec.to_builtins(move.action, str_keys=True),
            trigger=move.trigger,
            rolled_with=outcome.trigger if outcome.trigger != move.trigger else None,
            holds=move.holds,
            period=game.ledger.period - outcome.reseeded,
            rules=game.ruleset.revision,
            rolls=outcome.rolls,
            events=outcome.events,
            salt=self.entropy(f"salt {row.revision}")[:16].hex(),
            dawn=outcome.dawned,
            board=played.board,
            commitments={name: commitment(secret) for name, secret in seeds.items()},
            state=journal.digest(game.dump(canonical=True)) if outcome.reseeded else None,
            checkpoint=row.document if row.rules != game.ruleset.revision else None,
            earlier=played.earlier,
            position=journal.position_digest(game.dump().decode()) if exportable else None,
        )
