"""Putting a post's clauses together into one order, and noting all that leaves it in doubt."""

from collections.abc import Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from rulesets.kernel.names import Choice
from rulesets.kernel.refusal import Refusal
from rulesets.planets.model import steps as plan_steps
from rulesets.planets.model.actions import Invade
from rulesets.planets.model.galaxy import Galaxy
from rulesets.planets.model.steps import DEFEND, EXPAND, GUARD, OTHERWISE, Step
from rulesets.planets.ui.posts.clauses import OBJECTS, VERBS, Clause, clauses, parts, take_hint
from rulesets.planets.ui.posts.meaning import Whole, meaning
from rulesets.planets.ui.posts.words import Lexicon

_SEQUENCE = {"then", "otherwise", "or", "after"}
_AIMS = {"roll": ("way", "structure"), "expand": ("way",), "attack": ("empire", "regions")}
_NOT_AN_AIM = {"no", "later", "ask"}


class Gist(Struct):
    order: list[Step] | Whole
    devote: bool = False
    doubts: list[str] = field(default_factory=list)
    """Reasons to ask before rolling. Some have no words."""


def gist(galaxy: Galaxy, seat: int, post: str, empires: Sequence[Choice]) -> Gist | None:
    """None for a post with no order in it."""
    lexicon, lines = Lexicon(galaxy, empires), parts(post)
    said = clauses(lines.body, lexicon)
    above = [c for c in clauses([lines.name_line], lexicon) if c.role == "order" and not c.doubts]
    if found := _gist(galaxy, seat, [*(replace(c, sentence=-1) for c in above), *said]):
        quoted = [c for c in clauses(lines.quoted, lexicon) if c.role == "order" and not c.doubts]
        found.doubts += [""] * bool(above or [c for c in quoted if c.kinds & {*OBJECTS}])
        return found
    if lines.body:
        return Gist([EXPAND], doubts=[""]) if {*"".join(lines.body)} <= {*"🎲 !"} else None
    quoted = [clause for clause in clauses(lines.quoted, lexicon) if clause.role == "order"]
    found = _gist(galaxy, seat, quoted) or (Gist([EXPAND]) if lines.name_line else None)
    return found and replace(found, doubts=[*found.doubts, ""])


def _gist(galaxy: Galaxy, seat: int, said: list[Clause]) -> Gist | None:
    doubts: list[str] = []
    said = _without_retracted(said, doubts)
    _aim_bare_order(said, doubts)
    orders = _orders(galaxy, seat, said, doubts)
    if not orders and take_hint(said):
        orders = _orders(galaxy, seat, said, doubts)
    if not orders or not (meant := _meanings(galaxy, seat, orders, doubts)):
        return None
    given = [clause for clause in said if clause.role != "talk"]
    flags = {kind for clause in given for kind in clause.kinds}
    order = _combined(meant, {value for c in given for value in c.all("guard")}, doubts)
    if isinstance(order, Invade):
        order = replace(order, escort="escort" in flags)
    unspoken = all(verb == "roll" for _, verb in orders) and order == [EXPAND]
    misplaced = ("escort" in flags and not isinstance(order, Invade)) or (
        "devote" in flags
        and (unspoken or not isinstance(order, list) or {DEFEND, GUARD} & {*order})
    )
    doubts += [doubt for clause in given for doubt in clause.doubts] + [""] * bool(misplaced)
    doubts += ["" for clause in given for word in clause.words if word.guessed]
    aimed_at = {step.empire for step in order} if isinstance(order, list) else {*_named(given)}
    doubts += [
        f"I passed over “{clause.text[:40]}”."
        for at, clause in enumerate(said)
        if clause.role == "talk" and clause.words and _could_matter(said, at, aimed_at, unspoken)
    ]
    return Gist(order, "devote" in flags, doubts)


def _named(given: list[Clause]) -> list[int]:
    return [seat for clause in given for seat in clause.all("empire")]


