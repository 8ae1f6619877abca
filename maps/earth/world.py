"""The world, with Europe enlarged and the oceans narrowed to make room for armies."""

from maps.earth.sketch import Sketch, sites

_LANDS = """
ALA | Alaska | -152 64
WCA | Western Canada | -114 57
ECA | Eastern Canada | -78 53
WUS | Western US | -116 40
CUS | Central US | -98 38
EUS | Eastern United States | -81 38
MEX | Mexico | -103 24
PAN | Panama | -85 13 | Panama | Guatemala | Belize
WIN | West Indies | -77 21
GRL | Greenland | -44 68
HAW | Hawaii | -156 20
COL | Colombia | -71 5 | Guyana | Suriname | Ecuador
PER | Peru | -74 -11 | Bolivia
AMA | Amazon | -60 -4
BRA | Brazil | -46 -15
ARG | Argentina | -65 -35 | Paraguay
ICE | Iceland | -19 65
BRI | Britain | -2 53
SPA | Spain | -4 40
FRA | France | 2 47 | Belgium | Switzerland
GER | Germany | 10 51 | Netherlands | Austria | Czechia | Denmark
ITA | Italy | 12 43
BAL | Balkans | 22 43 | Croatia | Slovenia | Romania | Bosnia and Herz.
EEU | Eastern Europe | 21 52 | Hungary | Latvia | Estonia | Belarus
SCA | Scandinavia | 14 63 | Norway
FIN | Finland | 27 64
UKR | Ukraine | 32 49
RUS | Russia | 42 58
CAU | Caucasus | 44 45 | Armenia | Azerbaijan | Georgia
URA | Urals | 66 61
SIB | Siberia | 98 60
YAK | Yakutia | 130 60
KAM | Kamchatka | 164 66
KAZ | Kazakhstan | 66 47 | Uzbekistan | Turkmenistan | Kyrgyzstan
TUR | Turkey | 34 39
SYR | Syria | 39 34 | Israel | Palestine | Jordan | Iraq
ARA | Arabia | 46 23 | Yemen | Oman | United Arab Emirates | Kuwait
IRA | Persia | 54 32
INS | Indus | 66 33 | Afghanistan | Pakistan | Tajikistan
IND | India | 79 21 | Nepal
BUR | Burma | 96 21 | Bangladesh | Bhutan
ICH | Indochina | 104 15
TIB | Tibet | 91 31
XIN | Xinjiang | 87 41
MON | Mongolia | 103 47
NCH | North China | 110 37
SCH | South China | 111 27
MAN | Manchuria | 126 46 | North Korea | South Korea
JAP | Japan | 138 36 | Japan
PHI | Philippines | 122 13 | Philippines
BOR | Borneo | 114 0
SUM | Sumatra | 103 -2
NGU | New Guinea | 142 -5
WAU | Western Australia | 123 -25
EAU | Eastern Australia | 144 -26
NZE | New Zealand | 172 -42
FIJ | Fiji | 178 -17.8
CAR | Carolines | 158.2 6.9
ALG | Algeria | 1 29 | Tunisia | W. Sahara | Morocco
LIB | Libya | 17 27
EGY | Egypt | 30 26
WAF | West Africa | -7 13
NIG | Nigeria | 9 10 | Niger | Chad | Cameroon
SUD | Sudan | 29 14 | S. Sudan
ETH | Ethiopia | 41 8 | Eritrea
CON | Congo | 21 -2 | Gabon | Eq. Guinea | Central African Rep.
EAF | East Africa | 35 -5 | Mozambique | Malawi
ANG | Angola | 18 -13 | Zambia
SAF | South Africa | 24 -28 | Namibia | Zimbabwe
MAD | Madagascar | 47 -19
"""

