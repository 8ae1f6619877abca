"""Telling the clauses of a post that give an order from those that are only talk."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct, field

from rulesets.planets.ui.posts import grammar
from rulesets.planets.ui.posts.grammar import parse
from rulesets.planets.ui.posts.words import NAMES, Lexicon, Word

VERBS, OBJECTS = grammar.VERB.split(), grammar.AIM.split()
_NOT_MINE = set(grammar.NOT_MINE.split())
LONGEST_SENTENCE = 120
"""In words. A longer one is talk, since the cost of cutting it grows with its square."""
_UNSAID = re.compile(r"~~.*?~~|```.*?```|https?://\S+|<a?:\w+:\d+>|:[a-z_]+:|<[@#]\S*?>", re.DOTALL)
_HEADING = re.compile(
    r"\W*(name|empire|nation|home|home.?planet|planet|race|bonus(es)?|colou?r|capital)\W*:", re.I
)
_BULLET = re.compile(r"^\s*(\d{1,2}[.)]|[-•*])\s+")
_SPEECH = re.compile(r'["“][^"”]*["”]')
_SENTENCE = re.compile(r"[^.!?？;…]+[.!?？;…]*")


class Clause(Struct):
    words: list[Word]
    joins: set[str]
    """The joining words before it. None at the start of a sentence."""
    sentence: int
    role: str = "talk"
    verb: Word | None = None
    idle: bool = False
    """It is a question, or somebody's speech, or about somebody else."""
    doubts: list[str] = field(default_factory=list)

    @property
    def kinds(self) -> set[str]:
        return {word.kind for word in self.words}

    @property
    def text(self) -> str:
        return " ".join(word.written for word in self.words)

    def all(self, kind: str) -> list[Any]:
        return list(dict.fromkeys(word.value for word in self.words if word.kind == kind))


class Parts(Struct):
    """A post's lines: those that speak for their author, and those that are quoted or a heading."""

    body: list[str]
    quoted: list[str]
    name_line: str


def parts(post: str) -> Parts:
    post = re.sub(r"(?i)\bw/(?!o)", "with ", re.sub(r"(?i)\bw/o\b", "without", post))
    lines = [line.strip() for line in _UNSAID.sub(" ", post).splitlines() if line.strip()]
    named = len(lines) > 1 and lines[1].startswith(">") and not lines[0].startswith(">")
    quoted = [piece for line in lines if line[0] == ">" for piece in line.split(">")]
    body = [line for line in lines[named:] if line[0] != ">" and not _HEADING.match(line)]
    return Parts([_BULLET.sub("", line) for line in body], quoted, lines[0] if named else "")


def clauses(lines: list[str], lexicon: Lexicon) -> list[Clause]:
    found: list[Clause] = []
    for number, (sentence, spoken) in enumerate(_sentences(lines)):
        asked = spoken or "?" in sentence or "？" in sentence
        talking = False
        words = _with_guards(lexicon.split(sentence))
        for clause in _cut(words, number):
            # "Bob will expand and attack Cat" is all about Bob.
            talking = talking and bool(clause.joins & {"and", "then", "or"})
            _name_him(clause, found)
            clause.idle = asked or talking or len(words) > LONGEST_SENTENCE
            if not clause.idle:
                _classify(clause)
                if clause.role == "talk" and _may_be_a_step(clause, found):
                    _salvage(clause)
                subject = clause.words[0].kind == "empire"
                others = subject or clause.kinds & _NOT_MINE - {"if"}
                talking = clause.role == "talk" and bool(others) and clause.words[0].kind != "if"
            found.append(clause)
    return found


def _with_guards(words: list[Word]) -> list[Word]:
    """Read "if Bob hits me" as "if attacked". That is wider than was said, so it is a guess."""
    if found := parse(grammar.GUARD, words):
        start, who = found[0], words[found[1]]
        when = "unless" if words[start].written.lower() == "unless" else "if"
        named = [Word("filler", None, who.written, guessed=True)] * (who.kind == "empire")
        guard = Word("guard", when, "if attacked")
        words = [*words[:start], guard, *named, *words[found[-1] + 1 :]]
    if any(word.kind == "guard" for word in words):
        return [word for word in words if word.written.lower() != "instead"]
    return words


def _name_him(clause: Clause, earlier: list[Clause]) -> None:
    """In "attack him", that is the empire last named."""
    named = [word for each in earlier for word in each.words if word.kind == "empire"]
    for at, word in enumerate(clause.words):
        named += [word] * (word.kind == "empire")
        if word.kind == "him":
            aimed = named and at and clause.words[at - 1].value == "attack"
            kind, seat = ("empire", named[-1].value) if aimed else ("word", None)
            clause.words[at] = Word(kind, seat, word.written, guessed=bool(aimed))


