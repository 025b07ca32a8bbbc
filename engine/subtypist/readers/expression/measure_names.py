"""What the names of columns say of the measure that they hold, and of whose it is."""

import re
from collections import Counter

from subtypist.readers.names import plain, words_of
from subtypist.settings import AUTO

# Each measure's scale, the first choice first. Intensities often keep their name when logged.
SCALES = {
    "unstranded": "counts",
    "avgsignal": AUTO,
    "lfqintensity": AUTO,
    "maxlfqintensity": AUTO,
    "lfq": AUTO,
    "reporterintensitycorrected": AUTO,
    "reporterintensity": AUTO,
    "pgquantity": AUTO,
    "abundancesnormalized": AUTO,
    "intensity": AUTO,
    "normalizedcount": "linear",
    "normalizedcounts": "linear",
    "readspermillionmirnamapped": "linear",
    "scaledestimate": "fractions",
    "tpm": "linear",
    "rpkm": "linear",
    "fpkm": "linear",
    "cpm": "linear",
    "expectedcount": "counts",
    "numreads": "counts",
    "estcounts": "counts",
    "rawcount": "counts",
    "rawcounts": "counts",
    "readcount": "counts",
    "readcounts": "counts",
    "counts": "counts",
    "count": "counts",
    "value": AUTO,
    "strandedfirst": "counts",
    "strandedsecond": "counts",
    "tpmunstranded": "linear",
    "fpkmunstranded": "linear",
    "fpkmuqunstranded": "linear",
}
# Words in the names of the other numbers that a quantifier gives for its one sample.
_BESIDE_A_MEASURE = re.compile(r"counts?|tpm|fpkm|cov(erage)?|pct|exons|reference|id|code|reads")
_BY_PROGRAM = (
    r"avg[ ._]signal"  # GenomeStudio
    r"|(?:max)?lfq[ ._]intensity|ibaq"  # MaxQuant
    r"|reporter[ ._]intensity(?:[ ._](?:corrected|not[ ._]corrected|count))?"
    r"|(?:(?:unique|total|razor)[ ._])?spectral[ ._]count"  # FragPipe
    r"|(?:unique|total|razor)[ ._]intensity"
    r"|pg\.quantity"  # Spectronaut
    r"|abundances \(normalized\)|abundance(?=:)"  # Proteome Discoverer
)
_MEASURE = (
    rf"{_BY_PROGRAM}|(?:(?:raw|read|expected|est|normali[sz]ed)[ ._]?)?counts?"
    r"|[fr]pkm|[tc]pm|numreads|intensity|signal|lfq"
)
_SAMPLE_FIRST = re.compile(rf"(?P<sample>.+?)[ ._:/-]+(?P<measure>{_MEASURE})", re.IGNORECASE)
_MEASURE_FIRST = re.compile(rf"(?P<measure>{_MEASURE})[ ._:-]+(?P<sample>.+)", re.IGNORECASE)

# A sample's name and the measure, by the position of their column.
Measured = dict[int, tuple[str, str]]


def measures_many_samples(header: list[str]) -> bool:
    """Whether the columns are named as programs for arrays and proteomics name them."""
    return len(re.findall(_BY_PROGRAM, "\t".join(header), re.IGNORECASE)) > 1


def measures_one_sample(header: list[str]) -> bool:
    """Whether it names several measures and no sample, as a quantifier's files do."""
    return sum(plain(name) in SCALES for name in header) > 1


def are_one_samples(names: list[str]) -> bool:
    """Whether all of these columns of numbers belong to one sample."""
    others = [name for name in names if plain(name) not in SCALES]
    if len(others) == len(names) or any(re.search(r"\d", name) for name in others):
        return False
    if measures_one_sample(names) and 2 * len(others) <= len(names):
        return True
    return all(any(map(_BESIDE_A_MEASURE.fullmatch, words_of(name))) for name in others)


def samples_and_measures(names: dict[int, str]) -> Measured:
    """The columns named like S1_count, S1.AVG_Signal or LFQ intensity S1, if the samples are."""
    columns = _affixed(names)
    samples = {sample for sample, _ in columns.values()}
    measures = {measure for _, measure in columns.values()}
    if len(samples) == len(columns) and len(measures) > 1:
        return {}
    others = [name for index, name in names.items() if index not in columns]
    if not others or measures_many_samples(list(names.values())):
        return columns
    # The other columns must not be samples whose names merely lack the measure.
    measured_twice = len(columns) >= 2 * len(samples)
    named_again = all(any(other.endswith(sample) for other in others) for sample in samples)
    only_words = len(columns) > 3 * len(others) and not re.search(r"\d", "".join(others))
    return columns if len(samples) > 1 and (measured_twice or named_again or only_words) else {}


def _affixed(names: dict[int, str]) -> Measured:
    matches = {
        index: match
        for index, name in names.items()
        if (match := _SAMPLE_FIRST.fullmatch(name) or _MEASURE_FIRST.fullmatch(name))
    }
    spellings = {plain(match["measure"]): match["measure"] for match in matches.values()}
    columns = {
        index: (match["sample"], spellings[plain(match["measure"])])
        for index, match in matches.items()
    }
    # Beside every sample's intensity, a lone "MS/MS count" is no count of a sample called MS/MS.
    measures = Counter(measure for _, measure in columns.values())
    samples = Counter(sample for sample, _ in columns.values())
    if max(measures.values(), default=0) < 3 or len(columns) == len(names):
        return columns
    return {
        index: (sample, measure)
        for index, (sample, measure) in columns.items()
        if measures[measure] > 1 or samples[sample] > 1
    }
