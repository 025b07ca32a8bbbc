"""Which clinical columns say what a sample is, and what they say."""

import re
from enum import Enum, auto

from subtypist.readers.expression.matrix import Columns
from subtypist.readers.names import plain, words_of
from subtypist.readers.samples.sample_names import tissues_in_names
from subtypist.readers.samples.tissue import TUMOURS, Tissue, tissues_in
from subtypist.readers.tables.cells import canonical


class Topic(Enum):
    """What a column is about, from the most telling to the least."""

    SPECIMEN = auto()
    DIAGNOSIS = auto()
    NAME = auto()
    GROUP = auto()


# A column counts only if every word of its name is here. So "matched normal sample",
# "adjacent tissue invasion" and "percent normal cells" do not.
_TOPICS = {
    Topic.NAME: "title id barcode",
    Topic.SPECIMEN: "tissue tissues specimen biospecimen material biomaterial source descriptor "
    "definition letter gewebe gewebetyp gewebeart tissu tejido 组织类型 样本类型",
    Topic.DIAGNOSIS: "disease diagnosis histology histological histologic histopathology "
    "histopathological pathology pathological diagnostic cell",
    Topic.GROUP: "type kind group condition category class status state phenotype description "
    "characteristics origin site model typ gruppe 分组 tumor tumour cancer normal t n tn nt",
}
_TOPIC_OF = {word: topic for topic, words in _TOPICS.items() for word in words.split()}
_FILLERS = re.compile(
    r"samples?|sampling|cases|name|of|or|vs|is|ch|\d|characteristic|factor|value|organism|part"
    r"|short|code|biopsy|primary|metastatic|metastasis|detailed"
)
_OF_THE_SAMPLE = re.compile(r".*(?:sample(?:type|class|kind|origin)|typeofsample).*")
_FLAG = re.compile(r"is(?:(?P<tumour>tumou?r|cancer)|normal)(?:sample|tissue)?(?:ch1)?")
_YES, _NO = {"1", "y", "yes", "true", "t"}, {"0", "n", "no", "false", "f", "none"}
_LETTERS = {
    letters: tissue
    for tissue, codes in (
        (Tissue.PRIMARY, "p tp pt"),
        (Tissue.TUMOUR, "t tu tum ca"),
        (Tissue.RECURRENCE, "r tr"),
        (Tissue.METASTASIS, "m tm"),
        (Tissue.NORMAL, "n nt nat an adj nb norm"),
    )
    for letters in codes.split()
}
_LEGEND = re.compile(r"(\w+) ?= ?([^\W\d][^,;/)\d]*)")
_LABELS = ("label", "labels", "class")


def tissue_columns(columns: Columns) -> dict[str, Topic]:
    """The columns that may say what the samples are, the most telling first."""
    # Known classes are there to be compared with the subtypes, even if one is "normal".
    labels = [cells for name, cells in columns.items() if plain(name) in _LABELS]
    topics = {
        name: topic
        for name, cells in columns.items()
        if (topic := topic_of(name)) and cells not in labels and not _is_reference(name, columns)
    }
    return dict(sorted(topics.items(), key=lambda item: item[1].value))


def topic_of(column: str) -> Topic | None:
    """None for a column whose name says that it is about something else."""
    if _FLAG.fullmatch(plain(column)) or _names_cell_lines(column):
        return Topic.SPECIMEN
    if plain(column) in ("sample", "samplename", "name"):
        return Topic.NAME
    if plain(column) in _LABELS:
        return Topic.GROUP
    # GEO's characteristics of the second channel describe the reference.
    if "ch2" in plain(column):
        return None
    words = [word for word in words_of(_LEGEND.sub("", column)) if not _FILLERS.fullmatch(word)]
    topics = {_TOPIC_OF.get(word) for word in words}
    if not topics or None in topics:
        return None
    if topics == {Topic.GROUP} and _OF_THE_SAMPLE.fullmatch(plain(column)):
        return Topic.SPECIMEN
    # A column called normal tissue says whether the patient has some too.
    if "normal" in words and not {"tumor", "tumour", "cancer"} & set(words):
        return None
    return next(topic for topic in _TOPICS if topic in topics)


def tissues_in_column(column: str, cells: list[str], topic: Topic) -> list[Tissue | None]:
    """What each cell says that its sample is."""
    if flag := _FLAG.fullmatch(plain(column)):
        yes, no = (
            (Tissue.TUMOUR, Tissue.NORMAL) if flag["tumour"] else (Tissue.NORMAL, Tissue.TUMOUR)
        )
        meaning = dict.fromkeys(_YES, yes) | dict.fromkeys(_NO, no)
        return [meaning.get(canonical(cell)) for cell in cells]
    if topic is Topic.NAME:
        return tissues_in_names(cells)
    legend = {canonical(code): meaning for code, meaning in _LEGEND.findall(column)}
    cells = [legend.get(canonical(cell), cell) for cell in cells]
    worded = tissues_in(cells, of_tissue=topic is not Topic.GROUP)
    if _names_cell_lines(column):
        return [
            Tissue.CELL_LINE if cell and not tissue and canonical(cell) not in _NO else tissue
            for cell, tissue in zip(cells, worded, strict=True)
        ]
    lettered = [
        tissue or _LETTERS.get(cell.casefold()) for cell, tissue in zip(cells, worded, strict=True)
    ]
    # N means normal only beside tumours, in a column of nothing but kinds of tissue.
    all_known = all(tissue for cell, tissue in zip(cells, lettered, strict=True) if cell)
    of_tissue = all_known or topic is Topic.SPECIMEN
    has_tumours = any(tissue in TUMOURS for tissue in lettered)
    positive_or_negative = {cell.casefold() for cell in cells if cell} == {"p", "n"}
    return lettered if of_tissue and has_tumours and not positive_or_negative else worded


def _names_cell_lines(column: str) -> bool:
    return bool(re.fullmatch(r"(is)?cellline(name)?(ch1)?", plain(column)))


def _is_reference(column: str, columns: Columns) -> bool:
    """On two-colour arrays, the first channel may hold the reference for some or all samples."""
    second = column.replace("ch1", "ch2") if "ch1" in column else f"{column} (ch2)"
    return len(set(columns.get(second, ()))) > 1
