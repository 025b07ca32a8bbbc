"""Layouts of expression tables, and the faults that they invite."""

import hashlib

import numpy as np
import pytest

from subtypist.core.cohort import SOURCE_COLUMN
from subtypist.preprocess.transform import choose_transform
from tests.readers.small_files import (
    EXPRESSION,
    assert_is_the_example,
    expression_of,
    left_out,
    text_of,
)

STAR = (
    "# gene-model: GENCODE v36\n"
    "gene_id\tgene_name\tunstranded\tstranded_first\ttpm_unstranded\n"
    "N_unmapped\t\t900\t900\t\n"
    "ENSG00000141510.18\tTP53\t{}\t2\t0.5\n"
    "ENSG00000999999.1\tAC1234.1\t30\t4\t1.5\n"
)


def simulated(values):
    header = ["gene", *(f"P{sample}" for sample in range(len(values)))]
    return text_of([header, *([f"x{gene}", *row] for gene, row in enumerate(values.T))])


@pytest.mark.parametrize("name", ["Entrez_Gene_Id", "EG"])
def test_a_numeric_entrez_column_is_no_sample(files, name):
    ids = iter([name, 7157, 1956, 4609])
    lines = [line.replace("\t", f"\t{next(ids)}\t", 1) for line in EXPRESSION.splitlines()]
    assert_is_the_example(files.load("\n".join(lines)))


def test_a_numeric_column_can_be_declared_annotation(files):
    assert files.load(annotation_columns="b2").samples == ("A1", "C3")


def test_a_sample_that_starts_with_a_thousand_blanks_keeps_its_values(files):
    cohort = files.load("gene\tA1\tB2\n" + "TP53\t1\t\n" * 1000 + "MYC\t2\t3.5\n")
    assert cohort.expression.values[:, -1].tolist() == [2, 3.5]
    assert np.isnan(cohort.expression.values[1, :-1]).all()


def test_a_sample_reads_the_same_alone(files):
    whole = files.load()
    alone = files.load(text_of(line.split("\t")[::3] for line in EXPRESSION.splitlines()))
    assert alone.samples == ("C3",)
    assert alone.expression.features == whole.expression.features
    assert alone.expression.genes == whole.expression.genes
    np.testing.assert_array_equal(alone.expression.values, whole.expression.values[2:])


def test_one_sample_may_lie_in_a_row(files):
    cohort = files.load("id,TP53,EGFR,MYC\nnew,1.5,2,3\n")
    assert (cohort.samples, cohort.expression.values.tolist()) == (("new",), [[1.5, 2, 3]])


def test_repeated_and_blank_gene_ids_stay_apart(files):
    cohort = files.load(EXPRESSION.replace("EGFR", "TP53").replace("MYC", ""))
    assert cohort.expression.features == ("TP53", "TP53 (2)", "(blank)")
    assert cohort.expression.genes == ("TP53", "TP53", "")


def test_a_repeated_sample_name_is_a_question(files):
    table = EXPRESSION.replace("C3", "A1")
    assert files.refusal(table).setting == "repeated_names"
    assert files.load(table, repeated_names="all").samples == ("A1", "B2", "A1 (2)")
    first = files.load(table, repeated_names="first")
    assert first.expression.values[:, 0].tolist() == [1.5, 2.25]
    assert list(left_out(first).values()) == [("A1 (2)",)]


def test_ids_keep_their_leading_zeros(files):
    cohort = files.load("gene\t007\t07\n0012\t1\t2\n012\t3\t4\n", "id,age\n07,50\n007,60\n")
    assert (cohort.samples, cohort.expression.features) == (("007", "07"), ("0012", "012"))
    assert cohort.clinical["age"].tolist() == ["60", "50"]


def test_a_gene_or_a_sample_may_be_called_na(files):
    cohort = files.load(EXPRESSION.replace("B2", "NA").replace("MYC", "NA"), "id,age\nNA,50\n")
    assert (cohort.samples[1], cohort.expression.genes[2]) == ("NA", "NA")
    assert cohort.clinical["age"].tolist() == ["", "50", ""]


def test_logged_values_are_not_logged_twice(files):
    logs = np.random.default_rng(0).normal(8, 2, (6, 200)).round(3)
    cohort = files.load(simulated(logs))
    np.testing.assert_array_equal(choose_transform(cohort).apply(cohort.expression.values), logs)


def test_counts_are_normalised_for_depth(files):
    counts = np.random.default_rng(0).geometric(0.01, 300) - 1
    cohort = files.load(simulated(np.array([counts, 10 * counts])))
    np.testing.assert_allclose(*choose_transform(cohort).apply(cohort.expression.values))


def test_z_scores_in_the_thousands_are_neither_logged_nor_left_to_dominate(files):
    scores = np.random.default_rng(0).normal(size=(30, 100)).round(3)
    scores[0, :3] = 4000
    cohort = files.load(simulated(scores))
    ready = choose_transform(cohort).apply(cohort.expression.values)
    np.testing.assert_array_equal(ready[1:], scores[1:])
    assert ready.max() < 50


def test_orientation_is_a_question_where_nothing_tells(files):
    table = ",aa,bb,cc\nxx,1,2,3\nyy,4,5,6\n"
    assert files.refusal(table).setting == "orientation"
    assert files.load(table, orientation="columns").samples == ("xx", "yy")
    assert files.load(table, orientation="rows").samples == ("aa", "bb", "cc")


