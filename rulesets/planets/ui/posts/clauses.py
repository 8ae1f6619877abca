"""Telling the clauses of a post that give an order from those that are only talk.

post     = name line, `>` lines, sentences
sentence = clause, then any number of: a joining word or a pause, clause
clause   = order | fragment | talk
order    = [who] verb, names and directions, [talk that starts with "you", "because" or "if"]
fragment = names and directions alone, which carry on the order before them
"""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from msgspec import Struct, field

from rulesets.planets.ui.posts.words import NAMES, Lexicon, Word

VERBS = ("verb", "loose", "told")
OBJECTS = (*NAMES, "way", "structure")
_NOT_MINE = {"no", "maybe", "later", "them", "is", "if", "ask", "empire"}
_FRAGMENT = {
    *OBJECTS,
    "filler",
    "my",
    "first",
    "devote",
    "escort",
    "guard",
    "land",
    "capital",
    "against",
}
_PLACES = {"regions", "area", "way"}
_ROUTES = {"via", "through", "from", "over", "above", "off", "of", "with", "for"}
_BEFORE_A_NOUN = {"the", "a", "an", "this", "for", "of", "from", "on", "with", "at"}
_OPENERS = {"verb", "launch", "launching", "send", "sending", "continue", "start", "begin", "use"}
_ASIDE = ("them", "because", "if")
_NEEDS_NO_OBJECT = ("roll", "expand", "defend", "attack", "invade", "donate", "build")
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
        for clause in _cut(_with_guards(lexicon.split(sentence)), number):
            # "Bob will expand and attack Cat" is all about Bob.
            talking = talking and bool(clause.joins & {"and", "then", "or"})
            _name_him(clause, found)
            if not asked and not talking:
                _classify(clause)
                if clause.role == "talk" and _may_be_a_step(clause, found):
                    _salvage(clause)
                subject = clause.words[0].kind == "empire"
                others = subject or clause.kinds & _NOT_MINE - {"if", "empire"}
                talking = clause.role == "talk" and bool(others) and clause.words[0].kind != "if"
            found.append(clause)
    return found


def _with_guards(words: list[Word]) -> list[Word]:
    """Read "if Bob hits me" as "if attacked". That is wider than was said, so it is a guess."""
    for at, (first, who, does) in enumerate(zip(words, words[1:], words[2:], strict=False)):
        hostile = does.value in ("attack", "invade") or does.written.lower() == "attack me"
        if first.kind == "if" and who.kind in ("empire", "them") and hostile:
            rest = words[at + 3 :]
            if rest and rest[0].written.lower() in ("me", "us"):
                rest = rest[1:]
            if not rest or rest[0].kind not in NAMES:
                when = "unless" if first.written.lower() == "unless" else "if"
                named = who.kind == "empire"
                words = [*words[:at], Word("guard", when, "if attacked"), *rest]
                words[at + 1 : at + 1] = [Word("filler", None, who.written, guessed=True)] * named
                break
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
    clause = Clause([], set(), sentence)
    for word in words:
        if word.kind == "join" and (clause.words or clause.joins or not word.guessed):
            if clause.kinds - {"filler", "my"}:
                yield clause
                clause = Clause([], set(), sentence)
            clause.joins.add(word.value)
            clause.doubts += [f"I took “{word.written}” for “{word.value}”."] * word.guessed
            continue
        if (reason := _ends_before(clause, word)) is not None:
            yield clause
            clause = Clause([], {"pause"}, sentence, doubts=[reason] * bool(reason))
        clause.words.append(word)
    if clause.words:
        yield clause


def _ends_before(clause: Clause, word: Word) -> str | None:
    """Whether a new clause starts here with no comma, and any doubt that this leaves."""
    if word.kind not in ("verb", "retract", "joke", *_ASIDE):
        return None
    verb = _verb(clause.words)
    if word.kind == "if" and clause.kinds <= _FRAGMENT and clause.kinds & {"way", "regions"}:
        return ""
    if verb is None or clause.kinds & {"no", "maybe", "them", "is", "if", "ask", "because"}:
        return None
    aimed = any(each.kind in OBJECTS for each in clause.words[clause.words.index(verb) :])
    if word.kind == "verb":
        apart = aimed and word.value not in ("roll", verb.value) and not word.guessed
        return "I took that for two steps." if apart else None
    if word.kind == "if":
        return None if verb.value == "defend" else ""
    return "" if aimed or word.kind != "them" or verb.value in ("roll", "expand") else None


def _verb(words: list[Word]) -> Word | None:
    """The one that says most: in "roll to attack", it is the attack."""
    verbs = [word for word in words if word.kind in VERBS]
    return min(
        verbs,
        key=lambda verb: (verb.value in ("roll", "go"), verb.kind == "loose", verb.guessed),
        default=None,
    )


