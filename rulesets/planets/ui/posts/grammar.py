"""The grammar of a post's sentences, over the tags of their words.

A word's tags are its kind in `vocabulary.toml`, its spelling (`'via`), a verb's sense (`attack`),
`guessed` for a near miss, `ing` for that ending, and `head` for the verb that leads its clause.
"""

from collections.abc import Sequence

from pyparsing import (
    FollowedBy,
    Group,
    Opt,
    ParseException,
    ParserElement,
    ParseResults,
    Regex,
    ZeroOrMore,
)
from pyparsing import StringEnd as End

from rulesets.kernel.names import fold
from rulesets.planets.ui.posts.words import Word

VERB = "verb loose told"
PLACE = "regions area way"
AIM = f"{PLACE} empire structure"
HEDGE = "no maybe them is if ask"
NOT_MINE = f"{HEDGE} later"
SMALL = "filler my"
DETAIL = f"{SMALL} first devote escort guard land capital against"
STRANGE = "word them no is maybe"


def parse(rule: ParserElement, words: Sequence[Word], head: Word | None = None) -> ParseResults:
    """Each word that the rule matched, as its place in `words`. Empty if the rule does not fit."""
    tagged = []
    for at, each in enumerate(words):
        spelt, sense = fold(each.written), each.value if each.kind in VERB.split() else ""
        marks = {"guessed": each.guessed, "ing": spelt.endswith("ing"), "head": each is head}
        tags = [each.kind, sense, f"'{spelt}", *(mark for mark in marks if marks[mark])]
        tagged.append(f"{at}<{'><'.join(tags)}>")
    try:
        return rule.parse_string(" ".join(tagged))
    except ParseException:
        return ParseResults([])


def word(*groups: str, but: str = "") -> ParserElement:
    """One word that has a tag from each group, and none from `but`."""
    needs = "".join(rf"(?=\S*<(?:{'|'.join(tags.split())})>)" for tags in groups)
    lacks = rf"(?!\S*<(?:{'|'.join(but.split())})>)" if but else ""
    return Regex(rf"{needs}{lacks}(?P<at>\d+)\S+").set_parse_action(lambda got: [int(got["at"])])


def until(tags: str) -> ParserElement:
    return ZeroOrMore(word(but=tags))


def first(tags: str, before: str = "") -> ParserElement:
    """Everything up to and including the next word with one of the tags."""
    return until(f"{tags} {before}") + word(tags, but=before)


# A sentence is cut at its joining words, and where an order runs on into something else.
_stop = f"join {HEDGE} because retract joke"
_lead = until(f"join {VERB} {HEDGE} because")
_verbs = _lead + word(VERB) + until(f"{_stop} {AIM}")
_aims = word(AIM) + (word(but=f"{_stop} verb") | word("verb", "roll guessed"))[...]
_guard = first("defend", f"join {HEDGE}") + first("if", "join") + until("join")
_before_an_aside = (
    _verbs + _aims + FollowedBy(word("them if because retract joke"))  # Hit Bob | you coward
    | _verbs + FollowedBy(word("if because retract joke"))  # Expand | because I can
    | _lead + word("roll expand") + word(DETAIL)[...] + FollowedBy(word("them"))
    | word(DETAIL)[...] + word(AIM) + word(f"{AIM} {DETAIL}")[...] + FollowedBy(word("if"))
)
_run_on = _verbs + _aims + FollowedBy(word("verb"))  # Take Italy | attack Bob
_mine = word("filler")[...] + word("me")
_reason = word(but="join 'so")[1, ...] + word("'so") + FollowedBy(_mine)  # Bob hit me so | I defend
_clause = (
    Group(_guard)("words")
    | Group(_before_an_aside)("words")
    | Group(_run_on)("run_on")
    | Group(_reason | word(but="join")[1, ...])("words")
)
SENTENCE = Group(Group((word(SMALL)[...] + word("join"))[...])("joins") + _clause)[...]

# "If Bob hits me", but not "if Bob takes Italy".
_threat = word("empire them") + word("attack invade 'attackme") + Opt(word("'me 'us"))
GUARD = until("if").suppress() + word("if") + _threat + ~word("empire regions area")

