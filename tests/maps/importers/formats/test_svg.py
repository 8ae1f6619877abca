import gzip
import socket
from io import BytesIO

import pytest
from PIL import Image

from maps.custom.doubts import doubts
from tests.support.map_files import chart_of, named, refusal, region

INKSCAPE = b"""<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<!-- Created with Inkscape (http://www.inkscape.org/) -->
<svg width="120mm" height="80mm" viewBox="0 0 120 80" version="1.1" id="svg5"
   xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"
   xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd"
   xmlns="http://www.w3.org/2000/svg">
  <sodipodi:namedview id="namedview7" pagecolor="#ffffff"/>
  <defs id="defs2"><marker id="Arrow"><path d="M 0,0 5,5 0,9 Z"/></marker></defs>
  <g inkscape:label="Territories" inkscape:groupmode="layer" id="layer1"
     transform="translate(-100,-50)" style="fill:#e3d3a8;stroke:#000;stroke-width:0.26">
    <path d="m 110,60 h 30 v 30 h -30 z" id="path12" inkscape:label="Ash"/>
    <path d="m 0,0 h 15 v 15 h -15 z" id="path14" transform="matrix(2,0,0,2,140,60)">
      <title id="title1">Bel</title></path>
    <rect x="90" y="-140" width="30" height="30" id="Cor" transform="rotate(90)"/>
    <path d="m 170,60 h 30 c 10,20 10,40 0,60 h -60 V 90 h 30 z" id="Grey_Deep" class="water"/>
  </g>
  <g inkscape:label="Towns" inkscape:groupmode="layer" id="layer2">
    <circle cx="20" cy="20" r="2" id="path31"/><circle cx="50" cy="20" r="2" id="path33"/>
  </g>
</svg>"""
ILLUSTRATOR = b"""<?xml version="1.0" encoding="utf-8"?>
<!-- Generator: Adobe Illustrator 16.0.0, SVG Export Plug-In . SVG Version: 6.00 Build 0)  -->
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd" [
	<!ENTITY ns_ai "http://ns.adobe.com/AdobeIllustrator/10.0/">
]>
<svg version="1.1" id="Layer_1" xmlns:i="&ns_ai;" xmlns="http://www.w3.org/2000/svg" x="0px" y="0px"
	viewBox="0 0 120 80" style="enable-background:new 0 0 120 80;" xml:space="preserve">
<style type="text/css">.st0{fill:#E3D3A8;stroke:#000000;}.st1{fill:#9CC8F0;}</style>
<switch>
<foreignObject requiredExtensions="&ns_ai;" width="1" height="1"><i:pgfRef/></foreignObject>
<g i:extraneous="self">
<g id="Background"><rect class="st1" width="120" height="80"/></g>
<g id="Map">
	<polygon id="Ash_1_" class="st0" points="10,10 40,10 40,40 10,40 	"/>
	<g id="_x42_el"><path class="st0" d="M40,10h30v30H40V10z"/><path d="M50,2h4v4h-4z"/></g>
	<rect id="Cor" x="10" y="40" class="st0" width="30" height="30"/>
	<path id="Grey_Deep" class="st1 sea" d="M70,10h30c10,20,10,40,0,60H40V40h30V10z"/>
</g></g></switch>
</svg>"""
BORDERS = [("Ash", "Bel"), ("Ash", "Cor"), ("Bel", "Grey Deep"), ("Cor", "Grey Deep")]


def with_more(markup):
    return INKSCAPE.replace(b"</svg>", markup.encode() + b"</svg>")


@pytest.mark.parametrize(
    "drawing", [INKSCAPE, gzip.compress(ILLUSTRATOR)], ids=["Inkscape", "Illustrator"]
)
def test_each_path_of_the_likeliest_layer_is_a_named_territory(drawing):
    imported = chart_of(drawing)
    assert named(imported, imported.borders) == set(map(frozenset, BORDERS))
    assert len(imported.regions) == 4 and imported.seas == [region(imported, "Grey Deep").id]
    picture = Image.open(BytesIO(imported.artwork.picture)).convert("RGB")
    assert picture.width == 2048 and picture.getpixel((500, 500)) == (0xE3, 0xD3, 0xA8)


def test_a_hidden_or_unplayable_path_is_named_and_stays_out_of_play():
    more = b"""<path d="m 110,60 h 50 v 20 h -50 z" id="Old_Ash" style="display:none"/>
        <path d="m 110,120 h 30 v 8 h -30 z" id="impassable_peaks"/></g>"""
    imported = chart_of(INKSCAPE.replace(b"</g>", more, 1))
    assert named(imported, imported.borders) == set(map(frozenset, BORDERS))
    assert len(imported.regions) == 4
    told = " ".join(doubts(imported))
    assert "hides them: Old Ash" in told and "impassable peaks" in told


def test_the_other_layers_are_listed_and_may_be_chosen():
    assert "Read Territories. For Everything or Towns" in " ".join(chart_of(INKSCAPE).notes)
    assert len(chart_of(INKSCAPE, layer="towns").regions) == 2
    assert "Rivers" in refusal(INKSCAPE, layer="Rivers")


def test_nothing_in_the_file_is_fetched_or_run(tmp_path):
    Image.new("RGB", (8, 8), "#ff00ff").save(secret := tmp_path / "secret.png")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/a"
        targets = (url, secret, secret.as_uri())
        markup = "".join(f'<image href="{to}" width="120" height="80"/>' for to in targets)
        markup += f'<filter id="f"><feImage href="{secret}"/></filter><use href="{url}#b"/>'
        markup += '<rect width="9" height="9" filter="url(#f)"/>'
        markup += f'<script>fetch("{url}")</script><style>@import url({url});</style>'
        imported = chart_of(with_more(markup))
        entity = f'<!DOCTYPE svg [<!ENTITY a SYSTEM "{url}">]><svg><title>&a;</title></svg>'
        assert "entities" in refusal(entity.encode())
        with pytest.raises(BlockingIOError):
            listener.accept()
    picture = Image.open(BytesIO(imported.artwork.picture)).convert("RGB")
    assert (255, 0, 255) not in {colour for _, colour in picture.getcolors(2**22)}
    assert "Left out of file0.dat: scripts and files that it points to." in imported.notes


CLONES = "".join(f'<g id="c{n + 1}">' + f'<use href="#c{n}"/>' * 9 + "</g>" for n in range(9))


@pytest.mark.parametrize(
    ("drawing", "cause"),
    [
        (with_more(f'<path id="c0" d="M0 0h1v1z"/>{CLONES}'), "more than 100,000 parts"),
        (with_more('<g id="a"><use href="#a"/></g>'), "a clone of itself"),
        (INKSCAPE.replace(b"0 0 120 80", b"0 0 wide"), "viewBox"),
        (INKSCAPE[:-200], "cut short"),
    ],
    ids=["clones", "loop", "size", "cut"],
)
def test_a_drawing_that_cannot_be_read_is_refused_with_the_cause(drawing, cause):
    assert cause in refusal(drawing)
