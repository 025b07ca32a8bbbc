from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest

from subtypist import pipeline
from subtypist.errors import InputError
from subtypist.figures import catalogue
from subtypist.figures.marks import Line, Points, Text
from subtypist.figures.render import save_figure
from tests.helpers import planted_cohort, quick


@pytest.fixture(scope="module")
def subtyping():
    cohort = planted_cohort()
    names = {"type 0": "$z$", "type 1": "_<b>", "type 2": "a"}
    cohort = replace(cohort, clinical=cohort.clinical.replace(names))
    return pipeline.begin(cohort, quick(labels="label")).subtyping


def test_each_curve_has_its_subtypes_colour_and_row_at_risk(subtyping):
    (curves,), (at_risk,) = catalogue.of_survival(subtyping)["survival"]().rows
    lines = [(mark.name, mark.colour) for mark in curves.marks if isinstance(mark, Line)]
    assert lines == list(zip(subtyping.subtypes.names, subtyping.subtypes.colours, strict=True))
    at_start = {
        mark.y: int(mark.text) for mark in at_risk.marks if isinstance(mark, Text) and not mark.x
    }
    rows = {name: at_start[y] for y, name in at_risk.y.ticks}
    assert rows == subtyping.cohort.clinical["label"].value_counts().to_dict()


def test_turning_the_3d_view_full_circle_brings_it_back(subtyping):
    def places(figure):
        (points,) = (mark for mark in figure.rows[0][0].marks if isinstance(mark, Points))
        return np.c_[points.x, points.y]

    start = catalogue.of_subtypes(subtyping)["patients_3d"]()
    assert not np.allclose(places(start.turned(90, 0)), places(start))
    np.testing.assert_allclose(
        places(start.turned(90, 30).turned(270, -30)), places(start), atol=1e-6
    )


def test_figures_save_in_three_formats_with_names_as_text(subtyping, tmp_path):
    figure = catalogue.of_survival(subtyping)["survival"]()
    for suffix, start in (("pdf", b"%PDF"), ("png", b"\x89PNG"), ("svg", b"<?xml")):
        save_figure(figure, tmp_path / f"figure.{suffix}")
        assert (tmp_path / f"figure.{suffix}").read_bytes().startswith(start)
    texts = [
        each.strip() for each in ElementTree.parse(tmp_path / "figure.svg").getroot().itertext()
    ]
    assert texts.count("$z$") == texts.count("_<b>") == 2
    with pytest.raises(InputError, match=r"\.pdf, \.svg, \.png"):
        save_figure(figure, tmp_path / "figure.bmp")