# Clauses with a verb.
_head = first("head")
_known = until("word me is maybe")
_remark = (
    _head + first("later")
    | _head + _known + word("is maybe")  # But "attack Bob with all I have" is an order.
    | until("head") + word("head", "ing") + first("is maybe")  # Attacking Bob was a mistake
)
_gift = word("head", "donate", "'canhavemyroll 'getsmyroll 'havemyroll 'takemyroll")
_conditional = until("head") + word("head", "defend") + first("if")
SUBJECT = (word("my") + word(but="head")[0, 2] | word("me") + word(but="head word")[0, 2]) + (
    word("head") + until("me") + End()
)
_talk = (
    first(NOT_MINE, "head")  # I might attack
    | first("empire", "head") + ~(until("head") + _gift)  # Bob, attack!
    | ~_conditional + _remark
    | until("head") + word("head", "go roll") + word("empire")  # Go Cat!
    | ~SUBJECT + first("word", "head") + until("head") + word("head", "guessed roll")
    # "We march at dawn" is not about Dan.
    | (until("head") + word("head", "go") + until(AIM) + word("empire", "guessed"))
    + (until(AIM) + End())
)
_aimed = first("structure empire", "head") | _head + first(f"{AIM} land capital")
_plain = until("head word") + word(
    "head", "verb told", "roll expand defend attack invade donate build"
)
_retake = until("head word") + word("head", "'takeback 'retake 'reclaim")
_alone = (  # "Defend" needs nothing to act on, but "take care" does.
    ~first(STRANGE) + _plain
    | until("head word") + word("head", "verb", "roll defend invade", but="guessed 'fleet")
    | until("head word") + word("head", "'expand 'expanding 'attack 'attacking 'donate 'donating")
    | _retake
)
ORDER = ~_talk + (_aimed | _alone)


def _through(small: str, aim: str) -> ParserElement:
    return first(small) + until(f"{AIM} {VERB}") + word(aim)


# Small words that may turn an order's sense.
_opener = first("verb 'launch 'launching 'send 'sending 'continue 'start 'begin 'use", "head")
OBLIQUE = (
    ~_opener + first("'the 'a 'an 'this 'for 'of 'from 'on 'with 'at", "head")  # The attack on Bob
    | _head + first(PLACE) + _through("'via 'through 'from 'over 'above 'off 'of 'with 'for", PLACE)
    | _head + _through("'from", PLACE)
    | _head + _through("'for 'with 'via 'through", "empire")  # Attack for Cat
    | _head + first("'from", PLACE) + until(f"{AIM} {VERB}") + word("empire")
    | _head + first("'it") + word("empire")  # Take it Bob
    | until("head") + word("head", "go") + word("regions area")  # Go Italy!
)

# Clauses without a verb that we know.
FRAGMENT = FollowedBy(first(f"{AIM} devote escort guard land")) + (
    word(f"{AIM} {DETAIL}")[...] + End()
)
_region = word("regions", but="guessed")
_fillers = word("filler")[...]
_comment = first(
    "'nice 'good 'great 'huge 'bad 'awful 'terrible 'lucky 'unlucky 'rip 'wow 'poor 'welcome "
    "'congrats 'grats 'greetings 'hello"
)
STRANGE_VERB = ~_comment + _fillers + word("word") + _fillers + _region + _fillers + End()
_last = word(AIM, but="guessed") + End()
STRANGE_STEP = (~_last + word(f"{AIM} {DETAIL} word me"))[...] + _last  # Then wander east

# The last resort, for a post with no order in words that we know. What it finds is only offered.
_toward = word("'into 'onto 'toward 'towards 'to 'at 'on against") + _fillers
_aimed = (
    word("way", but="guessed 'northern 'eastern 'southern 'western")  # The swarm migrates south
    | _toward + word("regions area", but="guessed")  # Onward to Italy
    | word("'into 'on against") + _fillers + word("empire", but="guessed")  # All into Bob
    | word("'land 'lands 'territory") + _fillers + End()  # Moar land
    | word("verb", "roll expand defend", but="guessed") + _fillers + End()  # Peaceful expansion
)
_unknown = word(f"word me {DETAIL}")
_remarked = _comment | first(f"{NOT_MINE} because") | word("'the") + word("way")
HINT = ~_remarked + (~_aimed + _unknown)[0, 6].suppress() + _aimed

# "Ally with Bob" and "I offer Bob a truce".
_asking = word("filler me 'offer 'offering 'propose 'proposing 'form 'make 'accept")[...]
_pact = word("'ally 'allying 'alliance")("alliance") | (
    word("'truce 'peace 'ceasefire 'nap 'nonaggression 'pact") | word("'non") + word("'aggression")
) + Opt(word("'pact"))
_other = Group(word("empire"))("other")
PACT = _asking + (_pact + _fillers + _other | _other + _fillers + _pact) + _fillers + End()
