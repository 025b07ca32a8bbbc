"""Fonts that draw each of their letters as a large black square."""

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection

EM = 1000


def _square(pen):
    pen.moveTo((50, 0))
    for corner in ((50, 800), (950, 800), (950, 0)):
        pen.lineTo(corner)
    pen.closePath()
    return pen


def font(family, letters, outlines="TrueType"):
    names = {ord(letter): f"u{ord(letter):05X}" for letter in letters}
    glyphs = [".notdef", *names.values()]
    builder = FontBuilder(EM, isTTF=outlines == "TrueType")
    builder.setupGlyphOrder(glyphs)
    builder.setupCharacterMap(names)
    if builder.isTTF:
        builder.setupGlyf({name: _square(TTGlyphPen(None)).glyph() for name in glyphs})
    else:
        drawn = {name: _square(T2CharStringPen(EM, None)).getCharString() for name in glyphs}
        builder.setupCFF(family, {}, drawn, {})
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (EM, 50)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": family, "styleName": "Regular", "psName": family})
    builder.setupOS2(sTypoAscender=800, sTypoDescender=-200, sCapHeight=800)
    builder.setupPost()
    return builder.font


def save_collection(path, *fonts):
    collection = TTCollection()
    collection.fonts = list(fonts)
    collection.save(path)
