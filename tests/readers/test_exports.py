"""Tables as analysis programs and instruments write them."""

import numpy as np
import pandas as pd
import pytest

from subtypist.readers import kind_of
from tests.readers.small_files import genes_of, text_of
from tests.readers.told import told

RNG = np.random.default_rng(0)
SAMPLES = ("A1", "A2", "A3", "B1", "B2", "B3")
COUNTS = RNG.poisson(2 ** (RNG.normal(8, 3, (200, 1)) + RNG.normal(0, 0.5, (200, 6))))
INTENSITIES = (COUNTS + 1) * 10_000.5
PEPTIDES = np.log2(COUNTS + 2).round()


def columns(values, pattern="{}"):
    return {pattern.format(sample): values[:, at] for at, sample in enumerate(SAMPLES)}


def table(named):
    return pd.DataFrame(named, [f"G{row}" for row in range(200)]).to_csv(sep="\t")


@pytest.mark.parametrize(
    "extra",
    [
        {"tf_family": "-"},
        {"A": COUNTS[:, :3].mean(axis=1), "B": COUNTS[:, 3:].mean(axis=1)},
        columns(COUNTS / 0.8, "norm.{}") | {"A": COUNTS[:, :3].mean(axis=1) / 0.8},
        columns(COUNTS * 1.1, "{}_scaled"),
    ],
)
def test_blank_columns_group_means_and_rescaled_copies_are_no_samples(files, extra):
    cohort = files.load(table(columns(COUNTS) | extra))
    assert cohort.samples == SAMPLES
    assert next(iter(extra)) in cohort.detected["set_aside"]


def test_worded_columns_unlike_the_samples_are_set_aside_and_named(files):
    extra = {"Copies": 1, "dispersion": RNG.random(200), "N.Sequences": PEPTIDES[:, 0]}
    cohort = files.load(table(extra | columns(INTENSITIES)))
    assert cohort.samples == SAMPLES
    assert told(cohort)["unlike the samples"]["columns"] == tuple(extra)


def test_a_sample_stays_unless_both_its_name_and_its_values_are_odd(files):
    extra = {"Smith": RNG.poisson(COUNTS[:, 0] / 20), "C9": RNG.permutation(COUNTS[:, 0])}
    assert files.load(table(columns(COUNTS) | extra)).samples == (*SAMPLES, *extra)


def test_centred_values_show_nothing_against_a_sample(files):
    centred = columns(RNG.normal(0, 1, (200, 6))) | {"Smith": RNG.normal(0, 1, 200)}
    assert files.load(table(centred)).samples == (*SAMPLES, "Smith")


@pytest.mark.parametrize(
    ("wanted", "beside"),
    [
        ("Intensity {}", "Unique peptides {}"),
        ("Reporter intensity corrected {}", "Reporter intensity count {}"),
        ("{} MaxLFQ Intensity", "{} Unique Spectral Count"),
        ("[1] {}.raw.PG.Quantity", "[1] {}.raw.PG.NrOfPrecursorsIdentified"),
        ("Abundances (Normalized): {}", "Abundance: {}"),
        ("{}_LFQ", "{}"),
    ],
)
def test_a_table_of_proteins_gives_each_samples_intensity(files, wanted, beside):
    about = {"Score": RNG.random(200), "MS/MS count": PEPTIDES[:, 0]}
    cohort = files.load(table(about | columns(PEPTIDES, beside) | columns(INTENSITIES, wanted)))
    assert cohort.samples == SAMPLES
    np.testing.assert_array_equal(cohort.expression.values, INTENSITIES.T)


@pytest.mark.parametrize("path", ["raw/{}.mzML", "C:\\runs\\{}.d"])
def test_samples_lose_the_paths_of_their_raw_data(files, path):
    assert files.load(table({"Sequences": 2} | columns(INTENSITIES, path))).samples == SAMPLES


def test_accessions_are_not_taken_for_patients(files):
    rows = [["", "Genes", "a", "b"], ["P04637", "TP53", 1.5, 2], ["P01106", "MYC", 3, 4]]
    cohort = files.load(text_of(rows))
    assert (cohort.samples, cohort.expression.genes) == (("a", "b"), ("TP53", "MYC"))


def test_symbols_are_found_beside_ids_and_assays(files):
    ids = "TP53 (7157)", "MYC (2)", "ESR1-Hs00174860_m1", "EGFR|1956_calculated", "Smith (2)"
    assert files.load(genes_of(*ids)).expression.genes == ("TP53", "MYC", "ESR1", "EGFR", ids[-1])


