"""Columns that are not samples, and rows that are not genes."""

import numpy as np
import pytest

from tests.readers.small_files import EXPRESSION, genes_of, text_of

SAMPLES = ("P1", "P2", "P3", "P4", "P5")
GENES = ("TP53", "MYC", "EGFR", "KRAS", "ESR1", "ERBB2", "CD19", "CD8A", "PTEN", "SET", "MAX")
VALUES = np.random.default_rng(0).normal(8, 2, (len(GENES), len(SAMPLES))).round(2)
OTHER = np.random.default_rng(1).normal(8, 2, len(GENES))


def with_columns(columns):
    values = np.column_stack([VALUES, *columns.values()]).round(2)
    rows = ([gene, *row] for gene, row in zip(GENES, values, strict=True))
    return [["gene", *SAMPLES, *columns], *rows]


def turned(rows):
    return list(zip(*rows, strict=True))


@pytest.mark.parametrize(
    "names",
    [
        "Avg Count,Min Count,Max Count,% Samples above Threshold",
        "logFC,AveExpr,t,P.Value,adj.P.Val,B",
        "baseMean,log2FoldChange,lfcSE,stat,pvalue,padj",
        "Tumour mean,Tumour SD,rowMeans,%CV,Total reads",
    ],
)
def test_summaries_are_known_by_name(files, names):
    cohort = files.load(text_of(with_columns(dict.fromkeys(names.split(","), OTHER))))
    assert (cohort.samples, cohort.expression.genes) == (SAMPLES, GENES)
    assert cohort.detected["annotation_columns"] == names.replace(",", ", ")


@pytest.mark.parametrize("turn", [list, turned])
@pytest.mark.parametrize(
    "columns",
    [
        {"Min": VALUES.min(axis=1), "Max": VALUES.max(axis=1)},
        {"Mittelwert": VALUES.mean(axis=1), "Streuung": VALUES.std(axis=1, ddof=1)},
        {"alle": VALUES.sum(axis=1)},
    ],
)
def test_summaries_are_known_by_their_values(files, columns, turn):
    cohort = files.load(text_of(turn(with_columns(columns))))
    assert (cohort.samples, cohort.expression.genes) == (SAMPLES, GENES)
    assert cohort.detected["set_aside"] == ", ".join(columns)


@pytest.mark.parametrize(
    "name", ["Max", "MIN6", "SUM149", "SD", "P6_SD", "CV-1", "Total RNA 1", "B"]
)
def test_a_sample_may_be_named_like_a_summary(files, name):
    assert files.load(text_of(with_columns({name: OTHER}))).samples == (*SAMPLES, name)


def test_summary_rows_and_footnotes_are_not_genes(files):
    summaries = [["Average", *VALUES.mean(axis=0)], ["Min", *VALUES.min(axis=0)]]
    notes = [["* measured twice"], ["Values are log2", "", "", "", "", ""], ["Note: see methods"]]
    rows = with_columns({}) + summaries + notes
    for source in (text_of(rows, ","), files.workbook("a.xlsx", Data=rows)):
        assert files.load(source).expression.features == GENES


def test_control_probes_keep_their_row_but_have_no_gene(files):
    cohort = files.load(
        genes_of("ERCC1", "TP53", "MYC", "ERCC-00002", "AFFX-BioB-5_at", "DarkCorner")
    )
    assert cohort.expression.genes == ("ERCC1", "TP53", "MYC", "", "", "")
    assert cohort.detected["set_aside"] == "3 control probes"


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("A.AVG_Signal,A.Detection Pval,B.AVG_Signal,B.Detection Pval", [50, 0, 60, 0]),
        ("AVG_Signal-A,BEAD_STDEV-A,AVG_Signal-B,Avg_NBEADS-B,PROBE_START", [50, 1, 60, 9, 7]),
        (
            "Score,Peptides A,Intensity A,Intensity B,LFQ intensity A,LFQ intensity B",
            [1, 2, 3, 4, 50, 60],
        ),
        ("A_TPM,B_TPM", [50, 60]),
    ],
)
def test_the_measure_is_no_part_of_a_samples_name(files, header, row):
    cohort = files.load(text_of([["Gene", *header.split(",")], ["TP53", *row]]))
    assert (cohort.samples, cohort.expression.values.tolist()) == (("A", "B"), [[50], [60]])


def test_a_name_does_not_settle_the_scale_of_values_that_were_logged(files):
    assert files.load("gene,A_TPM,B_TPM\nTP53,50.5,6\n").expression.declared_scale == "linear"
    assert files.load("gene,A_TPM,B_TPM\nTP53,5.5,6\n").expression.declared_scale == "auto"


@pytest.mark.parametrize("name", ["Note", "Bemerkung"])
def test_a_text_column_may_start_late(files, name):
    rows = [[f"P{row}", "x", row, 2.5, "NA"] for row in range(300)]
    rows[-1][-1] = "haemolysed"
    cohort = files.load(text_of([["Sample", name, "TP53", "MYC", name], *rows]))
    assert (len(cohort.samples), cohort.expression.genes) == (300, ("TP53", "MYC"))
    assert cohort.clinical[f"{name} (2)"].iloc[-1] == "haemolysed"


def test_a_word_among_late_numbers_is_refused(files):
    text = "gene\tA1\tB2\n" + "TP53\t1\t\n" * 300 + "MYC\t2\tlow\n" + "MYC\t2\t3\n" * 2
    assert 'line 302, column "B2": "low"' in str(files.refusal(text))


@pytest.mark.parametrize(
    "text",
    [
        "P1,P2,P3\n1,5,6\n2,7,8\n9,1,1\n",
        "anna,bert,carl\n354,5,6\n0,7,8\n0,1,1\n",
        "TP53,MYC,EGFR\n11,5,6\n12,7,8\n",
    ],
)
def test_counts_are_never_taken_for_ids(files, text):
    assert files.refusal(text).setting == "gene_column"


def test_numbered_genes_need_no_telling_title(files):
    text = EXPRESSION.replace("gene", "EG")
    for symbol, number in (("TP53", "7157"), ("EGFR", "1956"), ("MYC", "4609")):
        text = text.replace(symbol, number)
    assert files.load(text).expression.genes == ("TP53", "EGFR", "MYC")


def test_a_table_of_test_results_has_no_samples(files):
    text = "gene,baseMean,log2FoldChange,pvalue\nTP53,50.5,1.5,0.1\n"
    assert "no expression values" in str(files.refusal(text))


def test_each_samples_own_mean_is_a_sample(files):
    cohort = files.load("gene,P1 mean,P1 SD,P2 mean,P2 SD,P3\nTP53,1,2,3,4,5\n")
    assert cohort.expression.values[:, 0].tolist() == [1, 3, 5]
