"""The auctions for capitals and for turn order, bid openly or by secret maximum."""

from rulesets.deluxe.model.actions import Bid
from rulesets.deluxe.model.economy import ROOMY_SITES
from rulesets.deluxe.model.geography import geography_of
from rulesets.deluxe.model.options import DeluxeOptions
from rulesets.deluxe.model.state import Auction, Position, State
from rulesets.deluxe.model.superseded import as_revision_1
from rulesets.deluxe.model.war import Ctx
from rulesets.deluxe.rules import capitals, turns
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code, empire, listing
from rulesets.kernel.wording import Phrase, say


def next_bid(auction: Auction, options: DeluxeOptions) -> int:
    return auction.high + options.bid_step if auction.leader else options.least_bid


def limit(position: Position, auction: Auction, seat: int, options: DeluxeOptions) -> int:
    """The most that a seat may bid. It must keep back the least bid for turn order."""
    return position.powers[seat].cash - (options.least_bid if auction.prize == "capital" else 0)


def prize_of(position: Position, auction: Auction) -> Phrase:
    sold = position.capitals if auction.prize == "capital" else position.order
    return say("deluxe.prize", prize=auction.prize, sold=len(sold))


def awaited(auction: Auction, options: DeluxeOptions) -> list[int]:
    if auction.picker:
        return [auction.picker]
    if options.auction == "open":
        return auction.bidders[:1]
    return sorted(seat for seat in auction.bidders if seat not in auction.proxies)


