"""A battle on the map, from the landing to the last round or the retreat."""

from collections.abc import Mapping

from rulesets.deluxe.model.state import GARRISON, Battle, LossOrder, Piece, Secrets
from rulesets.deluxe.model.superseded import as_revision_1
from rulesets.deluxe.model.units import AIRCRAFT, TROOPS, Kind, force
from rulesets.deluxe.model.war import Ctx, War
from rulesets.deluxe.rules import combat
from rulesets.deluxe.rules.combat import Line
from rulesets.deluxe.rules.moving.movement import unload
from rulesets.deluxe.rules.moving.routes import canal_open
from rulesets.deluxe.rules.moving.transports import landing_seas
from rulesets.deluxe.rules.raids import shot_down, tell
from rulesets.kernel.wording import Phrase, lines, say

SEA, LANDING, LAND = range(3)


def stage(war: War, battle: Battle) -> int:
    if war.is_sea(battle.place):
        return SEA
    return LANDING if battle.landed or landing_seas(war, battle.place) else LAND


def due_battles(war: War) -> list[Battle]:
    """Those that may be fought now: one that has begun, or else any of the earliest stage."""
    battles = war.turn.battles
    first = min((stage(war, battle) for battle in battles), default=0)
    return [b for b in battles if b.rounds] or [b for b in battles if stage(war, b) == first]


def bombarding(war: War, beach: str) -> list[Piece]:
    """The battleships that can shell a beach, having had no battle of their own."""
    seas = (sea for sea in landing_seas(war, beach) if not war.defended(sea))
    return [ship for sea in seas for ship in war.mine(sea, ["battleship"]) if not ship.fought]


def bolt_hole(war: War, sea: str, defender: int) -> str | None:
    """Where defending submarines can slip to, without cutting off an attacker's retreat."""
    held = [land for land, owner in war.position.owners.items() if owner == defender]
    barred = {place for battle in war.turn.battles for place in (battle.place, *battle.origins)}
    free = [
        there
        for there in war.geography.seas_by[sea]
        if there not in barred
        and canal_open(war.geography, sea, there, held)
        and all(piece.seat == defender for piece in war.at(there))
    ]
    return max(free, key=lambda there: len(war.at(there)), default=None)


def way_back(war: War, battle: Battle) -> str | None:
    """Where a retreat goes unless told otherwise: to the most friends."""
    return max(battle.origins, key=lambda place: len(war.mine(place)), default=None)


