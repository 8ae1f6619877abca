"""Europe and the lands round the Mediterranean, for short games."""

from maps.earth.sketch import Sketch, sites

_LANDS = """
IRE | Ireland | -8 53.3
BRI | Britain | -2 53
NOR | Norway | 9 61 | Norway
SWE | Sweden | 16 63
FIN | Finland | 26 63
POR | Portugal | -8.2 39.6
SPA | Spain | -3 40
GAS | Gascony | 2 44.6
FRA | France | 2.6 48.4 | Belgium | Luxembourg
GER | Germany | 10 51 | Denmark | Netherlands
AUS | Austria | 14 47.6 | Switzerland | Czechia | Slovenia
ITA | Italy | 12 43
SAR | Sardinia | 9 40.5
SIC | Sicily | 14.2 37.5
POL | Poland | 19 52
LIV | Livonia | 25 57
BEL | Belarus | 28 53.5
HUN | Hungary | 19.5 47.3
ROM | Romania | 25 46 | Bulgaria | Moldova
BAL | Balkans | 19 44 | Croatia | Albania | Macedonia | Kosovo
GRE | Greece | 22 39.5
UKR | Ukraine | 32 49
KAR | Karelia | 35 62
RUS | Russia | 37 55.5
URA | Urals | 51 61
VOL | Volga | 47 52.5 | Kazakhstan
CAU | Caucasus | 42.5 45 | Armenia | Azerbaijan | Georgia
TUR | Turkey | 34 39
SYR | Syria | 39 35 | Israel | Palestine | Jordan | Iraq
PER | Persia | 51 33 | Turkmenistan
ARA | Arabia | 43 27.5 | Kuwait
EGY | Egypt | 30 28
LIB | Libya | 17 28.5
ALG | Algeria | 3 32 | Tunisia
MOR | Morocco | -6 32
"""

_SEAS = """
NAT | North Atlantic | -10 55.5
NWS | Norwegian Sea | 3 65
NTH | North Sea | 3 55.5
BLT | Baltic Sea | 18.5 57
BIS | Bay of Biscay | -7 45.5
CAN | Canary Sea | -12 35
WME | Western Med | 1 38.5
TUS | Tuscan Sea | 10 40
ION | Ionian Sea | 18.5 37
AEG | Aegean Sea | 25 37.5
LEV | Levant Sea | 30.5 33.5
BLK | Black Sea | 34 44
RED | Red Sea | 35.5 26
"""

SMALL = Sketch(
    sites(_LANDS),
    sites(_SEAS),
    height=3000,
    across={-15: 1, 36: 0.7, 55: 0},
    down={24.5: 0.8, 35: 1.1, 56: 0.8, 62: 0.55, 68.5: 0},
    swollen={"SIC": 18, "SAR": 18},
    straits=[
        [(-7, 35.9), (-4, 36)],
        [(0, 50.3), (1.5, 51), (2.5, 52)],
        [(-5, 54.3), (-5.6, 55), (-7, 55.7)],
        [(11.5, 57), (12.7, 55.9), (12.8, 55.2), (14, 55)],
        [(34.4, 27.5), (34.9, 29.3)],
        [(15.6, 38.8), (15.6, 38.1), (15.5, 37.5)],
        [(25.5, 39.8), (26.3, 40.1), (27.5, 40.7), (28.9, 40.8), (29.3, 41.6)],
    ],
    strait_width=34,
    canals={("LEV", "RED"): ("EGY", "SYR")},
)
