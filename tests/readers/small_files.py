"""Small files for the readers' tests."""

import numpy as np
import pytest
import xlsxwriter

from subtypist.errors import InputError
from subtypist.readers import load
from subtypist.settings import ReadSettings, Source

EXPRESSION = "gene\tA1\tB2\tC3\nTP53\t1.5\t2.25\t3\nEGFR\t-4\t1250.5\t6.5\nMYC\t7\t8\t0.125\n"
VALUES = [[1.5, -4, 7], [2.25, 1250.5, 8], [3, 6.5, 0.125]]


class Files:
    """Writes files to a folder, and loads them."""

    def __init__(self, folder):
        self.folder = folder

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def workbook(self, name, **sheets):
        options = {"default_date_format": "d-mmm"}
        with xlsxwriter.Workbook(self.folder / name, options) as book:
            for title, rows in sheets.items():
                sheet = book.add_worksheet(title)
                for number, row in enumerate(rows):
                    sheet.write_row(number, 0, row)
        return self.folder / name

    def load(self, expression=EXPRESSION, clinical=(), annotation=(), **settings):
        """Each file is a path or its content, or a list of those."""
        paths = (
            self._paths(name, files)
            for name, files in (("values", expression), ("people", clinical), ("map", annotation))
        )
        return load(Source(*paths, ReadSettings(**settings)))

    def refusal(self, *files, **settings):
        with pytest.raises(InputError) as raised:
            self.load(*files, **settings)
        return raised.value

    def _paths(self, name, files):
        files = files if isinstance(files, list | tuple) else [files]
        return tuple(
            self.write(f"{name}{index or ''}.txt", each) if isinstance(each, str | bytes) else each
            for index, each in enumerate(files)
        )


def text_of(rows, separator="\t"):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def cells_of(text):
    def typed(cell):
        try:
            return float(cell)
        except ValueError:
            return cell

    return [[typed(cell) for cell in line.split("\t")] for line in text.splitlines()]


def expression_of(*samples):
    return text_of(
        [["gene", *samples], ["TP53", *range(len(samples))], ["MYC", *[1] * len(samples)]]
    )


def genes_of(*ids):
    return text_of([["gene", "A1", "B2"], *([each, 1.5, 2.5] for each in ids)])


def assert_is_the_example(cohort):
    assert cohort.samples == ("A1", "B2", "C3")
    assert cohort.expression.features == ("TP53", "EGFR", "MYC")
    np.testing.assert_array_equal(cohort.expression.values, VALUES)
    assert cohort.expression.values.flags.c_contiguous


def left_out(cohort):
    return {each.reason: each.samples for each in cohort.exclusions}