def _classify(clause: Clause) -> None:
    verb, kinds = _verb(clause.words), clause.kinds
    if verb is None:
        if kinds <= _FRAGMENT and kinds & {*OBJECTS, "devote", "escort", "guard", "land"}:
            clause.role = "fragment"
        elif _has_a_strange_verb(clause):
            clause.role = "fragment"
            strange = [word.written for word in clause.words if word.kind == "word"]
            clause.doubts.append(_passed_over(clause, strange))
        return
    at = clause.words.index(verb)
    lead, rest = clause.words[:at], clause.words[at + 1 :]
    before, after = {word.kind for word in lead}, {word.kind for word in rest}
    conditional = verb.value == "defend" and "if" in after
    # "Attacking Bob was a mistake" is a remark; "attack Bob with all I have" is not.
    nearby = rest if verb.written.endswith("ing") else takewhile(_is_known, rest)
    remark = "later" in after or any(word.kind in ("is", "maybe") for word in nearby)
    gift = verb.value == "donate" and verb.written.lower().endswith("my roll")
    if before & _NOT_MINE - ({"empire"} if gift else set()) or (remark and not conditional):
        return
    subject = bool(lead) and lead[0].kind in ("my", "me") and len(lead) <= 3 and "me" not in after
    subject = subject and (lead[0].kind == "my" or "word" not in before)
    aimed = bool(after & {*OBJECTS, "land", "capital"} or before & {"structure", "empire"})
    strange = [
        w.written
        for w in (rest if subject else clause.words)
        if w.kind in ("word", "them", "no", "is", "maybe")
    ]
    if not aimed and not _stands_alone(verb, before, strange):
        return
    if (verb.guessed or verb.value == "roll") and "word" in before and not subject:
        return
    if verb.value in ("go", "roll") and rest and rest[0].kind == "empire":
        return  # "Go Cat!" and "Roll, Bob" are said to them.
    if (
        verb.value == "go"
        and all(w.guessed for w in rest if w.kind == "empire")
        and (after & {*OBJECTS} == {"empire"})
    ):
        return  # "We march at dawn" is not about Dan.
    clause.role, clause.verb = "order", verb
    if strange and any(word.kind in OBJECTS and not word.guessed for word in rest):
        # Among role-play, "dawn" is more likely a word than a slip for Dan.
        clause.words = [word for word in clause.words if word.kind not in NAMES or not word.guessed]
    if strange:
        clause.doubts.append(_passed_over(clause, strange))
    clause.doubts += [""] * _is_oblique(clause.words, at)
    others = {word.value for word in clause.words if word.kind == "verb"} - {"roll", "go"}
    if verb.kind == "loose" or (verb.kind == "told" and not subject) or len(others) > 1:
        clause.doubts.append("")


def _is_oblique(words: list[Word], at: int) -> bool:
    """Whether small words may turn the sense, as in "the attack on Bob" or "attack for Cat"."""
    small = [word.written.lower() if word.kind == "filler" else word.kind for word in words]
    if {*small[:at]} & _BEFORE_A_NOUN and not {*small[:at]} & _OPENERS:
        return True
    for n, word in enumerate(words[at + 1 :], at + 1):
        since = {*takewhile(lambda each: each not in (*OBJECTS, *VERBS), reversed(small[:n]))}
        placed = {*small[at:n]} & _PLACES
        if word.kind in _PLACES and since & _ROUTES and (placed or "from" in since):
            return True
        sided = since & {"for", "with", "via", "through"} or ("from" in since and not placed)
        if word.kind == "empire" and (sided or small[n - 1] == "it"):
            return True  # "Take it, Bob" is said to him.
        if word.kind in ("regions", "area") and n == at + 1 and words[at].value == "go":
            return True  # "Go Italy!" is a cheer.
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
    if {word.kind for word in step} & _NOT_MINE - {"empire"} or step[0].kind == "empire":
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


def _passed_over(clause: Clause, strange: list[str]) -> str:
    written = [word.written for word in clause.words]
    at = [n for n, word in enumerate(written) if word in strange]
    return f"I passed over “{' '.join(written[at[0] : at[-1] + 1])[:40]}”."


def _has_a_strange_verb(clause: Clause) -> bool:
    """As in "Liberate Italy", or "then wander east"."""
    *lead, last = clause.words
    if not clause.kinds <= {*_FRAGMENT, "word", "me"} or last.guessed:
        return False
    if "then" in clause.joins:
        return last.kind in OBJECTS
    return last.kind == "regions" and [w.kind for w in lead if w.kind != "filler"] == ["word"]


def _is_known(word: Word) -> bool:
    return word.kind not in ("word", "me")


def _stands_alone(verb: Word, before: set[str], strange: list[str]) -> bool:
    """Whether a verb with nothing to act on is an order, as "defend" is and "take care" is not."""
    if verb.value not in _NEEDS_NO_OBJECT or "word" in before or (verb.kind == "told" and strange):
        return False
    if verb.kind == "loose":
        return verb.written.lower().startswith(("take back", "re"))
    sure = verb.written.lower()[:4] in ("roll", "expa", "defe", "atta", "inva", "dona", "fort")
    return not strange or (sure and not verb.guessed)