class Auctioneer:
    def __init__(self, state: State, ctx: Ctx) -> None:
        if state.auction is None:
            raise Refusal("The auctions are over.")
        self.state, self.position, self.auction, self.ctx = (
            state,
            state.position,
            state.auction,
            ctx,
        )
        self.open = ctx.options.auction == "open"
        self.least = ctx.options.least_bid
        self.absent: list[int] = []
        self.waits = self.auction.waits
        self._raises: list[dict[str, int]] = []
        """An auction by secret maximums runs within one move, and its bids are told in a line."""

    def begin(self) -> None:
        self._announce()
        self._proceed()

    def bid(self, seat: int, action: Bid) -> None:
        offer = action.amount
        if seat not in self.auction.bidders:
            raise Refusal("You have won yours. The others are still bidding.")
        if offer > (most := limit(self.position, self.auction, seat, self.ctx.options)):
            why = (
                f" You keep {self.least} for the turn order."
                if self.auction.prize == "capital"
                else ""
            )
            raise Refusal(f"You can bid {most} IPC at most.{why}")
        if self.open and not action.maximum:
            self._check_call(seat, offer)
            self._call(offer)
        else:
            self._appoint(seat, offer)
        self._proceed()

    def stand(self, seat: int) -> None:
        """`/done`: keep your maximum, or pass."""
        waiting = awaited(self.auction, self.ctx.options)
        if seat == self.auction.picker:
            raise Refusal(f"Pick your capital first, with {code('/deluxe capital')}.")
        if seat not in waiting:
            raise Refusal(f"The auction is waiting for {listing(map(empire, waiting))}.")
        if self.open:
            self._call(0 if self.auction.leader else self.least)
        else:
            self._appoint(seat, self.state.secrets[seat].maximum or 0)
        self._proceed()

    def choose(self, seat: int, land: str) -> None:
        """The winner's pick, or anybody else's wish."""
        if seat in self.position.capitals.values():
            raise Refusal("You have your capital.")
        capitals.check_site(self.position, self.ctx.table, land)
        wishes, name = self.state.secrets[seat].wishes, self.ctx.board.name
        if land in wishes:
            raise Refusal(f"{name(land)} is already on your list.")
        if warning := capitals.warning(self.position, self.ctx.table, land):
            self.ctx.emit(warning, "R4", to=seat, quiet=True)
        wishes.append(land)
        if seat == self.auction.picker:
            self.ctx.emit(say("deluxe.your_capital", place=name(land)), "C5", to=seat, quiet=True)
            self._proceed()
        else:
            self.ctx.emit(say("deluxe.wishes", places=self.ctx.board.names(wishes)), "R3", to=seat)

    def time_up(self) -> None:
        auction = self.auction
        self.absent = awaited(auction, self.ctx.options)
        self.ctx.emit(say("deluxe.bidding_time_up", seats=self.absent), "R3")
        if self.open and not auction.picker:
            self._call(0 if auction.leader else self.least)
        elif not auction.picker:
            auction.proxies += self.absent
        self._proceed()

    def _appoint(self, seat: int, maximum: int) -> None:
        self.state.secrets[seat].maximum = maximum
        self.ctx.emit(say("deluxe.proxy", maximum=maximum), "R3", to=seat)
        if seat not in self.auction.proxies:
            self.auction.proxies.append(seat)
            self.ctx.emit(say("deluxe.ready_to_bid", seat=seat), "R3", quiet=True)

    def _check_call(self, seat: int, amount: int) -> None:
        auction = self.auction
        (speaker,) = awaited(auction, self.ctx.options)
        if auction.picker or seat != speaker:
            raise Refusal(
                f"The auction is waiting for {empire(speaker)}. You can leave a secret "
                f"{code('maximum')} at any time."
            )
        if not auction.leader and amount < self.least:
            raise Refusal(f"You rolled highest, so you must open at {self.least} or more.")
        if 0 < amount < (raised := next_bid(auction, self.ctx.options)):
            raise Refusal(f"The bid is {auction.high}. Offer {raised} or more, or 0.")

    def _call(self, amount: int) -> None:
        """The seat whose turn it is to speak bids, or passes with 0."""
        auction = self.auction
        seat = auction.bidders.pop(0)
        auction.bidders.append(seat)
        auction.waits += 1
        if amount:
            auction.high, auction.leader, auction.passes = amount, seat, 0
        else:
            auction.passes += 1
        if self.open:
            self.ctx.emit(say("deluxe.call", seat=seat, amount=amount), "R1")
        elif amount:
            self._raises.append({"seat": seat, "amount": amount})

    def _proceed(self) -> None:
        """Run on until somebody has to be asked, and ask them."""
        while self.state.auction and self._step():
            pass
        auction = self.auction
        asking = self.state.auction and auction.waits != self.waits
        if self.ctx.computers.issuperset(awaited(auction, self.ctx.options)):
            return
        if asking and auction.picker:
            self.ctx.emit(
                say("deluxe.pick_capital", seat=auction.picker), "C5", ping=[auction.picker]
            )
        elif asking and self.open:
            speaker, high = auction.bidders[0], auction.high if auction.leader else None
            least = next_bid(auction, self.ctx.options)
            said = say("deluxe.bid_now", seat=speaker, high=high, least=least)
            self.ctx.emit(said, "R1", ping=[speaker])

    def _step(self) -> bool:
        auction = self.auction
        if auction.picker:
            return self._settle_capital()
        if not auction.bidders:
            self._close()
        elif len(auction.bidders) == 1:
            self._sell(auction.bidders[0], self.least)
        elif not self.open and awaited(auction, self.ctx.options):
            return False
        elif not auction.rolled:
            self._roll_off()
        elif auction.passes == len(auction.bidders) - 1:
            self._sell(auction.leader, auction.high)
        else:
            return self._speak_for(auction.bidders[0])
        return True

    def _speak_for(self, seat: int) -> bool:
        auction = self.auction
        most = limit(self.position, auction, seat, self.ctx.options)
        raised = next_bid(auction, self.ctx.options)
        if seat in auction.proxies:
            most = min(most, self.state.secrets[seat].maximum or 0)
        elif most >= raised:
            return False
        self._call(raised if most >= raised or not auction.leader else 0)
        return True

    def _roll_off(self) -> None:
        auction = self.auction
        rolls: dict[int, tuple[int, ...]] = dict.fromkeys(sorted(auction.bidders), ())
        while tied := [seat for seat in rolls if list(rolls.values()).count(rolls[seat]) > 1]:
            for seat in tied:
                rolls[seat] += (self.ctx.roll("auction", self.ctx.options.die_sides, seat),)
        auction.bidders.sort(key=rolls.__getitem__, reverse=True)
        auction.rolled = True
        auction.waits += 1
        dice = [{"seat": seat, "faces": rolls[seat]} for seat in auction.bidders]
        said = say("deluxe.bidding", prize=prize_of(self.position, auction), rolls=dice)
        self.ctx.emit(said, "C4", quiet=not self.open)

    def _sell(self, seat: int, price: int) -> None:
        auction = self.auction
        if self._raises:
            self.ctx.emit(say("deluxe.bids", bids=self._raises), "R1", quiet=True)
            self._raises = []
        self.position.powers[seat].cash -= price
        said = say("deluxe.sold", seat=seat, price=price, prize=prize_of(self.position, auction))
        self.ctx.emit(said, "C4" if auction.prize == "capital" else "C6")
        auction.bidders.remove(seat)
        auction.rolled, auction.high, auction.leader, auction.passes = False, 0, 0, 0
        auction.waits += 1
        if auction.prize == "capital":
            auction.picker = seat
        else:
            self.position.order.append(seat)

    def _settle_capital(self) -> bool:
        seat, ctx = self.auction.picker, self.ctx
        sites, secrets = capitals.free_sites(self.position, ctx.table), self.state.secrets[seat]
        land = next((wish for wish in secrets.wishes if wish in sites), None)
        if land is None and seat in self.absent:
            sites = [site for site in sites if not geography_of(ctx.board).is_island(site)] or sites
            land = sites[ctx.roll("capital", len(sites), seat) - 1]
        if land is None:
            return False
        capitals.found(self.position, seat, land, ctx.options)
        if len(self.position.capitals) > ROOMY_SITES and ctx.options.late_pick_ipc:
            self.position.late_picks.append(seat)
        self.auction.picker, secrets.wishes = 0, []
        self.auction.waits += 1
        ctx.emit(say("deluxe.capital", seat=seat, place=ctx.board.name(land)), "C5", places=[land])
        ctx.dawn()
        return True

    def _close(self) -> None:
        ctx, auction = self.ctx, self.auction
        if auction.prize == "capital":
            auction.prize, auction.bidders, auction.proxies = "order", list(ctx.table.seats), []
            for secrets in () if as_revision_1(ctx.options) else self.state.secrets.values():
                secrets.maximum = None
            self._announce()
            return
        self.state.auction = None
        capitals.post_garrisons(self.position, ctx.table)
        ctx.emit(say("deluxe.garrisons", number=ctx.options.garrison), "C3")
        turns.begin_turn(self.position, self.position.order[0], ctx)

    def _announce(self) -> None:
        clause = "C4" if self.auction.prize == "capital" else "C6"
        said = say("deluxe.up_for_auction", prize=self.auction.prize, secret=not self.open)
        self.ctx.emit(said, clause, ping=() if self.open else self.auction.bidders)