def _sentences(lines: list[str]) -> Iterator[tuple[str, bool]]:
    """Each with whether it is in quotation marks."""
    for line in lines:
        wrapped = _SPEECH.fullmatch(line)
        yield from ((speech, True) for speech in ([] if wrapped else _SPEECH.findall(line)))
        rest = line if wrapped else _SPEECH.sub(",", line)
        # An *action* is a sentence of its own, but **bold** is not.
        rest = re.sub(r"(?<!\*)\*(\w[^*]* [^*]*\w)\*(?!\*)", r". \1.", rest)
        yield from ((sentence, False) for sentence in _SENTENCE.findall(rest))


def _cut(words: list[Word], sentence: int) -> Iterator[Clause]:
    if len(words) > LONGEST_SENTENCE:
        yield Clause(words, set(), sentence)
        return
    run_on = False
    for number, found in enumerate(parse(grammar.SENTENCE, words)):
        said = [words[at] for part in found for at in part]
        joins = [word for word in said if word.kind == "join"]
        doubts = [f"I took “{word.written}” for “{word.value}”." for word in joins if word.guessed]
        yield Clause(
            [word for word in said if word.kind != "join"],
            {word.value for word in joins} or ({"pause"} if number else set()),
            sentence,
            doubts=doubts + ["I took that for two steps."] * run_on,
        )
        run_on = "run_on" in found


def _verb(words: list[Word]) -> Word | None:
    """The one that says most: in "roll to attack", it is the attack."""
    verbs = [word for word in words if word.kind in VERBS]
    return min(
        verbs,
        key=lambda verb: (verb.value in ("roll", "go"), verb.kind == "loose", verb.guessed),
        default=None,
    )


def _classify(clause: Clause) -> None:
    words, verb = clause.words, _verb(clause.words)
    if verb is None:
        unknown = grammar.STRANGE_STEP if "then" in clause.joins else grammar.STRANGE_VERB
        if parse(grammar.FRAGMENT | unknown, words):
            clause.role = "fragment"
            _pass_over(clause, words)
        return
    if not parse(grammar.ORDER, words, verb):
        return
    clause.role, clause.verb = "order", verb
    subject, rest = parse(grammar.SUBJECT, words, verb), words[words.index(verb) + 1 :]
    strange = _pass_over(clause, rest if subject else words)
    if strange and any(word.kind in OBJECTS and not word.guessed for word in rest):
        # Among role-play, "dawn" is more likely a word than a slip for Dan.
        clause.words = [word for word in words if word.kind not in NAMES or not word.guessed]
    several = len(set(clause.all("verb")) - {"roll", "go"}) > 1
    indirect = verb.kind == "loose" or (verb.kind == "told" and not subject)
    if several or indirect or parse(grammar.OBLIQUE, words, verb):
        clause.doubts.append("")


def take_hint(said: list[Clause]) -> bool:
    """Make an order, which is only ever offered, of the last clause that points somewhere."""
    asking = {clause.sentence for clause in said if "ask" in clause.kinds or clause.idle}
    for clause in reversed(said):
        if clause.sentence not in asking and (aim := parse(grammar.HINT, clause.words)):
            clause.words = [clause.words[at] for at in aim]
            sense = "attack" if "empire" in clause.kinds else "take"
            clause.role, clause.verb = "order", _verb(clause.words) or Word("loose", sense, "")
            clause.doubts.append("I had to guess at that.")
            return True
    return False


def _may_be_a_step(clause: Clause, earlier: list[Clause]) -> bool:
    first = clause.words[0]
    if [word.written.lower() for word in clause.words[:2]] == ["if", "i"]:
        return True
    listed = "and" in clause.joins and first.kind in ("regions", "area", "way")
    chained = clause.joins & {"then", "otherwise", "or"} or (first.kind == "if" and clause.joins)
    ordered = any(c.verb and c.sentence == clause.sentence for c in earlier)
    return ordered and bool(chained or listed)


def _salvage(clause: Clause) -> None:
    """Offer the step in "then kick Bob's teeth in", or "if he is too far expand east"."""
    words = clause.words
    at = max((n for n, word in enumerate(words) if word.kind == "verb"), default=0)
    conditional = words[0].kind == "if"
    if conditional and (at < 3 or words[at - 1].kind in ("me", "them", "no", "maybe")):
        return
    step = words[at:] if conditional else words
    if {word.kind for word in step} & _NOT_MINE or step[0].kind == "empire":
        return
    aims = [word for word in step if word.kind in OBJECTS]
    if not aims and not (conditional and step[0].value in ("expand", "defend")):
        return
    if conditional:
        spare = any(word.written.lower() in ("left", "enough", "full") for word in words[:at])
        clause.joins = {"then" if spare else "otherwise"} if clause.joins else set()
        clause.words, clause.role, clause.verb = step, "order", step[0]
    elif sure := [word for word in aims if not word.guessed]:
        clause.words, clause.role = sure, "fragment"
    clause.doubts.append("I had to guess at a step.")


def _pass_over(clause: Clause, words: list[Word]) -> bool:
    at = [n for n, word in enumerate(words) if word.kind in grammar.STRANGE.split()]
    if at:
        skipped = " ".join(word.written for word in words[at[0] : at[-1] + 1])
        clause.doubts.append(f"I passed over “{skipped[:40]}”.")
    return bool(at)
