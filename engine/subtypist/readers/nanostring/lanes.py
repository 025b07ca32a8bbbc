"""What the instrument records about each lane, and which lanes fail NanoString's checks."""

from subtypist.core.notices import Notice, caution
from subtypist.readers.expression.matrix import Matrix
from subtypist.readers.names import plain
from subtypist.readers.tables.cells import to_number

# NanoString's limits: the share of fields of view that were counted, and spots per square micron.
LEAST_COUNTED = 0.75
BINDING_DENSITY = (0.1, 2.25)
_COLUMNS = {
    "id": "sample_id",
    "sampleid": "sample_id",
    "samplename": "sample_id",
    "date": "run_date",
    "sampledate": "run_date",
    "generlf": "code_set",
    "cartridgeid": "cartridge",
    "scannerid": "scanner",
    "laneid": "lane",
    "lanenumber": "lane",
    "fovcount": "fov_count",
    "fovcounted": "fov_counted",
    "bindingdensity": "binding_density",
}


def column_name(attribute: str) -> str:
    """The clinical column for an attribute of a lane; blank for any other name."""
    return _COLUMNS.get(plain(attribute), "")


def quality_notices(matrix: Matrix) -> list[Notice]:
    """One notice for each check that some lanes fail."""
    blank = [""] * len(matrix.samples)
    names = "fov_count", "fov_counted", "binding_density"
    columns = [matrix.clinical.get(name, blank) for name in names]
    low, high = BINDING_DENSITY
    blurred, odd = [], []
    for sample, *cells in zip(matrix.samples, *columns, strict=True):
        fields, counted, density = (to_number(cell.replace(",", ".")) for cell in cells)
        if fields and counted is not None and counted < LEAST_COUNTED * fields:
            blurred.append(sample)
        if density is not None and not low <= density <= high:
            odd.append(sample)
    notices = []
    if blurred:
        notices.append(caution("lanes out of focus", lanes=blurred, least=LEAST_COUNTED))
    if odd:
        notices.append(caution("lanes of odd density", lanes=odd, low=low, high=high))
    return notices