_SEAS = """
BER | Bering Sea | 183 54
GAL | Gulf of Alaska | -143 52
NPA | North Pacific | 178 35
CAL | California Coast | -128 33
HWS | Hawaiian Sea | -156 20
MXC | Mexican Coast | -110 13
GPA | Gulf of Panama | -87 3
EPA | East Pacific | -118 -12
POL | Polynesian Sea | -152 -12
PEB | Peru Basin | -83 -17
CHI | Chilean Sea | -86 -44
SPC | South Pacific | -135 -40
HUD | Hudson Bay | -84 61
LAB | Labrador Sea | -53 59
GBA | Grand Banks | -46 43
SAR | Sargasso Sea | -68 33
GME | Gulf of Mexico | -91 25
CRB | Caribbean Sea | -72 17
MAT | Mid-Atlantic | -44 26
GUI | Guiana Basin | -43 6
BRB | Brazil Basin | -29 -17
ARS | Argentine Sea | -52 -43
SAT | South Atlantic | -14 -42
ANB | Angola Basin | 3 -22
GGU | Gulf of Guinea | -4 -2
CAN | Canary Sea | -16 27
BIS | Bay of Biscay | -11 43
NAT | North Atlantic | -21 62
NOR | North Sea | 0 55
NWS | Norwegian Sea | 5 69
BLT | Baltic Sea | 18 57
BAR | Barents Sea | 44 71
WME | Western Med | 6 40
EME | Eastern Med | 24 35
BLK | Black Sea | 35 44
CAP | Cape Sea | 22 -43
MOZ | Mozambique Sea | 47 -21
RED | Red Sea | 40 17
ARB | Arabian Sea | 62 17
SOM | Somali Basin | 55 -2
BEN | Bay of Bengal | 85 11
INO | Indian Ocean | 80 -16
SOU | Southern Ocean | 72 -43
JAV | Java Sea | 106 -4
TIM | Timor Sea | 122 -14
BIG | Australian Bight | 122 -41
SCS | South China Sea | 110 14
YEL | Yellow Sea | 119 31
HON | Honshu Sea | 141 36
OKH | Sea of Okhotsk | 152 55
PHS | Philippine Sea | 128 12
CRS | Caroline Sea | 158 9
COR | Coral Sea | 148 -11
TAS | Tasman Sea | 168 -41
FJS | Fiji Sea | 178 -16
"""

WORLD = Sketch(
    sites(_LANDS),
    sites(_SEAS),
    height=2800,
    across={-169: 0.5, -126: 1.12, -66: 0.75, -40: 0.55, -12: 1.4, 45: 1.1, 148: 0.62, 191: 0},
    down={-59: 0.62, -36: 0.85, -12: 1, 22: 1.25, 36: 1.42, 56: 0.95, 74: 0},
    lens=((13, 48), 520, 0.42),
    wraps=True,
    swollen={"HAW": 24, "CAR": 36, "FIJ": 22, "WIN": 7, "PAN": 6, "JAP": 6, "PHI": 6, "NZE": 8}
    | {"ICE": 20, "SUM": 5, "NGU": 4, "MAD": 5},
    straits=[
        [(-8, 35.9), (-3, 36)],
        [(-3, 50), (1, 50.5), (2.5, 52)],
        [(7, 57.3), (11, 57.8), (12.7, 55.7), (13.5, 55), (16, 55.3)],
        [(25, 39.3), (26.3, 40.1), (28.9, 40.8), (29.5, 42)],
        [(34.4, 27.3), (34.9, 29.4)],
        [(115.5, 8), (119, 6), (122, 4)],
        [(139, 47), (142, 45.7), (146, 45.7)],
        [(-82, 62.5), (-76, 63.3), (-70, 61.8), (-63, 60.8)],
        [(13, 70), (25, 70.4), (37, 70)],
        [(22, 59.6), (29, 60)],
        [(42, 14.5), (43.4, 12.5), (45, 12)],
        [(54, 26), (56.5, 26.6), (57.5, 25)],
        [(98, 5.5), (101, 2.6), (103.6, 1), (105.5, 1)],
        [(127, 33.3), (129.3, 34.4), (131, 35.8)],
        [(140, -10.2), (145, -10)],
        [(-84, 24), (-80, 24), (-79, 27)],
        [(-86.3, 23), (-85.8, 20)],
    ],
    gulfs=[[(36.3, 25), (38.6, 20.5), (41, 16.2)], [(16.5, 55.5), (19.5, 57), (20, 59.5)]],
    ice=[(-150, 73), (-105, 72), (72, 73), (150, 74), (182, 72)],
    canals={("EME", "RED"): ("EGY", "SYR"), ("CRB", "GPA"): ("PAN",)},
)
