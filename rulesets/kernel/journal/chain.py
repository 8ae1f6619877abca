"""Checking a journal's hashes and dice, which takes no rules."""

from collections.abc import Iterable, Mapping

from rulesets.kernel import dice
from rulesets.kernel.dice import Roll
from rulesets.kernel.journal import journal
from rulesets.kernel.journal.journal import Entry, Face


class Flaw(Exception):
    """The first entry of a journal that is wrong, counted from 1."""

    def __init__(self, seq: int, problem: str) -> None:
        super().__init__(f"Entry {seq} is wrong: {problem}.")
        self.seq = seq


class Chain:
    def __init__(self, campaign: str, seeds: Mapping[str, bytes]) -> None:
        self.campaign = campaign
        self.seeds = seeds
        self.head = journal.first_head(campaign)
        self.length = 0
        self.commitments: dict[str, str] = {}
        self.checked = 0
        self.unchecked = 0
        """Rolls whose seed or trigger is still secret."""
        self._period = 0

    def add(self, link: Entry | Face, head: str) -> None:
        """Take the next entry and the head that it claims, or raise a `Flaw`."""
        self.length += 1
        if link.seq != self.length:
            raise self.flaw(f"it is missing or out of order, and entry {link.seq} is in its place")
        try:
            face = journal.face_of(link) if isinstance(link, Entry) else link
        except IndexError:
            raise self.flaw("it tells of a roll that it does not hold") from None
        self._check_seeds(face)
        if isinstance(link, Entry):
            self._check_rolls(link.rolls, link.period, link.rolled_with or link.trigger)
        else:
            rolls = (roll for event in link.events for roll in event.rolls)
            self._check_rolls(rolls, link.period, link.rolled_with)
        self.head = journal.next_head(self.head, face)
        if head != self.head:
            raise self.flaw("it was altered, since it does not give the chain head beside it")

    def flaw(self, problem: str) -> Flaw:
        return Flaw(self.length, problem)

    def _check_seeds(self, face: Face) -> None:
        for name, promised in face.commitments.items():
            if name in self.commitments:
                raise self.flaw("it commits to a seed for the second time")
            if name in self.seeds and dice.commitment(self.seeds[name]) != promised:
                raise self.flaw(f"the seed given for “{name[:20]}” is not the one it commits to")
            self.commitments[name] = promised
        if face.period != self._period or journal.period_name(face.period) not in self.commitments:
            raise self.flaw("it is not in the dice period that was open")
        if journal.period_name(self._period + 1) in face.commitments:
            self._period += 1

    def _check_rolls(self, rolls: Iterable[Roll], period: int, trigger: str | None) -> None:
        seed = self.seeds.get(journal.period_name(period))
        for roll in rolls:
            if seed is None or trigger is None:
                self.unchecked += 1
            elif dice.holds(roll, seed, self.campaign, trigger):
                self.checked += 1
            else:
                raise self.flaw(f"its roll of {roll.value} is not what the seed gives")