def _without_retracted(said: list[Clause], doubts: list[str]) -> list[Clause]:
    """What follows "wait, no" replaces what came before, and nothing comes of a joke."""
    for at in reversed(range(len(said))):
        if said[at].kinds & {"retract", "joke"} and any(c.role == "order" for c in said[:at]):
            doubts.append("")
            if "joke" in said[at].kinds or any(c.role != "talk" for c in said[at:]):
                # In "take Italy, no wait, Britain", what is taken back is the place.
                if "joke" not in said[at].kinds and not any(c.verb for c in said[at:]):
                    verb = next(c.verb for c in reversed(said[:at]) if c.verb)
                    new = next(c for c in said[at:] if c.role != "talk")
                    new.role, new.verb = "order", verb
                return said[at:]
    return said


def _aim_bare_order(said: list[Clause], doubts: list[str]) -> None:
    """In "Bob must fall. Attack!" or "North first. Rolling", the rest gives the order its aim."""
    given = [clause for clause in said if clause.verb]
    if len(given) != 1 or given[0].kinds & {*OBJECTS} or not (verb := given[0].verb):
        return
    wanted = _AIMS.get(verb.value, ())
    at = next(n for n, clause in enumerate(said) if clause is given[0])
    if verb.value == "attack":
        for clause in (c for c in said[:at] if c.role == "fragment" and "devote" in c.kinds):
            given[0].words += clause.words
            clause.words, clause.role = [], "talk"
            doubts.append("")
    for clause in (c for c in said[:at] if c.role == "talk" or c.sentence != given[0].sentence):
        first = next((word for word in clause.words if word.kind != "filler"), None)
        remark = verb.value != "attack" and clause.words[0] is not first and "word" in clause.kinds
        if first and first.kind in wanted and not remark and not clause.kinds & _NOT_AN_AIM:
            given[0].words.append(first)
            clause.words = [word for word in clause.words if word is not first]
            clause.role = "talk"
            doubts.append("")


def _orders(
    galaxy: Galaxy, seat: int, said: list[Clause], doubts: list[str]
) -> list[tuple[Clause, str]]:
    """Each order with its verb. A fragment joins the order before it, or borrows its verb."""
    orders: list[tuple[Clause, str]] = []
    sentences = {clause.sentence for clause in said if clause.role == "order"}
    # "North then east" and "Italy, Libya. Roll" need no verb of their own.
    bare = all(c.verb.value == "roll" and not c.kinds & {*OBJECTS} for c in said if c.verb)
    lists = {c.sentence for c in said if bare and (c.verb or sentences or "then" in c.joins)}
    lists -= {c.sentence for c in said if c.role != "fragment" or "empire" in c.kinds}
    alone = all(clause.role != "talk" or clause.kinds <= {"filler"} for clause in said)
    for clause in said:
        if clause.verb:
            orders.append((clause, clause.verb.value))
        spills = "land" in clause.kinds and clause.joins & _SEQUENCE
        if clause.role != "fragment" or not (spills or clause.kinds & {*OBJECTS}):
            continue
        last, verb = orders[-1] if orders else (None, "take")
        follows = last is not None and last.sentence == clause.sentence
        vocative = clause.kinds & {*OBJECTS} == {"empire"} and not clause.joins & _SEQUENCE
        opens = clause is said[0] and "regions" in clause.kinds
        home = all(galaxy.owner(p) == seat for places in clause.all("regions") for p in places)
        if last and follows and not clause.joins - {"pause"} and verb != "roll":
            last.words += clause.words
        elif vocative and not (follows and verb == "attack"):
            clause.role = "talk"
            doubts += [""] * (clause.sentence in sentences)
        elif not orders and home and clause.kinds & {*OBJECTS} == {"regions"}:
            clause.role = "talk"
        elif last or clause.sentence in sentences | lists or ((alone or opens) and not sentences):
            linked = clause.sentence in sentences or (last and clause.joins & _SEQUENCE)
            doubts += [""] * (not linked)
            orders.append((clause, _borrowed(clause, verb)))
        else:
            clause.role = "talk"
    return orders


def _borrowed(fragment: Clause, verb: str) -> str:
    if "structure" in fragment.kinds:
        return "build"
    if "empire" in fragment.kinds:
        return "donate" if verb == "donate" else "attack"
    return "expand" if verb == "expand" or "regions" not in fragment.kinds else "take"