@pytest.mark.parametrize("turn", [list, lambda rows: zip(*rows, strict=True)])
def test_survival_inside_the_table_is_not_taken_for_genes(files, turn):
    rows = [["id", "time", "event", "TP53", "MYC"], ["A1", 5, 1, 0.5, 2], ["B2", 9, 0, 1.5, 3]]
    cohort = files.load(text_of(turn(rows)))
    assert cohort.expression.features == ("TP53", "MYC")
    assert cohort.survival.time.tolist() == [5, 9]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (EXPRESSION.replace("6.5", "high"), 'values.txt, line 3, column "C3": "high" is not a'),
        (EXPRESSION.replace("1.5", "low").replace("-4", "low"), 'column "A1": "low" is not a'),
        (EXPRESSION.replace("6.5", "-Inf"), '"-Inf" is infinite'),
        (EXPRESSION.replace("\t6.5", ""), "line 3: The row has 3 fields, but the header has 4"),
        (EXPRESSION.replace("6.5", "6.5\t7"), "line 3: The row has 5 fields"),
        (EXPRESSION.replace("B2", ""), "column 3: A sample has values but no name"),
        (EXPRESSION.replace("MYC", '"MYC'), "line 4: A quotation mark is never closed"),
        (EXPRESSION.split("\n", 1)[1], "the samples have no names"),
        ("gene\tA1\n", "no expression values"),
        ("", "values.txt: It is empty"),
        (bytes(range(256)) * 9, "neither text nor a spreadsheet"),
        ("#1.2\n5\t1\nName\tDescription\tA1\nTP53\tna\t1\n", "promises 5 rows"),
        ("!Series_title\tx\n!series_matrix_table_begin\nID_REF\tGSM1\n1_at\t2\n", "cut short"),
    ],
)
def test_bad_tables_are_refused_with_the_place(files, table, message):
    assert message in str(files.refusal(table))


def test_a_missing_file_is_named(files):
    assert "lost.tsv: There is no such file" in str(files.refusal(files.folder / "lost.tsv"))


def test_a_gdc_folder_is_one_cohort_that_a_sample_sheet_names(files):
    ending = ".rna_seq.augmented_star_gene_counts.tsv"
    sheet = [["File Name", "Case ID", "Sample ID"]]
    for name, count, sample in (
        ("aa", 10, "0001-01A"),
        ("bb", 20, "0001-11A"),
        ("cc", 5, "0002-01A"),
    ):
        files.write(f"gdc/{name}-folder/{name}{ending}", STAR.format(count))
        sheet.append([name + ending, f"TCGA-AB-{sample[:4]}", f"TCGA-AB-{sample}"])
    files.write("gdc/MANIFEST.txt", "id\tsize\naa\t12\n")
    cases = "case_submitter_id,time,event\nTCGA-AB-0002,4,1\nTCGA-AB-0001,8,0\n"
    cohort = files.load(files.folder / "gdc", [cases, text_of(sheet)])
    assert cohort.expression.genes == ("TP53", "AC1234.1")
    assert cohort.expression.values.tolist() == [[10, 30], [5, 30]]
    assert cohort.survival.time.tolist() == [8, 4]
    assert left_out(cohort) == {"normal tissue, going by the barcode": ("bb",)}
    assert set(cohort.clinical[SOURCE_COLUMN]) == {"gdc"}


def test_another_measure_can_be_chosen(files):
    assert files.load(STAR.format(1), value_column="tpm_unstranded").expression.values.tolist() == [
        [0.5, 1.5]
    ]
    assert files.refusal(STAR.format(1), value_column="rpkm").setting == "value_column"


@pytest.mark.parametrize(
    "names", ["A1_count B2_count A1_FPKM B2_FPKM", "count.A1 count.B2 FPKM.A1 FPKM.B2"]
)
def test_two_measures_of_a_sample_are_not_two_samples(files, names):
    table = text_of([["gene_id", *names.split(), "gene_chr"], ["TP53", 10, 20, 1.5, 2.5, 17]])
    cohort = files.load(table)
    assert (cohort.samples, cohort.expression.values.tolist()) == (("A1", "B2"), [[1.5], [2.5]])
    assert files.load(table, value_column="count").expression.values.tolist() == [[10], [20]]


def test_several_files_share_their_common_genes_and_keep_their_source(files):
    other = "gene\tD4\tE5\nENSG00000136997\t100\t200\nENSG00000141510\t300\t400\n"
    cohort = files.load([EXPRESSION, other])
    assert cohort.expression.genes == ("TP53", "MYC")
    assert cohort.expression.values[2:].tolist() == [[3, 0.125], [300, 100], [400, 200]]
    assert cohort.clinical[SOURCE_COLUMN].tolist() == ["values.txt"] * 3 + ["values1.txt"] * 2
    assert (cohort.notices[0].kind, cohort.notices[0].values["shared"]) == (
        "only shared features",
        2,
    )


def test_files_on_different_scales_are_refused(files):
    assert "not on one scale" in str(files.refusal([EXPRESSION, expression_of("D4", "E5")]))


def test_a_cohort_names_its_inputs_without_their_paths(files):
    cohort = files.load(files.write("study/expression.tsv", EXPRESSION), scale="log")
    (only,) = cohort.inputs
    assert cohort.name == only.name == "study/expression.tsv"
    assert only.sha256 == hashlib.sha256(EXPRESSION.encode()).hexdigest()
    assert cohort.expression.declared_scale == "log"


def test_nearly_identical_samples_are_pointed_out(files):
    values = np.random.default_rng(0).normal(8, 1, (12, 60))
    assert files.load(simulated(values)).notices == ()
    values[9] = values[2] + np.linspace(-0.05, 0.05, 60)
    (notice,) = files.load(simulated(values)).notices
    assert "P2" in str(notice.values)
    assert "P9" in str(notice.values)
