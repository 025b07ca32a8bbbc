"""A set of CEL files and their chip's CDF to a matrix."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from subtypist.core.arrays import Floats
from subtypist.core.cohort import RmaReference
from subtypist.core.progress import Progress
from subtypist.core.words import listing
from subtypist.errors import InputError
from subtypist.readers import limits
from subtypist.readers.affymetrix import rma
from subtypist.readers.affymetrix.cdf import Chip, read_cdf
from subtypist.readers.affymetrix.cel import read_cel
from subtypist.readers.expression.matrix import Matrix, precision
from subtypist.readers.names import plain, sample_name


def read_arrays(
    name: str,
    cels: Sequence[Path],
    cdfs: Sequence[Path],
    reference: RmaReference | None,
    progress: Progress,
) -> tuple[Matrix, RmaReference]:
    """With a `reference`, each array is processed alone against it."""
    kind = read_cel(cels[0]).chip
    if reference and plain(kind) != plain(reference.chip):
        raise InputError(
            cels[0].name,
            f"It is from a {kind} chip, but the model was made from {reference.chip} chips.",
            "Use arrays of that chip, or normalise these elsewhere and give their table.",
        )
    cdf = _cdf_for(kind, cels[0], cdfs)
    chip = read_cdf(cdf, progress.part(0, 0.2))
    if not _is_named(kind, cdf, chip.name):
        raise _wrong_cdf(cdf, kind)
    if reference and len(reference.probe_effects) != len(chip.probes):
        problem = "It groups the probes differently from the CDF that the model was made with."
        raise InputError(cdf.name, problem, "Use that CDF.")
    limits.check_memory(name, 10 * len(cels) * len(chip.probes))

    logs = np.empty((len(cels), len(chip.probes)))
    total = np.zeros(len(chip.probes))
    for row, _ in progress.part(0.2, 0.6).each(range(len(cels))):
        logs[row] = _signal(cels[row], kind, chip, cdf)
        total += np.sort(logs[row])
    quantiles = reference.quantiles if reference else total / len(cels)
    for row, _ in progress.part(0.6, 0.7).each(range(len(cels))):
        logs[row] = rma.to_log_quantiles(logs[row], quantiles)
    if reference is None:
        effects = rma.fit_probe_effects(logs, chip.sizes, progress.part(0.7, 0.95))
        reference = RmaReference(kind, quantiles, effects)
    values = np.empty((len(cels), len(chip.sizes)), precision(len(cels) * len(chip.sizes)))
    for row, _ in progress.part(0.95, 1).each(range(len(cels))):
        values[row] = rma.summarise(logs[row], reference.probe_effects, chip.sizes)
    samples = [sample_name(path) for path in cels]
    detected = {"format": "CEL", "chip": kind}
    return Matrix(name, samples, chip.probe_sets, values, detected=detected, scale="log"), reference


def _signal(path: Path, kind: str, chip: Chip, cdf: Path) -> Floats:
    scan = read_cel(path)
    if plain(scan.chip) != plain(kind):
        problem = f"It is from a {scan.chip} chip, but the first array is from a {kind} chip."
        raise InputError(path.name, problem, "Open the arrays of one chip at a time.")
    if len(scan.intensities) != chip.cells:
        raise _wrong_cdf(cdf, kind)
    try:
        with np.errstate(divide="raise", invalid="raise", over="raise"):
            signal = rma.without_background(scan.intensities[chip.probes])
            np.log(signal)
    except (ValueError, ArithmeticError) as error:
        problem = "Its intensities are not those of a working array."
        raise InputError(path.name, problem, "Leave this file out.") from error
    return signal


def _cdf_for(kind: str, cel: Path, cdfs: Sequence[Path]) -> Path:
    fitting = [cdf for cdf in cdfs if _is_named(kind, cdf, "")] or cdfs
    if len(fitting) == 1:
        return fitting[0]
    raise InputError(
        cel.name,
        f"Several CDF files could describe its chip: {listing(cdf.name for cdf in fitting)}."
        if fitting
        else f"CEL files can be read only with the CDF file of their chip, {kind}.",
        "Add the one to use as the annotation. It is among the chip's library files at Thermo "
        "Fisher, and often on its GPL page at GEO.",
    )


def _is_named(kind: str, cdf: Path, stated: str) -> bool:
    """Chips of one size, such as HG-U133A and HG-U133B, can be told apart only by name."""
    return plain(kind) in plain(cdf.name) or plain(kind) in plain(stated)


def _wrong_cdf(cdf: Path, kind: str) -> InputError:
    fix = f"Use that chip's own file, named {kind}.CDF."
    return InputError(cdf.name, f"It is not the CDF of the arrays' chip, {kind}.", fix)
