"""All of a source's expression files as one matrix, with genes."""

from dataclasses import dataclass, replace
from pathlib import Path

from subtypist.core.cohort import SOURCE_COLUMN, InputFile, RmaReference
from subtypist.core.progress import Progress
from subtypist.core.words import count, listing
from subtypist.errors import InputError
from subtypist.readers import limits
from subtypist.readers.affymetrix.arrays import read_arrays
from subtypist.readers.expression.matrix import Matrix
from subtypist.readers.expression.merge import merge
from subtypist.readers.expression.read import read_matrix
from subtypist.readers.folders import Found, cdfs_beside, fingerprints, look_in
from subtypist.readers.genes.naming import with_genes
from subtypist.readers.genes.platform import Platform, read_platform
from subtypist.readers.genes.transcripts import summed_to_genes
from subtypist.readers.kinds import array_format
from subtypist.readers.names import display_name, names_of_lone_samples, shared_folder, unique
from subtypist.readers.nanostring.lanes import quality_notices
from subtypist.settings import Source

LOOSE_SAMPLES = "single-sample files"


@dataclass(frozen=True, eq=False)
class Measurements:
    matrix: Matrix
    inputs: tuple[InputFile, ...]
    rma: RmaReference | None = None


def read_measurements(source: Source, rma: RmaReference | None, progress: Progress) -> Measurements:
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
        platforms = {
            display_name(path): read_platform(path, part)
            for path, part in progress.part(0, 0.05).each(source.annotation)
            if path not in cdfs
        }
        progress, reference = progress.part(0.05, 1), None
        if arrays:
            matrix, reference = read_arrays(name, files, cdfs, rma, progress)
            matrix, sizes = with_genes(matrix, platforms, source.settings.id_type), [1] * len(files)
        else:
            matrices = _named_apart(_tables(files, source, platforms, progress), files)
            matrix, sizes = merge(matrices, name), [len(each.samples) for each in matrices]
        batches = {SOURCE_COLUMN: _batches(entries, sizes)} if len(files) > 1 else {}
        matrix = replace(matrix, name=name, clinical=matrix.clinical | batches)
        matrix = matrix.noting(set_aside=listing(matrix.set_aside, 12))
        matrix = matrix.with_notices(*quality_notices(matrix), *_unread_notices(found))
        return Measurements(matrix, inputs(), reference)


def _each_once(found: dict[Path, Found]) -> dict[Path, Path]:
    """Each file and the entry that led to it, however many entries or links do."""
    by_target = {file.resolve(): (file, entry) for entry in found for file in found[entry].files}
    return dict(by_target.values())


def _unread_notices(found: dict[Path, Found]) -> list[str]:
    names = [
        (entry.absolute().name / path.relative_to(entry)).as_posix()
        for entry in found
        for path in found[entry].unread
    ]
    if not names:
        return []
    return [
        "Not read, being damaged, incomplete or unlike the other samples' files: "
        f"{listing(names, 10)}. Check that no sample is missing."
    ]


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
        if matrix.measured == "transcripts":
            matrix = summed_to_genes(matrix, source.settings.scale)
        matrices.append(matrix)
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