@pytest.mark.parametrize("corner", ["", "id"])
def test_row_numbers_give_way_to_ids(files, corner):
    rows = [[corner, "Name", "a", "b"], [0, "TP53", 1.5, 2], [1, "MYC", 3, 4]]
    assert files.load(text_of(rows)).expression.features == ("TP53", "MYC")


def test_rows_of_words_under_the_header_describe_the_samples(files):
    header, body = table(columns(COUNTS)).split("\n", 1)
    cohort = files.load(header + "\n" + text_of([["Response", *["CR", "PD"] * 3]]) + body)
    assert cohort.clinical["Response"].tolist() == ["CR", "PD"] * 3
    np.testing.assert_array_equal(cohort.expression.values, COUNTS.T)


@pytest.mark.parametrize(
    ("word", "level", "scale"),
    [
        ("Undetermined", 25, "ct"),
        ("No Ct", 30, "ct"),
        ("Undetermined", 1, "auto"),
        ("ND", 25, "auto"),
    ],
)
def test_a_word_for_not_detected_is_a_gap_and_may_show_ct_values(files, word, level, scale):
    rows = [["gene", "a", "b"], ["TP53", level + 0.5, word], ["MYC", level, level + 1]]
    layer = files.load(text_of(rows)).expression
    np.testing.assert_array_equal(layer.values, [[level + 0.5, level], [np.nan, level + 1]])
    assert layer.declared_scale == scale


def test_a_point_in_counts_beside_hundreds_is_a_question(files):
    counts = text_of([["gene", "a", "b"], ["TP53", "1.010", 987], ["MYC", 340, "12.500"]])
    assert files.refusal(counts).setting == "decimal"
    assert files.load(counts, decimal="comma").expression.values.tolist() == [
        [1010, 340],
        [987, 12500],
    ]


def test_a_qpcr_export_gives_the_mean_ct_of_each_samples_wells(files):
    rows = [
        ["Well", "Sample Name", "Target Name", "Task", "CT", "Ct Threshold"],
        [1, "b", "TP53", "UNKNOWN", 25, 0.2],
        [2, "b", "TP53", "UNKNOWN", 26, 0.2],
        [3, "b", "MYC", "UNKNOWN", "Undetermined", 0.2],
        [4, "a", "MYC", "UNKNOWN", 14.5, 0.2],
        [5, "a", "TP53", "UNKNOWN", 30, 0.2],
        [6, "", "", "", "", ""],
    ]
    path = files.write("plate.txt", "* Block Type = 96\n[Results]\n" + text_of(rows))
    cohort = files.load(path)
    assert (kind_of(path), cohort.expression.declared_scale) == ("expression", "ct")
    assert (cohort.samples, cohort.expression.genes) == (("b", "a"), ("TP53", "MYC"))
    np.testing.assert_array_equal(cohort.expression.values, [[25.5, np.nan], [30, 14.5]])
    assert told(cohort)["repeats averaged"]["rows"] == 1


OLINK_LONG = [
    ["SampleID", "OlinkID", "UniProt", "Assay", "LOD", "NPX"],
    *(["a", "OID1", "P05231", "IL6", 0.2, 1.5], ["b", "OID1", "P05231", "IL6", 0.2, 3]),
    *(["a", "OID2", "P01375", "TNF", 0.1, -2], ["b", "OID2", "P01375", "TNF", 0.1, 4]),
]
OLINK_WIDE = [
    ["Panel", "Oncology", "Oncology", "Oncology"],
    ["Assay", "IL6", "TNF", "QC Warning"],
    ["Uniprot ID", "P05231", "P01375", ""],
    ["OlinkID", "OID1", "OID2", ""],
    *(["a", 1.5, -2, "Pass"], ["b", 3, 4, "Pass"]),
    *(["LOD", 0.2, 0.1, ""], ["Missing Data freq.", 0.05, 0, ""]),
]


@pytest.mark.parametrize("rows", [OLINK_LONG, OLINK_WIDE])
def test_olink_exports_give_npx_values(files, rows):
    cohort = files.load(text_of(rows, ";"))
    assert (cohort.samples, cohort.expression.genes) == (("a", "b"), ("IL6", "TNF"))
    assert cohort.expression.values.tolist() == [[1.5, -2], [3, 4]]


def test_a_clinical_table_with_an_assay_column_is_no_long_table(files):
    rows = [["sample", "assay", "count", "age"], ["a", "RNA-seq", 3, 50], ["b", "RNA-seq", 4, 60]]
    assert kind_of(files.write("people.txt", text_of(rows))) == "clinical"
