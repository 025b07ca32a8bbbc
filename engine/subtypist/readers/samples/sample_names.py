"""What home-made sample names say: P1_T beside P1_N, P1_relapse, P1_rep2."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from subtypist.readers.names import without_endings
from subtypist.readers.samples.barcodes import barcode
from subtypist.readers.samples.tissue import Tissue, phrase, tissues_in

_NORMAL_MARKS = {"n", "nt", "nat", "an", "adj", "nl", "nor", "norm"}
_TUMOUR_MARKS = {"t", "tu", "tum", "tp", "tumor", "tumour", "c", "ca"}
# Pairs enough to show that a mark means normal tissue in the unpaired names too.
PAIRS_FOR_A_HABIT = 2
# Where more letters than this stand in one place, they count or code, as in wells and random IDs.
MOST_OTHER_LETTERS = 3

# Too short to mean anything, except after the patient's number.
_SHORT_MARKS = {
    "p": Tissue.PRIMARY,
    "pr": Tissue.PRIMARY,
    "pri": Tissue.PRIMARY,
    "pt": Tissue.PRIMARY,
    "r": Tissue.RECURRENCE,
    "rc": Tissue.RECURRENCE,
    "rec": Tissue.RECURRENCE,
    "rel": Tissue.RECURRENCE,
    "m": Tissue.METASTASIS,
    "lm": Tissue.METASTASIS,
    "ln": Tissue.METASTASIS,
}
_MARK = "|".join(
    [
        *_SHORT_MARKS,
        r"t|tumou?r|n|normal|primary|prim|diagnosis|dx|initial",
        r"recur\w*|relapse\w*|progression|(?:[a-z]+ ){0,2}(?:mets?|metasta\w+)",
        r"baseline|bl|pre|post|on|before|after|(?:pre|post)(?:treatment|chemo|op|tx)",
        r"day|week|wk|month|cycle|visit|tp|time ?point|region",
        r"ffpe|ff|fresh|frozen",
    ]
)
_FILLER = r"treatment|therapy|chemo|tx|biopsy|sample|tissue|rna|seq"
_MARKED = re.compile(
    rf"(?P<stem>.*?\d) (?!pt? \d)(?P<marks>(?:{_MARK})(?: (?:{_MARK}|{_FILLER}|\d+))*)(?: s \d+)?"
)
# Once a patient and a time are named, what follows is the library's number.
_TIMED = re.compile(
    r"(?P<stem>(?:p|pt|patient) \d+) (?P<marks>pre|on|post|baseline) [a-z]{0,3} ?\d{4}.*"
)
_REPLICATE = re.compile(
    r"(?P<stem>.+?) (?:(?:technical|tech|biological|bio) ?)?"
    r"(?P<replicate>(?:rep|repl|replicate|repeat|dup|duplicate|rerun|lane|l(?= 00))"
    r"(?: (?:\d+|[a-z]))?)"
    r"(?: s \d+)?"
)
_PATIENT = re.compile(r"(?:.* )?(?:p|pt|pat|patient|case|subject|donor) \d+")


@dataclass(frozen=True)
class SampleName:
    """P1_relapse_rep2 is a `replicate` of the `specimen` "p 1 relapse", whose `stem` is "p 1"."""

    stem: str
    marks: str
    specimen: str
    replicate: str

    @property
    def names_patient(self) -> bool:
        """Whether the stem is plainly a patient's number, as "patient 3" is."""
        return bool(_PATIENT.fullmatch(self.stem))

    @property
    def tissue(self) -> Tissue | None:
        """What a short mark, as in P1_R, says."""
        return _SHORT_MARKS.get(self.marks)


def parse_names(names: list[str]) -> list[SampleName]:
    """Marks count only after a number: Primary_3 and Relapse_3 need not be one patient."""
    texts = list(map(_words, names))
    coding = _coding_places([text.split() for text in texts])

    def parse(text: str) -> SampleName:
        repeated = _REPLICATE.fullmatch(text)
        specimen, replicate = repeated.group("stem", "replicate") if repeated else (text, "")
        if marked := _TIMED.fullmatch(specimen) or _MARKED.fullmatch(specimen):
            stem, marks = marked.group("stem", "marks")
            if len(marks.split()[0]) > 2 or len(stem.split()) not in coding:
                return SampleName(stem, marks, specimen, replicate)
        return SampleName(specimen, "", specimen, replicate)

    return list(map(parse, texts))


def tissues_in_names(names: list[str]) -> list[Tissue | None]:
    """By their words, or by an N where the same name also comes with a T."""
    # In a name, "normal" is about the tissue, while "control" may still be about the treatment.
    normals = [tissue is Tissue.NORMAL for tissue in tissues_in(names, of_tissue=True)]
    worded, marked = tissues_in(names, of_tissue=False), _marked_normal(names)
    return [
        Tissue.NORMAL if normals[index] or marked[index] else worded[index] or name.tissue
        for index, name in enumerate(parse_names(names))
    ]


def unpaired_normals(names: list[str]) -> list[str]:
    """The names with an N, where all others have a T. That suggests normal tissue, but no more."""
    words = [_words(name).split() for name in names]
    normal = [name for name, each in zip(names, words, strict=True) if "n" in each]
    either = all(("n" in each) != ("t" in each) for each in words)
    return normal if either and len(normal) < len(names) else []


def _words(name: str) -> str:
    """Without the accession that GEO puts before a file's name."""
    return phrase(re.sub(r"^GSM\d+[_.-]", "", without_endings(name)))


def _coding_places(names: list[list[str]]) -> set[int]:
    """The places in the names where a T, N or R is one letter among many, and means nothing."""
    known = {*_NORMAL_MARKS, *_TUMOUR_MARKS, *_SHORT_MARKS}
    letters = {pair for words in names for pair in enumerate(words) if len(pair[1]) == 1}
    others = Counter(place for place, word in letters if word.isalpha() and word not in known)
    return {place for place, number in others.items() if number > MOST_OTHER_LETTERS}


@dataclass(frozen=True)
class _Mark:
    """A word such as N, its place in a name, and the words that say whose sample it is."""

    word: str
    place: int
    owner: tuple[str, ...]


def _marked_normal(names: list[str]) -> list[bool]:
    words = [_words(name).split() for name in names]
    tumours = [list(_marks(each, _TUMOUR_MARKS)) for each in words]
    normals = [list(_marks(each, _NORMAL_MARKS)) for each in words]
    coding = _coding_places(words)
    partners = {(mark.place, mark.owner) for marks in tumours for mark in marks}
    # CPTAC's tables give the tumour no mark.
    partners |= {(len(each), tuple(each)) for each in words}

    def is_paired(mark: _Mark) -> bool:
        return (mark.place, mark.owner) in partners and mark.place not in coding

    pairs = Counter((m.word, m.place) for marks in normals for m in marks if is_paired(m))
    return [
        any(is_paired(mark) or pairs[mark.word, mark.place] >= PAIRS_FOR_A_HABIT for mark in marks)
        and not barcode(name)
        for name, marks in zip(names, normals, strict=True)
    ]


def _marks(words: list[str], wanted: set[str]) -> Iterator[_Mark]:
    for place, word in enumerate(words):
        if word in wanted:
            before, after = words[:place], words[place + 1 :]
            # Once the patient has been numbered, further numbers are those of libraries or wells.
            if any(map(str.isdigit, before)):
                after = [each for each in after if not each.isdigit()]
            yield _Mark(word, place, (*before, *after))
