"""All of a source's expression files as one matrix, with genes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from subtypist.core.cohort import SOURCE_COLUMN, InputFile, RmaReference
from subtypist.core.notices import Notice, caution
from subtypist.core.progress import QUIET, Progress
from subtypist.core.words import count, listing
from subtypist.errors import InputError
from subtypist.readers import limits
from subtypist.readers.affymetrix.arrays import read_arrays
from subtypist.readers.expression.matrix import Matrix
from subtypist.readers.expression.merge import merge
from subtypist.readers.expression.read import read_frame, read_matrix
from subtypist.readers.folders import Found, cdfs_beside, fingerprints, look_in
from subtypist.readers.genes.naming import with_genes
from subtypist.readers.genes.platform import Platform, read_platform
from subtypist.readers.genes.transcripts import summed_to_genes
from subtypist.readers.kinds import array_format
from subtypist.readers.names import display_name, names_of_lone_samples, shared_folder, unique
from subtypist.readers.nanostring.lanes import quality_notices
from subtypist.settings import ReadSettings, Source

LOOSE_SAMPLES = "single-sample files"


@dataclass(frozen=True, eq=False)
class Measurements:
    """`inputs` are the files that were read, and `rma` is what CEL files were normalised to."""

    matrix: Matrix
    inputs: tuple[InputFile, ...]
    rma: RmaReference | None = None


def read_measurements(source: Source, rma: RmaReference | None, progress: Progress) -> Measurements:
    """Read and merge the expression files. Given `rma`, CEL files are each processed alone."""
    if not source.expression:
        raise InputError("", "No expression file was given.", "Add a file or a folder.")
    found = {entry: look_in(entry, source.settings) for entry in source.expression}
    entries = _each_once(found)
    files = list(entries)
    name = display_name(source.expression[0])
    if len(source.expression) > 1:
        # Not after the first file: that can be a patient's name, and this one goes into models.
        folder = shared_folder(source.expression)
        name = f"{count(len(source.expression), 'file')} in {folder}"
    cdfs = [path for path in source.annotation if array_format(path) == "CDF"]
    arrays = _are_arrays(files)
    if arrays and not cdfs:
        cdfs = cdfs_beside(files)
    used = dict.fromkeys((*files, *source.clinical, *source.annotation, *cdfs))
    with fingerprints(list(used)) as inputs:
        tables = [path for path in source.annotation if path not in cdfs]
        platforms = _platforms(tables, progress.part(0, 0.05))
        progress, reference = progress.part(0.05, 1), None
        if arrays:
            matrix, reference = read_arrays(name, files, cdfs, rma, progress)
            matrix, sizes = with_genes(matrix, platforms, source.settings.id_type), [1] * len(files)
        else:
            matrices = _named_apart(_tables(files, source, platforms, progress), files)
            matrix, sizes = merge(matrices, name), [len(each.samples) for each in matrices]
        batches = {SOURCE_COLUMN: _batches(entries, sizes)} if len(files) > 1 else {}
        matrix = replace(matrix, name=name, clinical=matrix.clinical | batches)
        matrix = _with_findings(matrix).with_notices(*_unread_notices(found))
        return Measurements(matrix, inputs(), reference)


def frame_measurements(
    frame: pd.DataFrame, name: str, annotation: Sequence[Path], settings: ReadSettings
) -> Measurements:
    """The same for a data frame."""
    with fingerprints(annotation) as inputs:
        matrix = read_frame(frame, name, settings)
        matrix = with_genes(matrix, _platforms(annotation, QUIET), settings.id_type)
        matrix = summed_to_genes(matrix, settings.scale)
        return Measurements(_with_findings(matrix), inputs())


def _platforms(paths: Sequence[Path], progress: Progress) -> dict[str, Platform]:
    return {display_name(path): read_platform(path, part) for path, part in progress.each(paths)}


def _with_findings(matrix: Matrix) -> Matrix:
    matrix = matrix.noting(set_aside=listing(matrix.set_aside, 12))
    return matrix.with_notices(*quality_notices(matrix))


def _each_once(found: dict[Path, Found]) -> dict[Path, Path]:
    """Each file and the entry that led to it, however many entries or links do."""
    by_target = {file.resolve(): (file, entry) for entry in found for file in found[entry].files}
    return dict(by_target.values())


def _unread_notices(found: dict[Path, Found]) -> list[Notice]:
    names = [
        (entry.absolute().name / path.relative_to(entry)).as_posix()
        for entry in found
        for path in found[entry].unread
    ]
    return [caution("files not read", files=names)] if names else []


def _are_arrays(files: list[Path]) -> bool:
    tables = [path for path in files if array_format(path) != "CEL"]
    if tables and len(tables) < len(files):
        fix = "Leave it out, or get it again. Open CEL files and tables as separate cohorts."
        raise InputError(tables[0].name, "It is not a CEL file, but the other files are.", fix)
    return not tables


def _tables(
    files: list[Path], source: Source, platforms: dict[str, Platform], progress: Progress
) -> list[Matrix]:
    matrices: list[Matrix] = []
    last: Matrix | None = None
    for path, part in progress.each(files):
        matrix = read_matrix(path, source.settings, part)
        # Files of one kind share their lists of genes, which would outweigh their values.
        if last and (matrix.ids, matrix.hints) == (last.ids, last.hints):
            matrix = replace(
                matrix, ids=last.ids, hints=last.hints, genes=last.genes, measured=last.measured
            )
        else:
            matrix = last = with_genes(matrix, platforms, source.settings.id_type)
        matrices.append(summed_to_genes(matrix, source.settings.scale))
        limits.check_values(matrix.name, sum(each.values.size for each in matrices))
    return matrices


def _named_apart(matrices: list[Matrix], files: list[Path]) -> list[Matrix]:
    """Files of one sample are told apart by their paths, unless they name their own samples."""
    if len(files) == 1 or any(len(matrix.samples) > 1 for matrix in matrices):
        return matrices
    names = names_of_lone_samples([matrix.samples[0] for matrix in matrices], files)
    return [replace(each, samples=[name]) for each, name in zip(matrices, names, strict=True)]


def _batches(entries: dict[Path, Path], sizes: list[int]) -> list[str]:
    """A file of one sample is no batch: it counts with the others of the folder that was chosen."""
    origins = [
        file if size > 1 else entry if entry != file else None
        for (file, entry), size in zip(entries.items(), sizes, strict=True)
    ]
    distinct = list(dict.fromkeys(origins))
    titles = unique([display_name(origin) if origin else LOOSE_SAMPLES for origin in distinct])
    title = dict(zip(distinct, titles, strict=True))
    return [title[origin] for origin, size in zip(origins, sizes, strict=True) for _ in range(size)]
