"""The kinds of tissue, and which of them a few words describe."""

import re
from enum import Enum

from subtypist.readers.names import words_of


class Tissue(Enum):
    """A patient's tumours stand in the order in which they are preferred."""

    PRIMARY = "primary tumour"
    TUMOUR = "tumour"
    RECURRENCE = "recurrence"
    METASTASIS = "metastasis"
    MODEL = "xenograft or organoid"
    CELL_LINE = "cell line"
    NORMAL = "normal tissue"
    CONTROL = "control"


TUMOURS = (Tissue.PRIMARY, Tissue.TUMOUR, Tissue.RECURRENCE, Tissue.METASTASIS)
GROWN = (Tissue.MODEL, Tissue.CELL_LINE)
NOT_TUMOURS = (*GROWN, Tissue.NORMAL, Tissue.CONTROL)


def any_of(*patterns: str) -> re.Pattern[str]:
    """Whole words, in a `phrase`."""
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")


def phrase(text: str) -> str:
    """Words and numbers in lower case, with one space between them."""
    return " ".join(words_of(text))


_TUMOUR_WORD = r"tumou?r(?:s|al|ous|gewebe)?|tumeur"
_DISEASE_WORD = r"cancer(?:s|ous)?|malignan(?:t|cy)|neoplas\w+|leuka?emi[ac]|(?!str)\w{2,}omas?"
_TUMOUR = any_of(_TUMOUR_WORD)
_DISEASE = any_of(_TUMOUR_WORD, _DISEASE_WORD, "肿瘤(?:组织)?", "癌(?:组织)?")
# In "normal mucosa from a cancer patient", the specimen is what comes first.
_BACKGROUND = re.compile(
    r" (?:(?:paired|matched|compared|normali[sz]ed|relative) (?:to|with)"
    r"|(?:of|in)(?= .* patient)|from(?! (?:an? )?healthy )"
    r"|with|without|vs|versus|against|invading|has)\b.*"
)
_OF_SOMETHING_ELSE = any_of(
    r"normal (?:\w+ )?(?:like|subtype|karyotype|cytogenetics?|weight|risk|range|level)",
    r"(?:cytogenetically|karyotype|cytogenetics?|subtype|pam 50|bmi) normal",
    r"(?:non|no|not|never) (?:metasta|recurr|relaps)\w*",
    r"(?:metasta|recurr|relaps)\w* free",
    r"adjacent (?:organs?|structures?)",
    r"(?:local|disease|tumou?r) control",
)
_MODEL = any_of(r"xenografts?", r"pdx", r"pdo", r"organoids?", r"tumou?roids?", r"cancer model")
_CELL_LINE = any_of(r"cell ?lines?", r"cell cultures?", r"cultured cells", r"zelllinie")
# These are normal although they name the tumour.
_BESIDE_TUMOUR = any_of(
    rf"(?:non|para|peri|juxta) ?(?:{_TUMOUR_WORD}|{_DISEASE_WORD})",
    r"tumou?r free (?:tissue|margin|mucosa)",
    r"adjacent(?! to (?!the |tumo|cancer|carcinoma))",
    r"surrounding",
    r"(?:un|non ?)(?:involved|affected)",
    r"(?:matched|paired|distant|adjacent|adj) ?normal",
    r"癌旁(?:组织)?",
)
_HEALTHY = any_of(r"healthy", r"normalgewebe", r"gesund", r"sain", r"正常组织")
_NORMAL = any_of(r"normals?", r"正常")
_LABORATORY_CONTROL = re.compile(
    r"(?:\w+ )*(?:reference (?:rna|pool|sample|standard)|(?:universal|common|pooled) reference"
    r"|control (?:analyte|rna)|no template|uhrr|ntc)(?: \w+)*"
    r"|(?:(?:pos|neg|positive|negative) (?:control|ctrl)|(?:qc |rna )?pool(?:ed)?(?: sample| rna)?"
    r"|reference|blank|water|h 2 o)(?: \d+| [a-z])?(?: rep \d+)?"
)
_PRIMARY = any_of(r"primary", r"prim", r"diagnos(?:is|tic)", r"dx", r"initial")
_RECURRENCE = any_of(r"recur\w*", r"relaps\w*", r"re[zc]idiv\w*", r"progression")
_METASTASIS = any_of(r"metasta\w+", r"mets?")
_CONTROL = any_of(r"controls?", r"ctrl")
_CASE = any_of(r"cases?", r"primary")
_DEATH = any_of(r"dead", r"died", r"deceased", r"alive")
_NORMAL_TISSUE = re.compile(r"normal(?: (?:\w+ )?(?:tissue|mucosa|sample|control)| \d|$)")
_SUGGESTIVE = any_of(r"normals?", r"benign", r"controls?", r"ctrl", r"cancer free")
_TREATMENT = any_of(
    r"(?:un)?treat\w*",
    r"arm",
    r"placebo",
    r"vehicle",
    r"drug",
    r"\w*therapy",
    r"experimental",
    r"progression",
)
_BREAST_SUBTYPE = any_of(r"basal(?! cell)", r"lum ?[ab]", r"luminal")


