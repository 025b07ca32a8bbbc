"""The wording of notices about clinical tables, survival and the choice of samples."""

_KEPT = (
    'They are kept. To leave them out, use a patient filter or a column "tissue" that says tumour '
    "or normal."
)

TEMPLATES = {
    # Clinical tables
    "no clinical row": "No clinical row was found for {samples:count sample}: {samples:list}.",
    "rows made one": (
        "{file} has several rows for {samples:count sample} ({samples:list}). They were made one: "
        "the event or else the latest follow-up counts, and the primary diagnosis where one is "
        "marked."
    ),
    "values disagree": (
        "Values that disagree are taken as missing, for {samples:count sample} ({samples:list 3}). "
        "They are in: {columns:list 8}."
    ),
    "classes in order of use": (
        "As in GSEA, the first label in {file}, {first}, stands for the first class named. Check "
        "the counts: {counts:list}. If they are wrong, write the names in place of the numbers."
    ),
    # Survival
    "survival not recognised": (
        "No pair of time and event columns was recognised. They may be among: {columns:list 9}. To "
        "analyse survival, choose the columns."
    ),
    "endpoint not offered": "{endpoint} is not offered until it is chosen and settled. {reason}",
    "event taken by custom": (
        'In "{column}", {value} is taken to mean the event, as is usual. Some files have it the '
        "other way round, so check the number of events."
    ),
    "event shown by the times": (
        'In "{column}", {value} is taken to mean the event, as the survival times suggest. '
        "Check the number of events."
    ),
    "event shown by another column": (
        'In "{column}", {value} is taken to mean the event, as "{witness}" shows.'
    ),
    "event covers a fixed span": (
        '"{column}" covers a fixed span. Do not read the curves beyond it.'
    ),
    "time read as days": '"{column}" runs too high to be months, so it is read as days.',
    "times not used": (
        'Check these times in "{column}", which are not used, being impossible or codes for a '
        "missing value: {times:list}."
    ),
    "times far beyond the rest": (
        'Check these times in "{column}", which are used, but lie far beyond all others: '
        "{times:list}."
    ),
    "contradictory survival": (
        "{endpoint} leaves out {samples:count patient} whose records cannot all be true, such as "
        "two times of death or a visit after death: {samples:list}."
    ),
    # The choice of samples
    "only grown samples": (
        "Every sample is a cell line, xenograft or organoid, so none is left out for that."
    ),
    "only normal tissue": "Every sample is normal tissue, so none is left out for that.",
    "only controls": "Every sample is a control, so none is left out for that.",
    "column doubts tumour": (
        'Going by the column "{column}", {samples:count sample} may not be tumour tissue: '
        "{samples:list}. " + _KEPT
    ),
    "id doubts tumour": (
        "Going by the ID, {samples:count sample} may not be tumour tissue: {samples:list}. " + _KEPT
    ),
    "few patients measured often": (
        "The {samples:,} samples may be only about {patients:,}, measured several times: many are "
        "as alike as replicates ({pairs:list 3}). If so, subtypes would only be patients: add a "
        'column "patient_id" to the clinical table.'
    ),
    "nearly identical samples": (
        "These samples are nearly identical, and may be one sample twice: {pairs:list}."
    ),
}
