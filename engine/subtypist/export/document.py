"""An A4 document of plain text in any script, set by fpdf2. Lengths are in points."""

import logging
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

import uharfbuzz
from fpdf import FPDF
from fpdf.enums import ResourceAccessPolicy

from subtypist.figures.fonts import BOLD, REGULAR, UNKNOWN_LETTER, Font, fallback_fonts, printable

MARGIN = 48
# fpdf2 puts the number of pages in place of this. No name holds it: it is a control character.
PAGE_COUNT = "\x01\x01"
# fpdf2 insists on a date. With a fixed one, the same results give the same bytes.
NO_DATE = datetime(2000, 1, 1, tzinfo=UTC)
# Their remarks on the tables of a font mean nothing to users.
for library in ("fontTools", "fpdf"):
    logging.getLogger(library).setLevel(logging.ERROR)


@dataclass(frozen=True)
class Style:
    size: float
    bold: bool = False
    colour: str = "#1a1a1a"

    @property
    def leading(self) -> float:
        return 1.4 * self.size


@dataclass(frozen=True)
class Typeface:
    """The fonts that a text needs, and the letters that none of them has."""

    regular: Font
    bold: Font
    fallbacks: tuple[Font, ...]
    lacking: frozenset[str]

    @classmethod
    def for_text(cls, text: str) -> "Typeface":
        """`text` must hold every letter beyond ASCII that the document will."""
        fallbacks = fallback_fonts(text, bitmaps=True)
        lacking = frozenset(printable(text)) - {"\n"}
        for font in (REGULAR, *fallbacks):
            lacking -= font.covered(lacking)
        return cls(REGULAR, BOLD, fallbacks, lacking)

    def trimmed(self, text: str, folder: Path) -> "Typeface":
        """Copies in `folder` with only the letters of `text`. Loading a whole font takes far
        longer than setting a page, which matters for hundreds of documents."""
        regular, bold, *fallbacks = (
            _trimmed(font, text, folder / f"{number}.otf")
            for number, font in enumerate((self.regular, self.bold, *self.fallbacks))
        )
        return replace(self, regular=regular, bold=bold, fallbacks=tuple(fallbacks))


def _trimmed(font: Font, text: str, path: Path) -> Font:
    # HarfBuzz would drop Apple's rules for shaping.
    if "morx" in font.tables:
        return font
    wanted = uharfbuzz.SubsetInput()
    letters = printable(text)
    # Shaping takes some letters apart.
    letters += unicodedata.normalize("NFKD", letters) + UNKNOWN_LETTER
    wanted.unicode_set.update(map(ord, letters))
    path.write_bytes(uharfbuzz.subset(font.face(), wanted).blob.data)
    return Font(path)


class Document(FPDF):
    """Pass users' text through `plain`, as `paragraph` does."""

    def __init__(self, title: str, typeface: Typeface) -> None:
        super().__init__(unit="pt", format="A4")
        self._unknown = dict.fromkeys(map(ord, typeface.lacking), UNKNOWN_LETTER)
        self.set_creation_date(NO_DATE)
        self.resource_access_policy = ResourceAccessPolicy.NONE
        self.set_title(printable(title))
        self.set_margin(MARGIN)
        self.c_margin = 0
        self.alias_nb_pages(PAGE_COUNT)
        self.add_font("text", "", typeface.regular.path)
        self.add_font("text", "B", typeface.bold.path)
        families = [f"fallback{number}" for number in range(len(typeface.fallbacks))]
        for family, font in zip(families, typeface.fallbacks, strict=True):
            self.add_font(family, "", font.path, collection_font_number=font.index)
        if families:
            self.set_fallback_fonts(families, exact_match=False)

    def plain(self, text: str) -> str:
        """One line of characters that the fonts can show."""
        return " ".join(printable(text).translate(self._unknown).split())

    def use(self, style: Style, texts: Sequence[str] = ()) -> None:
        """Get ready to write `texts` in this style."""
        self.set_font("text", "B" if style.bold else "", style.size)
        self.set_text_color(style.colour)
        # Shaping is slow, so only text that needs it gets it.
        self.set_text_shaping(any(map(_needs_shaping, set("".join(texts)))), direction="ltr")

    def paragraph(self, text: str, style: Style, space_after: float = 4) -> None:
        """Write from the current place to the right margin, over as many pages as it takes."""
        self.use(style, [text])
        self.multi_cell(0, style.leading, self.plain(text), align="L", new_x="LMARGIN")
        self.ln(space_after)


def _needs_shaping(letter: str) -> bool:
    joins = unicodedata.category(letter) in ("Mn", "Mc", "Me", "Cf")
    return joins or unicodedata.bidirectional(letter) in ("R", "AL")
