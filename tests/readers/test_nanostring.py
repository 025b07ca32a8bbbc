"""RCC files and nSolver's exports."""

import gzip

import numpy as np
import pytest

from subtypist.readers import kind_of
from tests.readers.small_files import text_of

# Class, name, and count above a background of 10. The housekeeping genes' geometric mean is 500.
PROBES = [
    ("Endogenous", "ESR1", 300),
    ("Endogenous", "MAX", 40),
    ("Housekeeping", "ACTB", 1000),
    ("Housekeeping", "GUSB", 250),
    ("Positive", "POS_A(128)", 16000),
    ("Positive", "POS_B(32)", 4000),
    ("Negative", "NEG_A(0)", 0),
    ("Negative", "NEG_B(0)", 0),
]
NORMALISED = [600, 80, 2000, 500]


def rcc(sample="P1", loading=1, probes=PROBES, counted=550, density=0.9):
    return text_of(
        [
            *(["<Header>"], ["FileVersion", 1.7], ["</Header>"], [""]),
            *(["<Sample_Attributes>"], ["ID", sample], ["</Sample_Attributes>"]),
            *(["<Lane_Attributes>"], ["ID", 3], ["FovCount", 555], ["FovCounted", counted]),
            *(["BindingDensity", density], ["CartridgeID", "c7"], ["</Lane_Attributes>"]),
            *(["<Code_Summary>"], ["CodeClass", "Name", "Accession", "Count"]),
            *([kind, name, "NM_1", 10 + loading * count] for kind, name, count in probes),
            ["</Code_Summary>"],
        ],
        ",",
    )


def test_lanes_are_normalised_alone_whatever_was_loaded(files):
    files.write("run/GSM1_a.RCC.gz", gzip.compress(rcc("P1").encode()))
    one = files.write("run/GSM2_b.rcc", rcc("P2", loading=3))
    cohort = files.load(files.folder / "run", "id,age\nP2,60\nP1,50\n")
    assert (cohort.samples, cohort.expression.genes) == (
        ("GSM1_a", "GSM2_b"),
        ("ESR1", "MAX", "ACTB", "GUSB"),
    )
    np.testing.assert_allclose(cohort.expression.values, [NORMALISED] * 2)
    np.testing.assert_array_equal(files.load(one).expression.values, cohort.expression.values[1:])
    assert cohort.clinical[["age", "cartridge"]].values.tolist() == [["50", "c7"], ["60", "c7"]]
    assert (cohort.expression.declared_scale, cohort.notices, kind_of(one)) == (
        "linear",
        (),
        "expression",
    )


def test_without_housekeeping_genes_the_positive_controls_set_the_level(files):
    cohort = files.load(rcc(probes=PROBES[:2] + PROBES[4:]))
    np.testing.assert_allclose(cohort.expression.values, [NORMALISED[:2]])


def test_a_gene_in_the_background_does_not_follow_the_loading(files):
    probes = [("Endogenous", "PGR", 0), *PROBES]
    lanes = [files.load(rcc(probes=probes, loading=each)) for each in (1, 8)]
    assert [lane.expression.values[0, 0] for lane in lanes] == [0, 0]


def test_probes_for_variants_in_dna_are_no_genes(files):
    variants = [("SNV_INPUT_CTL", "RGS9", 7000), ("SNV_VAR", "KRAS COSM520 (G12V)|hg19", 20)]
    cohort = files.load(rcc(probes=PROBES + variants))
    assert cohort.expression.genes == ("ESR1", "MAX", "ACTB", "GUSB")


def test_lanes_that_fail_a_check_are_named(files):
    lanes = {"good": rcc(), "blurred": rcc(counted=111), "dense": rcc(density=2.9)}
    cohort = files.load([files.write(f"{name}.RCC", text) for name, text in lanes.items()])
    assert {each.kind: each.values["lanes"] for each in cohort.notices} == {
        "lanes out of focus": ("blurred",),
        "lanes of odd density": ("dense",),
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (rcc()[:-40], "cut short"),
        (rcc().replace("NM_1,310", "NM_1,"), "line 17: The probe has no count"),
        (rcc().replace("Endogenous", "Endogenous1s"), "PlexSet"),
    ],
)
def test_a_bad_lane_is_refused(files, text, message):
    assert message in str(files.refusal(text))


def lanes_of(count):
    return [10 + loading * count for loading in (1, 2, 4)]


COLLECTOR = [
    ["File Attributes"],
    ["File name", "", "", "a.RCC", "b.RCC", "c.RCC"],
    ["Sample ID", "", "", "P1", "P2", "P3"],
    ["Lane Attributes"],
    ["Lane ID", "", "", 1, 2, 3],
    ["Binding Density", "", "", 0.5, 0.7, 0.9],
    ["Reporter Counts"],
    ["Code Class", "Name", "Accession"],
    *([kind, name, "NM_1", *lanes_of(count)] for kind, name, count in PROBES),
]
TITLES = ["Probe Name", "Accession #", "Class Name", "Avg Count"]
BODY = [[name, "NM_1", kind, 5.5, *lanes_of(count)] for kind, name, count in PROBES]
DENSITIES = ["Binding Density", "", "", "", 0.5, 0.7, 0.9]
ROWS_BELOW = [[*TITLES, "a.RCC", "b.RCC", "c.RCC"], DENSITIES, *BODY]
ROWS_ABOVE = [["", "", "", "", "a", "b", "c"], DENSITIES, [*TITLES, "", "", ""], *BODY]


@pytest.mark.parametrize("rows", [COLLECTOR, ROWS_BELOW, ROWS_ABOVE])
@pytest.mark.parametrize("as_workbook", [False, True])
def test_a_raw_export_gives_what_its_rcc_files_would(files, rows, as_workbook):
    path = files.write("raw.csv", text_of(rows, ","))
    if as_workbook:
        path = files.workbook("raw.xlsx", Counts=rows)
    cohort = files.load(path)
    assert (kind_of(path), cohort.samples) == ("expression", ("a", "b", "c"))
    np.testing.assert_allclose(cohort.expression.values, [NORMALISED] * 3)
    assert cohort.clinical["binding_density"].tolist() == ["0.5", "0.7", "0.9"]


@pytest.mark.parametrize("fraction", [0, 0.25])
def test_a_normalised_export_is_not_normalised_again(files, fraction):
    body = [[name, kind, *[count + fraction] * 3] for kind, name, count in PROBES]
    cohort = files.load(text_of([["Probe Name", "Class Name", "a", "b", "c"], *body]))
    assert (cohort.expression.values[0] - fraction).tolist() == [300, 40, 1000, 250]


def test_controls_are_known_by_name_in_a_bare_table(files):
    rows = [["gene", "a", "b"], ["ESR1", 5.5, 6], ["POS_A", 14, 14], ["NEG_H", 2, 1]]
    cohort = files.load(text_of(rows))
    assert (cohort.expression.features, cohort.detected["set_aside"]) == (
        ("ESR1",),
        "2 control probes",
    )
