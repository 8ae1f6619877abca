"""Writing factions, keywords and the homes of uniques on the map."""

from collections import Counter
from collections.abc import Sequence
from string import capwords

from rulesets.kernel.dice import Rng
from rulesets.kernel.names import Choice, find, fold
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean
from rulesets.kernel.wording import say
from rulesets.league.model.actions import SetTerritory
from rulesets.league.model.figures import Figure, Key, keyword_meant
from rulesets.league.model.world import Ctx, World

_DEALS = 30
_TERRITORIES_PER_HOME = 4


def deal(world: World, rng: Rng) -> None:
    keys = _keys_to_deal(world.catalogue, len(world.territories))
    clashes = len(world.territories) ** 2
    for _ in range(_DEALS if keys else 0):
        dealt = _deal_keys(world, keys, rng)
        found = sum(dealt[p] == dealt[other] for p in dealt for other in world.borders(p))
        if found < clashes:
            world.state.keys, clashes = dealt, found
        if not clashes:
            break
    _deal_homes(world, rng)


def _keys_to_deal(catalogue: Sequence[Figure], most: int) -> list[Key]:
    """Where there is no room for them all, those that unlock the most figures between them."""
    troops = [set(f.keys) for f in catalogue if f.rarity != "unique"]
    troops = troops or [set(figure.keys) for figure in catalogue]
    uses = Counter(key for keys in troops for key in keys)
    if len(uses) <= most:
        return sorted(uses)
    chosen: list[Key] = []
    while len(chosen) < most:
        news = Counter(key for keys in troops for key in keys)
        chosen.append(best := max(uses, key=lambda key: (news[key], uses[key], key)))
        troops = [keys for keys in troops if best not in keys]
        del uses[best]
    return chosen


def _deal_keys(world: World, keys: list[Key], rng: Rng) -> dict[str, Key]:
    """A whole set at a time, each card avoiding its like next door if it can."""
    dealt: dict[str, Key] = {}
    hand: list[Key] = []
    for place in rng.shuffled(world.territories):
        hand = hand or rng.shuffled(keys)
        beside = {dealt.get(other) for other in world.borders(place)}
        dealt[place] = next((key for key in hand if key not in beside), hand[0])
        hand.remove(dealt[place])
    return dealt


def _deal_homes(world: World, rng: Rng) -> None:
    """A home that is on this map is kept. Any other gets a territory far from the rest."""
    homes = world.state.homes
    uniques = [figure for figure in world.catalogue if figure.rarity == "unique"]
    sites = {fold(world.name(place)): place for place in world.territories}
    lodged = [sites[fold(f.home)] for f in uniques if f.home and fold(f.home) in sites]
    most = max(1, len(world.territories) // _TERRITORIES_PER_HOME)
    for figure in uniques:
        home = fold(figure.home) if figure.home else f"home of {figure.name}"
        if home not in sites:
            candidates = sorted(set(lodged) if len(set(lodged)) >= most else world.territories)
            steps, crowd = world.board.steps_from(lodged), Counter(lodged)
            ranks = {place: (-crowd[place], min(steps.get(place, 3), 3)) for place in candidates}
            sites[home] = max(rng.shuffled(candidates), key=ranks.__getitem__)
            lodged.append(sites[home])
        homes[figure.name] = sites[home]


def factions(world: World) -> list[str]:
    return sorted({faction for figure in world.catalogue for faction in figure.factions})


def keywords(world: World) -> list[str]:
    return sorted({keyword for figure in world.catalogue for keyword in figure.keywords})


def set_territory(world: World, _: int, action: SetTerritory, ctx: Ctx) -> None:
    state, place = world.state, action.territory
    if world.options.free_lists:
        raise Refusal("With free lists a territory has only a perk, which your panel sets.")
    if place not in world.territories:
        raise Refusal(f"{world.name(place)} is a sea, and has no faction or keyword.")
    if state.phase == "battles":
        raise Refusal("Today's warbands have been paid for. Change the map after the close.")
    key, changes = state.keys.get(place), []
    if action.faction or action.keyword:
        key = rekeyed(world, place, action.faction, action.keyword)
        changes.append(say("league.keyed", faction=key.faction, keyword=key.keyword))
    if action.unique is not None:
        unique = among(action.unique, sorted(state.homes), "unique")
        state.homes[unique] = place
        changes.append(say("league.housed", figure=unique))
    if not changes:
        raise Refusal("Give a faction, a keyword or a unique for it.")
    if key:
        state.keys[place] = key
    ctx.emit(
        say("league.territory", place=world.name(place), changes=changes), "C2", places=[place]
    )


def rekeyed(world: World, place: str, faction: str | None, keyword: str | None) -> Key:
    """A territory's key, with whichever halves were typed in place of its own."""
    old = world.state.keys.get(place, Key("", ""))
    return Key(
        among(capwords(faction or old.faction), factions(world), "faction"),
        among(keyword_meant(keyword or old.keyword), keywords(world), "keyword"),
    )


def among(typed: str, words: list[str], noun: str) -> str:
    return str(find(clean(typed), [Choice(word, word) for word in words], noun).value)
