"""Fonts for the letters that the bundled font lacks, chosen by what each installed one covers."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import uharfbuzz
from matplotlib import get_data_path
from matplotlib.font_manager import findSystemFonts
from matplotlib.ft2font import FT2Font, StyleFlags

FAMILY = "DejaVu Sans"
UNKNOWN_LETTER = "\N{REPLACEMENT CHARACTER}"
# The last is the byte-order mark, on which matplotlib fails.
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff]")
# Python holds the bytes of an undecodable file name as surrogates.
_NO_LETTER = re.compile("[\ud800-\udfff\ufffe\uffff]")
OUTLINE_TABLES = {"glyf", "CFF ", "CFF2"}
BITMAP_TABLES = {"CBDT", "sbix"}
SHAPING_TABLES = {"GSUB", "morx"}
# The flag of a font that draws a placeholder for every letter.
LAST_RESORT = 1 << 14


@dataclass(frozen=True)
class Font:
    """One face of a font file, which may hold several."""

    path: Path
    index: int = 0

    def face(self) -> uharfbuzz.Face:
        """The font as HarfBuzz reads it."""
        return uharfbuzz.Face(uharfbuzz.Blob.from_file_path(self.path), self.index)

    def covered(self, letters: frozenset[str]) -> frozenset[str]:
        """Those of `letters` that it has."""
        codes = self.face().unicodes
        return frozenset(letter for letter in letters if ord(letter) in codes)

    @property
    def tables(self) -> set[str]:
        return set(self.face().table_tags)

    @property
    def family(self) -> str:
        return FT2Font(str(self.path), face_index=self.index).family_name


REGULAR = Font(Path(get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"))
BOLD = Font(REGULAR.path.with_stem("DejaVuSans-Bold"))


def printable(text: str) -> str:
    """A space for each tab or control character, and a mark for what is no character at all."""
    text = _NO_LETTER.sub(UNKNOWN_LETTER, _CONTROL.sub(" ", text))
    # macOS spells file names in parts, such as Korean's, that few fonts have.
    return unicodedata.normalize("NFC", text)


def fallback_fonts(text: str, *, bitmaps: bool = False) -> tuple[Font, ...]:
    """Installed fonts for the letters of `text` that the bundled font lacks, the best first.

    `bitmaps` admits fonts of coloured pictures, as most fonts of emoji are.
    """
    letters = frozenset(printable(text)) - {"\n"}
    missing = letters - REGULAR.covered(letters)
    return _covering(missing, bitmaps) if missing else ()


@cache
def _covering(missing: frozenset[str], bitmaps: bool) -> tuple[Font, ...]:
    offers = {
        font: letters
        for font in _installed()
        if (letters := font.covered(missing)) and _is_drawable(font, bitmaps)
    }
    chosen = []
    while useful := [font for font, letters in offers.items() if letters & missing]:
        # Without rules for shaping, a font leaves Arabic unjoined and Hindi out of order.
        best = max(
            useful,
            key=lambda font: (
                bool(font.tables & SHAPING_TABLES),
                len(offers[font] & missing),
                _plainness(font),
            ),
        )
        chosen.append(best)
        missing -= offers[best]
    return tuple(chosen)


def _installed() -> Iterator[Font]:
    # Not from matplotlib's saved list, which lacks every font installed since it was made.
    for path in sorted(map(Path, findSystemFonts())):
        try:
            faces = FT2Font(str(path)).num_faces
        except (OSError, RuntimeError):
            continue
        yield from (Font(path, index) for index in range(faces))


def _is_drawable(font: Font, bitmaps: bool) -> bool:
    head = FT2Font(str(font.path), face_index=font.index).get_sfnt_table("head")
    if not head or head["flags"] & LAST_RESORT or font.family == FAMILY:
        return False
    if font.tables & BITMAP_TABLES:
        return bitmaps
    return bool(font.tables & OUTLINE_TABLES)


def _plainness(font: Font) -> tuple[int, ...]:
    """Higher for a font that looks more like the bundled one, and is of the same kind."""
    opened = FT2Font(str(font.path), face_index=font.index)
    metrics = opened.get_sfnt_table("OS/2")
    weight = metrics["usWeightClass"] if metrics else 400
    upright = StyleFlags.ITALIC not in opened.style_flags
    # A variable font is drawn in its default weight, often the thinnest.
    fixed = "fvar" not in font.tables
    return upright, -abs(weight - 400), fixed, "glyf" in font.tables, "Sans" in opened.family_name
