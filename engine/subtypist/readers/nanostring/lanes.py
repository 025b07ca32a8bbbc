"""What the instrument records about each lane, and which lanes fail NanoString's checks."""

from subtypist.core.words import count, listing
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


def quality_notices(matrix: Matrix) -> list[str]:
    """One warning for all of the lanes that fail."""
    blank = [""] * len(matrix.samples)
    names = "fov_count", "fov_counted", "binding_density"
    columns = [matrix.clinical.get(name, blank) for name in names]
    failed = []
    for sample, *cells in zip(matrix.samples, *columns, strict=True):
        fields, counted, density = (to_number(cell.replace(",", ".")) for cell in cells)
        if fields and counted is not None and counted < LEAST_COUNTED * fields:
            failed.append(f"{sample} ({counted / fields:.0%} of the fields of view counted)")
        elif density is not None and not BINDING_DENSITY[0] <= density <= BINDING_DENSITY[1]:
            failed.append(f"{sample} (binding density {density:g})")
    if not failed:
        return []
    return [
        f"{count(len(failed), 'lane')} failed NanoString's quality checks: {listing(failed, 12)}. "
        "They stay in the cohort; consider leaving them out."
    ]
