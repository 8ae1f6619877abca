"""Invented names that are easy to say, to type and to tell apart."""

import codecs
import re
from random import Random

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

_STARTS = """
    al am an ar ash az bal bel bor bra bry cal cas cel cor cy dal del dor dra dun eb el em er es
    fal fen fer fro gal gil gla gor hal hel hes hol hy il ith iv jal jas jor jun kal kel kes kor kry
    lan lor lum lys mal mar mer mir mor nal nev nor nym ol om or os pal pel pol pra quel ral rav
    ren rho sar sel sol syl tal tar tor tri ul um ur val var vel ves vor wen wil wyn yar yor zan zel
    zor
"""
_ENDS = """
    a ada ain ane ara ard ath ava ax bar by da dan del dor ea eon era esh eth eva fell ford gard
    ia ica ien ila ine ion ira is ith ium ix mar mere mir mont na nox oda olt ona ora os oth ova ra
    ris sa ta tan tis ton ula una une us va vale vik wick yn za
"""
# Rotated by 13 letters, to keep the words themselves out of the source.
_RUDE = re.compile(
    codecs.decode(
        "nany|nahf|nefr|nff|onyy|obbo|pbpx|pbba|phz|phag|qnza|qvpx|qvyq|qbex|snt|sneg|sryp|shp|"
        "tnl|uryy|ubzb|ubea|wnc|wrj|xvyy|ybyv|zbeba|anmv|artr|avt|betn|betl|crqb|crav|cvff|cbea|"
        "encr|ergne|frk|fuvg|fyhg|fcvp|gneq|gvg|gheq|gjng|heva|intv|inyvhz|ihyi|jnax|juber",
        "rot13",
    )
)
_HARD_TO_SAY = re.compile(r"[^aeiouy]{3}|[aeiouy]{3}|(.)\1.*(.)\2|aa|ii|uu|y[iy]|(..).?\3")
_VOWELS = "aeiouy"
_FUSSY_TRIES = 300


def is_rude(name: str) -> bool:
    return bool(_RUDE.search(name.lower()))


def _flows(start: str, end: str) -> bool:
    """No stammer, and no awkward meeting of two vowels or two consonants."""
    if start[0] == end[0] and end[0] not in _VOWELS:
        return False
    if start[-1] in _VOWELS:
        return end[0] not in _VOWELS
    return end[0] in _VOWELS or (start[-1] in "lmnrs" and start[-1] != end[0])


class Namer:
    """Deals names, each at least two edits from every other, and three while those last."""

    def __init__(
        self, seed: int, starts: str = _STARTS, ends: str = _ENDS, letters: range = range(5, 8)
    ) -> None:
        self._random = Random(f"names {seed}")
        self._starts, self._ends, self._letters = starts.split(), ends.split(), letters
        self._dealt: list[str] = []

    def name(self, initial: str = "") -> str:
        starts = [start for start in self._starts if start.startswith(initial.lower())]
        for attempt in range(_FUSSY_TRIES * 50):
            start, end = self._random.choice(starts), self._random.choice(self._ends)
            name = start + end
            if _flows(start, end) and self._is_good(name, fussy=attempt < _FUSSY_TRIES):
                self._dealt.append(name)
                return name.capitalize()
        raise ValueError(f"These syllables ran out after {len(self._dealt)} names.")

    def _is_good(self, name: str, fussy: bool) -> bool:
        if len(name) not in self._letters or _HARD_TO_SAY.search(name) or is_rude(name):
            return False
        if fussy and any(other[:3] == name[:3] for other in self._dealt[-60:]):
            return False
        return not process.extractOne(
            name, self._dealt, scorer=Levenshtein.distance, score_cutoff=2 if fussy else 1
        )
