"""Asking to convert or to swear: who must accept, and what it would cost now."""

from msgspec import Struct
from msgspec.structs import replace

from rulesets.fealty.model import chain, hexes, land
from rulesets.fealty.model.actions import Align, Swear
from rulesets.fealty.model.alignments import BECOMES, FEUDAL, PRIMARIES, Colour
from rulesets.fealty.model.state import Ctx, Offer
from rulesets.fealty.model.view import Outlook
from rulesets.fealty.rules import offers, orders, standings
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code, empire, listing
from rulesets.kernel.wording import Phrase, say, sentences


class Terms(Struct, frozen=True):
    colour: Colour
    lords: tuple[int, ...] = ()
    fee: int = 0
    founds: bool = False
    tithe_pct: int = 0

    @property
    def phrase(self) -> Phrase:
        return say(
            "fealty.terms", lords=self.lords, fee=self.fee, founds=self.founds, tithe=self.tithe_pct
        )

    def __str__(self) -> str:
        return str(self.phrase)


def terms(view: Outlook, action: Align | Swear) -> Terms:
    """What a conversion or an oath would take, or a refusal."""
    if view.surrender:
        raise Refusal(f"You are surrendering to {empire(view.surrender.sender)} at this close.")
    found = (
        _converting(view, action.colour) if isinstance(action, Align) else _swearing(view, action)
    )
    if len(found.lords) > (most := view.options.most_lords):
        raise Refusal(
            f"That would give you {len(found.lords)} lords, and {most} is the most. "
            f"First give up some border tiles with {code('/fealty abandon')}."
        )
    if view.oath and (view.oath.colour, view.oath.to) == (found.colour, found.lords):
        raise Refusal(f"You have made that offer already, to {listing(map(empire, found.lords))}.")
    for lord in found.lords:
        offers.check_free(view, lord, replacing=view.oath)
    return replace(found, tithe_pct=view.options.tithe_pct)


def petition(view: Outlook, action: Align | Swear, ctx: Ctx) -> None:
    """It takes the place of any earlier conversion or oath."""
    asked, seat = terms(view, action), view.seat
    offers.drop_conversion(view, ctx)
    ends = consequences(view, asked.colour)
    if not asked.lords:
        view.vault.orders.append(order := Align(asked.colour))
        said = say(
            "fealty.will_convert",
            order=orders.spell(view, order),
            terms=asked.phrase,
            at_once=view.options.at_once,
        )
        ctx.emit(sentences(said, *ends), "R3", to=seat, quiet=True)
        return
    offer = Offer("oath", seat, asked.lords, asked.colour, view.world.day)
    turning = None if asked.colour == view.me.colour else asked.colour
    sworn = say("fealty.offers_fealty", seat=seat, lords=asked.lords, colour=turning)
    offers.post(view, offer, sworn, "C17", ctx)
    said = say("fealty.you_offered", terms=asked.phrase)
    if isinstance(action, Swear) and action.empire not in asked.lords:
        taker = chain.receiver(view.world, action.empire)
        said = sentences(say("fealty.delegated_oath", lord=taker, other=action.empire), said)
    ctx.emit(sentences(said, *ends), "R7", to=seat, quiet=True)


def consequences(view: Outlook, colour: Colour) -> list[Phrase]:
    """What taking that colour would end."""
    me = view.me
    return [
        say(kind)
        for kind, applies in {
            "fealty.ends.white": me.colour == "white" and colour != "black",
            "fealty.ends.reward": me.colour in view.options.rewards
            and standings.reward(view.world, view.seat, view.options),
            "fealty.ends.choice": colour == "black",
            "fealty.ends.service": me.lords,
            "fealty.ends.vassals_colour": me.vassals and colour == "black",
            "fealty.ends.vassals": me.vassals and colour == "grey",
            "fealty.ends.alliances": view.allies,
        }.items()
        if applies and colour != me.colour
    ]


def next_conversion(view: Outlook) -> int:
    """The first round in which the viewer may convert."""
    last = view.me.converted
    return 1 if last is None else last + view.options.cooldown


def _converting(view: Outlook, colour: Colour, named: int | None = None) -> Terms:
    world, mine = view.world, view.me.colour
    if colour not in BECOMES[mine]:
        if mine == "black":
            raise Refusal("Black is for ever: you can take no other colour.")
        problem = (
            f"You are {mine.title()} already." if colour == mine else "Nobody returns to White."
        )
        raise Refusal(f"{problem} You may become {listing(map(str.title, BECOMES[mine]), 'or')}.")
    if world.day < next_conversion(view) and colour != "black":
        raise Refusal(f"You converted lately, and may again in round {next_conversion(view)}.")
    if colour not in PRIMARIES:
        return Terms(colour)
    owed = [s for s in land.touching(world, view.kept) if world.empires[s].colour == colour]
    owed += [named] if named else []
    if not owed and BECOMES[mine][colour] == "fealty":
        wearers = [seat for seat in world.living() if world.empires[seat].colour == colour]
        if not wearers:
            return Terms(colour, fee=view.options.tithe(view.vault.gold), founds=True)
        home = land.home(world, view.seat)
        owed = [min(wearers, key=lambda seat: hexes.distance(home, land.home(world, seat)))]
    lords = tuple(dict.fromkeys(chain.receiver(world, owner) for owner in owed))
    return Terms(colour, lords, view.options.tithe(view.vault.gold) * len(lords))


def _swearing(view: Outlook, action: Swear) -> Terms:
    me, colour = view.me, view.world.empires[action.empire].colour
    if action.empire == view.seat:
        raise Refusal("Name an empire other than your own.")
    if colour not in FEUDAL:
        raise Refusal(f"{empire(action.empire)} is {colour.title()}, which has no vassals.")
    if colour != me.colour:
        if colour == "black":
            raise Refusal(f"Only Black swears to Black. Convert first: {code('/fealty align')}.")
        return _converting(view, colour, action.empire)
    if me.lords and colour in PRIMARIES:
        raise Refusal(
            f"You are sworn already, and {colour.title()} changes lords only by converting."
        )
    lord = chain.receiver(view.world, action.empire)
    if chain.would_loop(view.world, view.seat, lord):
        raise Refusal(f"{empire(action.empire)} is under your command, so cannot be your lord.")
    if lord in me.lords:
        raise Refusal(f"That oath would go to {empire(lord)}, whom you serve already.")
    return Terms(colour, (lord,), view.options.tithe(view.vault.gold))
