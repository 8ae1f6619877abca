"""A player's own page: what they hold, what they are asked and what they have ordered."""

from collections.abc import Iterator

from rulesets.fealty.model import chain, land
from rulesets.fealty.model.actions import Align, Build
from rulesets.fealty.model.alignments import BECOMES, EPITHETS, FEUDAL, FIGHTS
from rulesets.fealty.model.economy import WARES
from rulesets.fealty.model.state import Offer
from rulesets.fealty.model.view import Outlook
from rulesets.fealty.rules import building, honours, oaths, offers, orders, standings, warfare
from rulesets.kernel.prompts import Briefing
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import bold, code, count, empire, listing


def briefing(view: Outlook) -> Briefing:
    if view.me.out:
        return Briefing([f"Your empire was destroyed. {code('/join')} starts a new one."])
    given = [f"{orders.spell(view, order)}." for order in view.vault.orders]
    given += [_spell_offer(view, offer) for offer in view.offers if view.seat not in offer.silent]
    position = _holdings(view) + (_prospects(view) if view.playing else _honoured(view))
    return Briefing(position, given, list(_standing_orders(view)))


def _standing_orders(view: Outlook) -> Iterator[str]:
    me = view.me
    if me.lords:
        yield f"If your lord converts, you {'follow' if view.vault.follows else 'stay as you are'}."
    if me.colour in FEUDAL and (me.vassals or me.delegates):
        if (taker := chain.receiver(view.world, view.seat)) != view.seat:
            yield f"Oaths offered to you or your vassals go to {empire(taker)}."
        else:
            taken = "stay with them" if me.delegates else "come to you"
            yield f"Oaths offered to your vassals {taken}."


def _holdings(view: Outlook) -> list[str]:
    world, me, vault = view.world, view.me, view.vault
    size = f"{count(len(me.land), 'tile')} around {land.home(world, view.seat)}"
    points = count(standings.scores(world, view.options)[view.seat], "point")
    upkeep = f", less {vault.armies * view.options.upkeep} upkeep" if vault.armies else ""
    purse = [f"{_part(view.gold_left, vault.gold)} gold", count(view.actions_left, "action")]
    if vault.armies:
        purse.append(
            f"{_part(view.armies_left, vault.armies)} arm{'ies' if vault.armies > 1 else 'y'}"
        )
    lines = [
        f"{bold(me.colour.title())}, the {EPITHETS[me.colour]} · {size} · {points}",
        f"To spend: {bold(listing(purse))}.",
        f"Your land yields {land.income(world, view.seat, view.options)} gold a round{upkeep}.",
    ]
    factories = [count(me.factories, "factory", "factories")] * bool(me.factories)
    level = f" (you are level {chain.levels(world)[view.seat]})" if me.vassals else ""
    earned = view.options.rewards.get(me.colour)
    facts = {
        f"{me.colour.title()} scores {earned}": earned
        and count(standings.reward(world, view.seat, view.options), "point") + " now",
        "Built": listing([*factories, *me.vehicles]),
        "Too dear for now": listing(_out_of_pocket(view), most=4),
        "Traps": listing(vault.traps, most=6),
        "You tithe to": listing(map(empire, me.lords)),
        "Vassals": listing(map(empire, me.vassals), most=6) + level,
        "Allies": listing(map(empire, view.allies), most=6),
    }
    lines += [f"{label}: {value}." for label, value in facts.items() if value]
    heeded = (lord for lord in me.lords if lord in vault.instructions)
    return lines + [f"{empire(lord)} orders: “{vault.instructions[lord]}”" for lord in heeded]


def _honoured(view: Outlook) -> list[str]:
    won = [title for title, seats in honours.awards(view).items() if view.seat in seats]
    return [f"🎖️ {title}." for title in won]


def _part(left: int, whole: int) -> str:
    return str(whole) if left == whole else f"{max(0, left)} of {whole}"


def _out_of_pocket(view: Outlook) -> list[str]:
    """The Build menu leaves these out, so this is where a player learns what to save for."""
    planned = view.ordered(Build)
    prices = {w: view.price(Build(w)) for w in WARES if not building.barred(view, w, planned)}
    dear = (what for what in prices if prices[what] > view.gold_left and what != "repair")
    return [f"{what} ({prices[what]})" for what in sorted(dear, key=prices.__getitem__)]


def _prospects(view: Outlook) -> list[str]:
    me, foes = view.me, listing(map(str.title, FIGHTS[view.me.colour])) or "nobody"
    foes = "everybody" if me.colour == "black" else foes
    near = [empire(seat) for seat in view.neighbours if not warfare.peace_with(view, seat)]
    border = f" On your border: {listing(near, most=5)}." if near else ""
    lines = ["", f"{bold('You may fight')} {foes}.{border}"]
    if me.colour == "white":
        safe = f" from round {view.comes_of_age(view.seat)}" if view.is_newcomer(view.seat) else ""
        lines[-1] += f" Only Black may attack you{safe}."
        if hunters := [s for s in view.neighbours if view.world.empires[s].colour == "black"]:
            lines[-1] += f" ❗ Black on your border: {listing(map(empire, hunters), most=5)}."
    if me.colour == "black":
        lines.append(f"{bold('You may become')} nothing else: Black is for ever.")
    elif view.world.day < (day := oaths.next_conversion(view)):
        lines.append(f"{bold('You may become')} Black now, or another colour from round {day}.")
    else:
        prices: dict[str, list[str]] = {}
        for colour in BECOMES[me.colour]:
            prices.setdefault(_price_of(view, Align(colour)), []).append(colour.title())
        ways = [f"{listing(colours, 'or')}: {price}" for price, colours in prices.items()]
        if len(ways) == 1:
            lines.append(f"{bold('You may become')} {ways[0]}.")
        else:
            lines += [bold("You may become"), *(f"• {way}" for way in ways)]
    asking = (offer for offer in view.offers if view.seat in offer.silent)
    return lines + [_question(view, offer) for offer in asking]


def _question(view: Outlook, offer: Offer) -> str:
    """Where there is no button for yes, this says why."""
    amount = f" of {offer.gold} gold" if offer.gold else ""
    line = f"❗ {empire(offer.sender)}'s {offers.NOUNS[offer.kind]}{amount} awaits you."
    try:
        offers.check_yes(view, offers.yes_to(offer))
    except Refusal as refusal:
        return f"{line} {refusal}"
    return line


def _price_of(view: Outlook, wish: Align) -> str:
    if view.oath and view.oath.colour == wish.colour:
        return "you have offered your oath"
    try:
        return str(oaths.terms(view, wish))
    except Refusal as refusal:
        return f"not now. {refusal}"


def _spell_offer(view: Outlook, offer: Offer) -> str:
    if offer.sender != view.seat:
        deed = "Surrender to" if offer.kind == "surrender" else "Accept the oath of"
        return f"{deed} {empire(offer.sender)}."
    waiting = f"waiting for {listing(map(empire, offer.silent))}" if offer.silent else "accepted"
    return f"Your {offers.NOUNS[offer.kind]}: {waiting}."