def _meanings(
    galaxy: Galaxy, seat: int, orders: list[tuple[Clause, str]], doubts: list[str]
) -> list[list[Step] | Whole]:
    """In the order in which they are meant to happen. "Rolling" adds nothing to another order."""
    telling = [(c, verb) for c, verb in orders if verb != "roll" or c.kinds & {*OBJECTS}]
    meant: list[list[Step] | Whole] = []
    refusals = []
    for clause, verb in telling or orders[:1]:
        try:
            order = meaning(galaxy, seat, clause, verb)
        except Refusal as refusal:
            refusals.append(refusal)
            doubts.append(f"I passed over “{clause.text[:40]}”.")
            continue
        early = bool(meant) and ("after" in clause.joins or "first" in clause.kinds)
        doubts += [""] * (early or "or" in clause.joins)
        if isinstance(order, list) and (
            "otherwise" in clause.joins or clause.joins & {"or", "then"} == {"or"}
        ):
            order = [OTHERWISE, *order]
        meant.insert(0 if early else len(meant), order)
    # "Attack on Titan is mid" lacks a target because it is no order, so it is not corrected.
    if not meant and any(
        c.verb is None or (c.verb.written and "is" not in c.kinds) for c, _ in orders
    ):
        raise refusals[0]
    return meant


def _combined(
    meant: list[list[Step] | Whole], guards: set[str], doubts: list[str]
) -> list[Step] | Whole:
    wholes = [order for order in meant if not isinstance(order, list)]
    if wholes and any(order != wholes[0] for order in meant):
        doubts.append("A build, a fleet or a gift takes the whole roll.")
    if not isinstance(meant[0], list):
        doubts += [""] * bool(guards)
        return meant[0]
    steps = [step for order in meant if isinstance(order, list) for step in order]
    if guards and (DEFEND in steps or "unless" in guards):
        steps = [GUARD, *(step for step in steps if step != DEFEND)]
    elif guards:
        doubts.append("Only a defence can wait on an attack.")
    steps = plan_steps.tidy(steps)
    if steps == [GUARD]:
        return [DEFEND]
    if len(steps) > 1 and steps[-1] == EXPAND and steps[-2].do == "expand":
        steps.pop()  # Whatever an expansion leaves goes on to free land anyway.
    if len(steps) > 1 and not steps[0].by and steps[0] == replace(steps[1], by="", where=""):
        steps.pop(0)  # "Expand. Take Italy" says one thing twice, the second time more exactly.
    return steps


def _could_matter(said: list[Clause], at: int, aimed_at: set[int], unspoken: bool) -> bool:
    """Whether some talk might be a part of the order, or a condition on it."""
    talk = said[at]
    kinds = {word.kind for word in talk.words if not word.guessed}
    beside = any(c.role != "talk" and c.sentence == talk.sentence for c in said)
    earlier = [clause for clause in said[:at] if clause.role != "talk"]
    following = said[at + 1] if at + 1 < len(said) else None
    if kinds & {"way", "structure", "regions", "area", "devote", "escort", "guard", "if", "later"}:
        return True
    if kinds & {*VERBS} and (talk.all("empire") or beside or (earlier and "them" not in kinds)):
        return True
    if talk.joins & _SEQUENCE and (beside or earlier):
        return True
    if following and following.role != "talk" and following.joins & (_SEQUENCE | {"and"}):
        return True
    if kinds & {"no", "maybe", "ask"} and earlier and "word" not in kinds:
        return True
    if kinds & {"no", "maybe"} and beside and not earlier:
        return True
    strangers = [
        n for n, w in enumerate(talk.words) if w.kind == "empire" and w.value not in aimed_at
    ]
    # "Obliterate Bob" is an order in words that we lack; "Bob is a coward" is not.
    if strangers and (unspoken or any(w.kind == "word" for w in talk.words[: strangers[-1]])):
        return True
    listed = earlier and beside and ("and" in talk.joins or "regions" in earlier[-1].kinds)
    return bool(listed and "word" in talk.kinds and len(talk.words) <= 2)