class Engagement:
    def __init__(self, war: War, battle: Battle, secrets: Mapping[int, Secrets], ctx: Ctx) -> None:
        self.war, self.battle, self.ctx = war, battle, ctx
        self.place, self.name = battle.place, war.name(battle.place)
        self.at_sea = war.is_sea(battle.place)
        self.losses = {seat: own.loss_order(self.place) for seat, own in secrets.items()}
        self.losses[GARRISON] = LossOrder()
        self.over = False
        self._working: list[Phrase] = []

    def fight_round(self, *, aloud: bool) -> None:
        """One round, told die by die if `aloud`."""
        battle = self.battle
        said, shells = self._begin() if not battle.rounds else ([], 0)
        self._working += said
        if self.war.attackers(self.place) and self.war.defended(self.place):
            battle.rounds += 1
            said += self._exchange_fire(shells)
        if aloud and said:
            self._emit(lines(*said), "A2")
        if self.at_sea and self.war.attackers(self.place):
            self._slip_away()
        if not self.war.attackers(self.place) or not self.war.defended(self.place):
            self._end(retreated=False)

    def fight_on(self) -> None:
        """To the end, or until the stop rule is met or no attacker can hit anything."""
        battle = self.battle
        while not self.over:
            attackers, defenders = self._lines()
            hopeless = not combat.can_hit(attackers, defenders)
            spent = len(attackers) <= (battle.stop_at or 0)
            if battle.rounds and not battle.landed and (spent or hopeless):
                self.retreat(way_back(self.war, battle))
            else:
                self.fight_round(aloud=False)

    def retreat(self, to: str | None) -> None:
        """Aircraft only break off, and land with the others after combat."""
        self._fall_back([p for p in self.war.attackers(self.place) if p.kind not in AIRCRAFT], to)
        self._end(retreated=True)

    def withdraw_submarines(self, to: str) -> None:
        submarines = self.war.mine(self.place, ["submarine"])
        self._fall_back(submarines, to)
        said = say("deluxe.submarines_withdraw", seat=self.war.seat, place=self.war.name(to))
        self.ctx.emit(said, "A7", places=[self.place], quiet=True)
        if not self.war.attackers(self.place):
            self._end(retreated=True)

    def _fall_back(self, pieces: list[Piece], to: str | None) -> None:
        for piece in pieces:
            assert to is not None
            self.war.travel(piece, (self.place, to))
            for unit in (piece, *piece.cargo):
                unit.beach = ""

    def _begin(self) -> tuple[list[Phrase], int]:
        """The landing and the AA fire. Returns what to say, and the battleships that fire."""
        war, said = self.war, []
        ships = [] if self.at_sea or not war.defended(self.place) else bombarding(war, self.place)
        for ship in ships:
            ship.fought = ship.halted = True
        for sea in () if self.at_sea else landing_seas(war, self.place):
            for ship in war.mine(sea, ["transport"]):
                for piece in [piece for piece in ship.cargo if piece.beach == self.place]:
                    unload(war, ship, piece, self.place)
                    self.battle.landed = True
        for piece in war.attackers(self.place):
            piece.fought = True
            if (beach := war.battle_at(piece.beach)) and not as_revision_1(self.ctx.options):
                beach.blockaded = True
        flying = [piece for piece in war.attackers(self.place) if piece.kind in AIRCRAFT]
        if fallen := shot_down(war, self.place, flying, self.losses[war.seat], self.ctx):
            self.battle.attacker_lost += self._bury(fallen)
            said.append(say("deluxe.flak", lost=force(piece.kind for piece in fallen)))
        if ships:
            said.append(say("deluxe.shelling", ships=len(ships)))
        return said, len(ships)

    def _lines(self) -> tuple[Line, Line]:
        war = self.war
        return (
            self._line(war.attackers(self.place), war.seat),
            self._line(war.enemies(self.place), self.battle.defender),
        )

    def _line(self, pieces: list[Piece], seat: int) -> Line:
        techs, attacking = self.war.position.techs(seat), seat == self.war.seat
        return combat.form_line(
            self.war.rules,
            pieces,
            techs,
            self.losses[seat],
            attacking=attacking,
            at_sea=self.at_sea,
        )

    def _exchange_fire(self, shells: int) -> list[Phrase]:
        war, battle = self.war, self.battle
        rolled: dict[int, dict[int, list[int]]] = {war.seat: {}, battle.defender: {}}

        def die(purpose: str, seat: int, need: int) -> int:
            face = self.ctx.roll(purpose, war.rules.die_sides, seat)
            rolled[seat].setdefault(need, []).append(face)
            return face

        sides = war.attackers(self.place), war.enemies(self.place)
        left = combat.fight_round(
            *self._lines(),
            lambda need: die("attack", war.seat, need),
            lambda need: die("defence", battle.defender, need),
            [war.rules.battleship_attack] * shells,
        )
        lost = [self._bury(_fallen(side, line)) for side, line in zip(sides, left, strict=True)]
        battle.attacker_lost += lost[0]
        battle.defender_lost += lost[1]
        told = [
            say("deluxe.fire", seat=seat, dice=list(dice.items()), lost=force(kinds))
            for (seat, dice), kinds in zip(rolled.items(), lost, strict=True)
        ]
        forces = [force(piece.kind for piece in side) for side in sides]
        self._working.append(
            say("deluxe.round_sums", round=battle.rounds, forces=forces, fire=told)
        )
        return [say("deluxe.round", round=battle.rounds, place=self.name), *told]

    def _bury(self, pieces: list[Piece]) -> tuple[Kind, ...]:
        self.war.remove(self.place, pieces)
        return tuple(unit.kind for piece in pieces for unit in (piece, *piece.cargo))

    def _slip_away(self) -> None:
        war, defender = self.war, self.battle.defender
        submarines = [piece for piece in war.enemies(self.place) if piece.kind == "submarine"]
        habit = self.losses[defender].withdraw
        helpless = all(piece.kind in AIRCRAFT for piece in war.attackers(self.place))
        going = habit == "always" or (habit == "when_helpless" and helpless)
        if submarines and going and (to := bolt_hole(war, self.place, defender)):
            war.remove(self.place, submarines)
            war.add(to, submarines)
            fled = {"number": len(submarines), "place": war.name(to)}
            self._tell(say("deluxe.slipped_away", seat=defender, **fled), "A7")

    def _ditch(self) -> None:
        """Defending fighters without a deck make for an island in the same sea, or are lost."""
        war, defender = self.war, self.battle.defender
        left = war.enemies(self.place)
        decks = war.rules.carrier_deck * sum(piece.kind == "carrier" for piece in left)
        homeless = [piece for piece in left if piece.kind == "fighter"][decks:]
        islands = [
            land
            for land in war.geography.lands_by[self.place]
            if war.geography.around[land] == (self.place,)
            and war.position.owners.get(land) == defender
        ]
        if homeless and islands:
            war.remove(self.place, homeless)
            war.add(islands[0], homeless)
            landed = {"number": len(homeless), "place": war.name(islands[0])}
            self._tell(say("deluxe.ditched", seat=defender, **landed), "A8")
        else:
            self.battle.defender_lost += self._bury(homeless)

    def _end(self, *, retreated: bool) -> None:
        war, battle, place = self.war, self.battle, self.place
        self.over = True
        war.turn.battles.remove(battle)
        if self.at_sea:
            self._ditch()
        seized = not retreated and not war.defended(place) and bool(war.mine(place, TROOPS))
        news = war.capture(place) if seized and not war.owns(place) else None
        said = say(
            "deluxe.battle",
            seat=war.seat,
            outcome=say(self._outcome(retreated), defender=battle.defender, place=self.name),
            lost=force(battle.attacker_lost) if battle.attacker_lost else None,
            destroyed=force(battle.defender_lost) if battle.defender_lost else None,
        )
        if battle.defender == GARRISON:
            war.turn.skirmishes.append(battle)
            self._emit(said, "C9")
        else:
            self._tell(said, "A2")
        if news:
            self._tell(news, "C11")
        for other in list(war.turn.battles) if self.at_sea else ():
            self._call_off(other)

    def _call_off(self, battle: Battle) -> None:
        """Aircraft do not go in alone when the landing that they were to cover never comes."""
        war = self.war
        kinds = [piece.kind for piece in war.attackers(battle.place)]
        alone = kinds and set(kinds) <= set(AIRCRAFT) and not landing_seas(war, battle.place)
        if battle.blockaded and alone:
            war.turn.battles.remove(battle)
            place = war.name(battle.place)
            said = say("deluxe.called_off", seat=war.seat, place=place, units=force(kinds))
            tell(war, self.ctx, said, "A6", battle.place)

    def _outcome(self, retreated: bool) -> str:
        war, battle = self.war, self.battle
        if retreated:
            return "deluxe.outcome.retreated"
        if war.owns(self.place):
            return "deluxe.outcome.took" if battle.rounds else "deluxe.outcome.landed"
        if not battle.rounds and not battle.attacker_lost:
            return "deluxe.outcome.never_reached"
        if war.defended(self.place):
            return "deluxe.outcome.beaten"
        return "deluxe.outcome.won_at_sea" if self.at_sea else "deluxe.outcome.wiped_out"

    def _tell(self, said: Phrase, clause: str) -> None:
        self.war.report(said, clause, self.place)
        self._emit(said, clause)

    def _emit(self, said: Phrase, clause: str) -> None:
        """The working goes with the dice, to the first event after them."""
        working, self._working = lines(*self._working) if self._working else None, []
        self.ctx.emit(said, clause, places=[self.place], quiet=True, working=working)


def _fallen(pieces: list[Piece], survivors: Line) -> list[Piece]:
    standing = {unit.number for unit in survivors}
    return [piece for index, piece in enumerate(pieces) if index not in standing]
