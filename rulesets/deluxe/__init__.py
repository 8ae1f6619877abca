"""Deluxe: auctions for capitals, then the classic war game on an empty world."""

from rulesets.deluxe.ruleset import RULESET

__all__ = ["RULESET"]
