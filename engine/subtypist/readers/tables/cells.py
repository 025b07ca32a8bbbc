"""What one cell means: missing, a number in some notation, or text."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from subtypist.errors import InputError

_MISSING = re.compile(
    r"|n\.?/?a\.?|<na>|-?nan|null|missing|'?-+|[.?–—]|#n/a|#[a-z/0]+[!?]"
    r"|\[(not .*|unknown|discrepancy|pending|completed)\]",
    re.IGNORECASE,
)
# What instruments write for a gene that they did not detect. In a clinical table these are answers.
_NO_CYCLE = re.compile(r"undet(ermined|\.)?|no ?(c[tq]|amp(lification)?)", re.IGNORECASE)
_UNDETECTED = re.compile(
    r"n\.?d\.?|(un|not )detect(ed|able)|filtered|n\. def\.|< ?ll?o[dq]", re.IGNORECASE
)
_NUMERIC = re.compile(r"[-+−]?(\d+|\d{1,3}([., ']\d{3})+|(?=[.,]\d))([.,]\d*)?([eE][-+]?\d+)?")
_PLAIN = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")
EITHER_WAY = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")
# Where a larger share of the numbers are like 987, those like 1,234 look like their thousands.
MOST_WHOLE_HUNDREDS = 0.2
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\0\u200b\ufeff]")


def tidy(cell: str) -> str:
    """Without stray spaces or invisible characters, and with accents in one form."""
    if cell.isascii() and cell.isprintable():
        return cell.strip()
    text = _CONTROLS.sub("", cell).translate(_FULL_WIDTH)
    return " ".join(unicodedata.normalize("NFC", text).split())


def is_missing(cell: str) -> bool:
    """Whether it is blank, or a usual mark for no value."""
    return bool(_MISSING.fullmatch(cell))


def is_gap(cell: str) -> bool:
    """Whether a cell among expression values holds no measurement."""
    return is_missing(cell) or is_failed_well(cell) or bool(_UNDETECTED.fullmatch(cell))


def is_failed_well(cell: str) -> bool:
    """Whether it is a qPCR instrument's word for a well without a Ct."""
    return bool(_NO_CYCLE.fullmatch(cell))


def is_numeric(cell: str) -> bool:
    """Whether it is a number in any notation."""
    return bool(_NUMERIC.fullmatch(cell))


def mostly_numeric(cells: Iterable[str]) -> bool:
    """Whether most of the cells that hold a value are numbers."""
    numeric = [is_numeric(cell) for cell in cells if not is_gap(cell)]
    return 2 * sum(numeric) > len(numeric)


def to_number(text: str) -> float | None:
    """A plain number with a decimal point; None for anything else."""
    return float(text) if _PLAIN.fullmatch(text) else None


def canonical(text: str) -> str:
    """One spelling for values that mean the same: 1 and 1.0, Dead and DEAD."""
    number = to_number(text)
    return text.casefold() if number is None else f"{number:.12g}"


@dataclass(frozen=True)
class Notation:
    """`decimals` holds each mark that is read as a decimal mark."""

    decimals: str = "."
    thousands: str = ""

    @property
    def title(self) -> str:
        return "comma" if "," in self.decimals else "point"

    def with_point(self, cell: str) -> str | None:
        """The number as Python writes it; None if it is not a number in this notation."""
        text = cell.replace("−", "-")
        if re.fullmatch(rf"[-+]?[1-9]\d{{0,2}}([ '{self.thousands}]\d{{3}})+([.,]\d*)?", text):
            text = re.sub(rf"[ '{self.thousands}](?=\d{{3}})", "", text)
        if any(mark in text for mark in ".," if mark not in self.decimals):
            return None
        text = text.replace(",", ".")
        return text if _PLAIN.fullmatch(text) else None


def find_notation(
    cells: Iterable[str], chosen: str, *, spreadsheet: bool, separator: str
) -> Notation | None:
    """None where the cells do not settle it: 1,234 may be about one or about a thousand."""
    numbers = [cell for cell in cells if is_numeric(cell)]
    marked = [cell for cell in numbers if "," in cell or "." in cell]
    # A spreadsheet's true numbers always arrive with a point, whatever its text cells use.
    point, comma = Notation(".", ","), Notation(".," if spreadsheet else ",", ".")
    asked = {"point": point, "comma": comma}.get(chosen)
    # One choice serves all of a cohort's files, so it yields to a file that contradicts it.
    if asked and _reads_all(asked, marked):
        return asked
    if telling := [cell for cell in marked if not EITHER_WAY.fullmatch(cell)]:
        for notation in (Notation(), Notation(","), point, comma):
            if _reads_all(notation, marked):
                return notation if notation.thousands in "".join(telling) else asked
        return asked
    if separator == ";" and marked:
        return _notation_between_semicolons(numbers, marked) or asked
    return asked if "," in "".join(marked) or _could_be_thousands(numbers, marked) else Notation()


def _could_be_thousands(numbers: list[str], marked: list[str]) -> bool:
    """Whether 1.010 stands beside 987, as in counts, and no whole number goes without its point."""
    whole = [number for number in numbers if number.isdigit()]
    # 999 is more likely the code for a gap.
    hundreds = {number for number in whole if len(number) == 3} - {"999"}
    return bool(marked) and len(hundreds) > 1 and max(map(len, whole)) == 3


def _notation_between_semicolons(numbers: list[str], marked: list[str]) -> Notation | None:
    """Semicolons separate the fields where the comma is taken, as the decimal mark."""
    hundreds = sum(len(number) == 3 and number.isdigit() for number in numbers)
    if _reads_all(Notation(","), marked):
        return Notation(",") if hundreds <= MOST_WHOLE_HUNDREDS * len(numbers) else None
    # There, 1.234 beside 987 may well be a count.
    return Notation() if _reads_all(Notation(), marked) and not hundreds else None


def _reads_all(notation: Notation, cells: list[str]) -> bool:
    if notation == Notation():
        return not any("," in cell or cell.count(".") > 1 for cell in cells)
    return all(notation.with_point(cell) is not None for cell in cells)


def unclear_number(file: str, place: str, cell: str) -> InputError:
    """The question about a cell such as 1,234."""
    return InputError(
        file,
        f'It is not clear whether the mark in "{cell}" sets off decimals or thousands.',
        "Say which the decimal mark is, and use only that one in the file.",
        place=place,
        setting="decimal",
    )
