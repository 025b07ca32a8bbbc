"""What the sample IDs of the Genomic Data Commons' programmes say.

BEATAML's and some others' say nothing about patient or tissue: only a sample sheet does.
"""

import re
from dataclasses import dataclass

from subtypist.readers.samples.tissue import Tissue

# GDC's sample type codes. A patient's tumours stand in the order in which they are preferred.
_CODES = {
    code: tissue
    for tissue, codes in (
        (Tissue.PRIMARY, "01 03 09 TTP TBP TMP"),
        # A second primary, tumours after treatment, and neoplasms of uncertain behaviour.
        (Tissue.TUMOUR, "05 08 41 42 31"),
        (Tissue.RECURRENCE, "02 04 40 TTR"),
        (Tissue.METASTASIS, "06 07 TTM"),
        (Tissue.NORMAL, "10 11 12 13 14 15 16 17 18 19 99 NT NB NM"),
        (Tissue.CONTROL, "20"),
        (Tissue.CELL_LINE, "50"),
        (Tissue.MODEL, "60 61 85 86 87"),
    )
    for code in codes.split()
}
_PREFERENCE = {code: place for place, code in enumerate(_CODES)}
_TYPED = r"(?:-(?P<code>\d\d)(?P<rest>.*))?"
_PROGRAMMES = [
    re.compile(pattern)
    for pattern in (
        rf"(?P<patient>TCGA-\w\w-\w{{4}}){_TYPED}",
        # Words such as Unsorted may follow the patient.
        rf"(?P<patient>TARGET-\d\d-\w+)(?:-[A-Z]\w*)*{_TYPED}",
        rf"(?P<patient>(?:BLGSP|HTMCP)-\d\d-\d\d-\d{{5}}){_TYPED}",
        # HCMI has the site's ICD-10 code, and a letter where there are several models.
        rf"(?P<patient>HCM-[A-Z]{{4}}-\d{{4}})-[A-Z]\d\d(?:-[A-Z])?{_TYPED}",
        # ALCHEMIST, CTSP, MP2PRT, REBC and others share codes of letters: REBC-ACBQ-TTP1-A.
        r"(?P<patient>\w+-\w{4,6})-(?P<code>TT[PMR]|T[BM]P|N[TBM])(?P<rest>\d-[A-Z]\b.*)",
        r"(?P<patient>(?:ALCH|CDDP|CTSP|EOMI|ER|MP2PRT|REBC)-\w{4,6})(?P<rest>)",
        # These number a patient's visits (MMRF), tumours (Count Me In) or specimens (CPTAC).
        r"(?P<patient>MMRF-\d{4})(?:-(?P<number>\d+)(?P<rest>.*))?",
        r"(?P<patient>(?:MBC|ASC|MPC)PROJECT-\w+)(?:-T(?P<number>\d+)(?P<rest>.*))?",
        r"(?P<patient>C3[A-Z]-\d{5})(?:-(?P<number>\d\d)(?P<rest>\W.*)?)?",
    )
]


@dataclass(frozen=True)
class Barcode:
    """`sample` is the sample's code or number, and blank in a patient's barcode."""

    patient: str
    sample: str
    rest: str
    tissue: Tissue | None

    @property
    def rank(self) -> tuple[int, str, str]:
        """The primary tumour or first visit comes first, and of that the first vial."""
        preference = _PREFERENCE.get(self.sample, len(_PREFERENCE)) if self.tissue else 0
        return preference, self.sample.zfill(3), self.rest

    @property
    def may_hide_normal(self) -> bool:
        """CPTAC numbers tumours and normal tissue alike."""
        return self.patient.startswith("C3") and bool(self.sample)


def barcode(name: str) -> Barcode | None:
    """None for a name that is no programme's barcode. Dots and underscores count as hyphens."""
    name = name.upper().replace(".", "-").replace("_", "-")
    for programme in _PROGRAMMES:
        if match := programme.fullmatch(name):
            parts = match.groupdict("")
            code = parts.get("code", "")
            tissue = _CODES.get(code)
            # TARGET's disease 00 is tissue from people without cancer.
            if name.startswith("TARGET-00-") and not tissue:
                tissue = Tissue.NORMAL
            return Barcode(parts["patient"], code or parts.get("number", ""), parts["rest"], tissue)
    return None