def tissues_in(texts: list[str], *, of_tissue: bool) -> list[Tissue | None]:
    """What each text of a column describes. `of_tissue` is for a column known to describe it.

    "Normal" and "control" depend on their neighbours: the one is also a subtype of breast cancer
    or a test's result, and the other an arm of a trial.
    """
    phrases = {text: _about_the_specimen(text) for text in set(texts)}
    together = " / ".join(phrases.values())
    if _DEATH.search(together) and not of_tissue:
        return [None] * len(texts)
    beside_tumours = of_tissue or bool(_DISEASE.search(together) or _CASE.search(together))
    beside_subtypes = bool(_BREAST_SUBTYPE.search(together))
    beside_treatments = bool(_TREATMENT.search(together))

    def tissue(words: str) -> Tissue | None:
        if clear := _clearly_no_tumour(words):
            return clear
        if _NORMAL.search(words):
            may_be_subtype = beside_subtypes and not re.search(r"normal \D", words)
            is_tissue = beside_tumours and not may_be_subtype and _specimen_is_normal(words)
            return Tissue.NORMAL if is_tissue else None
        if _CONTROL.search(words) and not _DISEASE.search(words):
            return Tissue.CONTROL if beside_tumours and not beside_treatments else None
        return _tumour(words)

    found = {text: tissue(words) for text, words in phrases.items()}
    return [found[text] for text in texts]


def suggests_no_tumour(text: str) -> bool:
    """Whether it has a word such as "benign" or "control", which may or may not mean that."""
    return bool(_SUGGESTIVE.search(_about_the_specimen(text)))


def _specimen_is_normal(words: str) -> bool:
    """So it is in "colon cancer, normal mucosa", but not in "breast cancer, normal HER2"."""
    if _TUMOUR.search(words):
        return False
    before = _NORMAL.split(words)[0]
    return not _DISEASE.search(before) or bool(_NORMAL_TISSUE.search(words))


def _about_the_specimen(text: str) -> str:
    return _OF_SOMETHING_ELSE.sub("", _BACKGROUND.sub("", phrase(text))).strip()


def _clearly_no_tumour(words: str) -> Tissue | None:
    if _LABORATORY_CONTROL.fullmatch(words):
        return Tissue.CONTROL
    if _MODEL.search(words):
        return Tissue.MODEL
    if _CELL_LINE.search(words):
        return Tissue.CELL_LINE
    # "Tumour and adjacent tissue" describes the study, not the sample.
    joined = " and " in words.replace("head and neck", "")
    if joined and _tumour(_BESIDE_TUMOUR.sub("", words)):
        return None
    if _BESIDE_TUMOUR.search(words) or (_HEALTHY.search(words) and not _TUMOUR.search(words)):
        return Tissue.NORMAL
    return None


def _tumour(words: str) -> Tissue | None:
    for pattern, tissue in (
        (_PRIMARY, Tissue.PRIMARY),
        (_METASTASIS, Tissue.METASTASIS),
        (_RECURRENCE, Tissue.RECURRENCE),
        (_DISEASE, Tissue.TUMOUR),
    ):
        if pattern.search(words):
            return tissue
    return None
