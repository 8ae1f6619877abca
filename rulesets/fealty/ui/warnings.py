"""What an order would waste, and the price of a step that is hard to undo."""

from rulesets.fealty.model import actions
from rulesets.fealty.model.actions import Align, Annex, Build, Give, Scout, Swear
from rulesets.fealty.model.economy import VEHICLES, Item
from rulesets.fealty.model.view import Outlook
from rulesets.fealty.rules import oaths, orders, warfare
from rulesets.fealty.rules.legality import allowed
from rulesets.kernel.forms import Action
from rulesets.kernel.text import bold, count, empire, listing
from rulesets.kernel.wording import share
from rulesets.shared.pacts import BreakPact

_PAID_IN_TURN = (Annex, Build, Scout, Give)


def preview(view: Outlook, action: Action) -> str | None:
    return " ".join(filter(None, [_price(view, action), warning(view, action)])) or None


def warning(view: Outlook, action: Action) -> str | None:
    if not view.playing:
        return None
    match action:
        case Align() | Swear() if allowed(view, action):
            terms = oaths.terms(view, action)
            final = view.options.at_once and not terms.lords
            said = ["That happens at once, and cannot be taken back."] * final
            return " ".join(filter(None, [*said, _crowded_out(view, terms.fee)])) or None
        case actions.Concede() if allowed(view, action):
            return _crowded_out(view, view.options.ransom(view.vault.gold))
        case actions.Expel() if allowed(view, action):
            return _expulsion(view, action.empire)
        case BreakPact():
            return "The alliance ends after this round's fighting. Notice cannot be taken back."
        case actions.AbandonTiles():
            lost = [
                str(orders.spell(view, o)) for o in view.ordered(Build) if o.tile in action.tiles
            ]
            return f"That comes first at the close, so you lose: {listing(lost)}." if lost else None
        case actions.BuildOnTiles():
            return _wasted_build(view, action)
        case actions.AttackTiles():
            return _hopeless(view, action)
    return None


def _price(view: Outlook, action: Action) -> str | None:
    match action:
        case Align() | Swear() if allowed(view, action):
            terms = oaths.terms(view, action)
            price = f"{terms.colour.title()}: {terms}."
            return " ".join([price, *map(str, oaths.consequences(view, terms.colour))])
        case actions.Concede():
            colour = view.world.empires[action.empire].colour
            gold, tithe = view.options.ransom(view.vault.gold), share(view.options.tithe_pct)
            price = f"You would pay {gold} gold, then {tithe} of your income."
            turning = map(str, oaths.consequences(view, colour))
            return " ".join([price, f"You would be {colour.title()}.", *turning])
        case actions.Renounce():
            return f"You leave {listing(map(empire, view.me.lords))} at the close, and stay Black."
    return None


def _crowded_out(view: Outlook, fee: int) -> str | None:
    """The orders that the close would drop, since it takes a fee before anything is spent."""
    gold, paid, dropped = view.vault.gold - fee, list[actions.Order](), []
    for order in (order for kind in _PAID_IN_TURN for order in view.ordered(kind)):
        if (price := view.price(order, paid)) > gold:
            dropped.append(str(orders.spell(view, order)))
        else:
            gold -= price
            paid.append(order)
    if not fee or not dropped:
        return None
    return f"The {fee} gold is taken first, which leaves too little for: {listing(dropped)}."


def _expulsion(view: Outlook, seat: int) -> str:
    vassal, who = view.world.empires[seat], empire(seat)
    if vassal.colour == "black":
        return f"At the close {who} leaves your service, stays Black, and tithes to you no more."
    freed = f" Its vassals go free: {listing(map(empire, vassal.vassals))}." * bool(vassal.vassals)
    return (
        f"At the close {who} turns {bold('Grey')}, and may then fight you. It loses every lord and "
        f"ally, and would pay a new fee to come back.{freed}"
    )


def too_late(view: Outlook, what: Item) -> bool:
    for_war = what in ("army", "wall", "castle", "trap", "factory", *VEHICLES)
    return for_war and view.world.day == view.options.length


def _wasted_build(view: Outlook, action: actions.BuildOnTiles) -> str | None:
    if too_late(view, action.what):
        return "This is the last round, and building comes after its fighting: it will do nothing."
    return None


def _hopeless(view: Outlook, action: actions.AttackTiles) -> str | None:
    lost = [
        tile
        for tile in action.tiles
        if tile in view.world.tiles
        and not warfare.chance(view, action.armies, warfare.seen_defence(view, tile))
    ]
    force = count(action.armies, "army", "armies")
    return f"No throw of the dice wins at {listing(lost)} with {force}." if lost else None
