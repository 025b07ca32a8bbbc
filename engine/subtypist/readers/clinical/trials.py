"""A trial's table of times to events (CDISC ADaM), which has a row for each endpoint."""

from subtypist.readers.expression.matrix import Columns
from subtypist.readers.survival.headings import SURVIVAL, heading_of, unit_of

# These differ between a patient's endpoints, so they say nothing of the patient.
_ABOUT_THE_ROW = {
    *("PARAM", "PARAMCD", "PARAMN", "PARCAT1", "PARCAT2"),
    *("AVAL", "AVALU", "CNSR", "ADT", "ADY", "STARTDT", "ASEQ"),
    *("EVNTDESC", "CNSDTDSC", "SRCDOM", "SRCVAR", "SRCSEQ"),
}


def by_parameter(columns: Columns) -> Columns:
    """Give each endpoint its own AVAL and CNSR columns. Other tables stay as they are."""
    standard = {name.upper(): cells for name, cells in columns.items()}
    codes = standard.get("PARAMCD") or standard.get("PARAM")
    if not codes or not {"AVAL", "CNSR"} <= standard.keys():
        return columns
    result = {name: cells for name, cells in columns.items() if name.upper() not in _ABOUT_THE_ROW}
    for code in dict.fromkeys(filter(None, codes)):
        first = codes.index(code)
        described = heading_of(standard.get("PARAM", codes)[first])
        label = code
        if heading_of(code).title == SURVIVAL and described.title != SURVIVAL:
            label = f"{described.title} ({code})"
        unit = unit_of(standard["AVALU"][first]) if "AVALU" in standard else described.unit
        time = f"{label} AVAL ({unit})" if unit else f"{label} AVAL"
        for name, source in ((time, "AVAL"), (f"{label} CNSR", "CNSR")):
            pairs = zip(codes, standard[source], strict=True)
            result[name] = [cell if own == code else "" for own, cell in pairs]
    return result
