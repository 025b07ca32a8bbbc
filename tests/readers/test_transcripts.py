"""Transcripts are summed to genes, and probes are not."""

import gzip

import numpy as np
import pytest

from subtypist.core.notices import caution
from tests.readers.small_files import text_of

IDS = ["ENST00000000001.4", "ENST00000000002.1", "ENST00000000003.9"]
REFSEQ = ["NM_000001", "NM_000002", "NM_000003"]
SYMBOLS = ["TP53", "MYC", "TP53"]
ENSEMBL = ["ENSG00000141510.18", "ENSG00000136997.2", "ENSG00000141510.18"]
BARE = [each.split(".")[0] for each in IDS]
TPM = [100.5, 7.25, 20]
MAP = text_of(zip(IDS, SYMBOLS, strict=True))


def table(header, *columns):
    columns = [each if isinstance(each, list) else [each] * 3 for each in columns]
    return text_of([header.split(","), *zip(*columns, strict=True)])


def salmon(ids=IDS):
    return table("Name,Length,EffectiveLength,TPM,NumReads", ids, 900, 700.5, TPM, [9.5, 2, 1])


def assert_summed(cohort):
    assert cohort.expression.features == cohort.expression.genes == ("TP53", "MYC")
    assert cohort.expression.values.tolist() == [[120.5, 7.25]]


@pytest.mark.parametrize(
    "annotation",
    [
        MAP,
        table("TXNAME,GENEID", BARE, ENSEMBL),
        table("tx,symbol", [f"{each}.77" for each in BARE], SYMBOLS),
        text_of(zip(ENSEMBL, IDS, strict=True)),
        text_of(zip(IDS, ENSEMBL, SYMBOLS, strict=True), ","),
        table("Gene stable ID,Transcript stable ID,Gene name", ENSEMBL, BARE, ["", "MYC", ""]),
        table(",TXNAME,GENEID", [1, 2, 3], IDS, SYMBOLS),
    ],
)
def test_transcripts_are_summed_by_any_usual_map(files, annotation):
    assert_summed(files.load(salmon(), annotation=annotation))


def test_a_gtf_file_serves_as_the_map(files):
    lines = [
        f'1\tx\t{part}\t1\t9\t.\t+\t.\tgene_id "G{gene}"; transcript_id "{tx}"; gene_name "{gene}";'
        for tx, gene in zip(BARE, SYMBOLS, strict=True)
        for part in ("transcript", "exon")
    ]
    gtf = files.write("genes.gtf.gz", gzip.compress("\n".join(["#!build", *lines]).encode()))
    assert_summed(files.load(salmon(), annotation=gtf))


@pytest.mark.parametrize(
    "text",
    [
        salmon([f"{tx}|{gene}|-|-|X-201|X|9|" for tx, gene in zip(IDS, ENSEMBL, strict=True)]),
        table("transcript_id,gene_id,expected_count,TPM,IsoPct", IDS, ENSEMBL, 5, TPM, 50),
        table(
            "t_id,chr,strand,start,end,t_name,num_exons,length,gene_id,gene_name,cov,FPKM",
            *([1, 2, 3], 17, "+", 1, 9, IDS, 4, 900, "MSTRG.1", SYMBOLS, 3.5, TPM),
        ),
        table(
            "tracking_id,class_code,gene_id,gene_short_name,tss_id,coverage,FPKM,FPKM_conf_lo",
            *(REFSEQ, "-", "XLOC_1", SYMBOLS, "-", 2.5, TPM, 0),
        ),
        table("ISOPCT,TPM,EXPECTED_COUNT,GENE_ID,TRANSCRIPT_ID", 50, TPM, 5, ENSEMBL, IDS),
        table("tx,gene_id,P1", IDS, ENSEMBL, TPM),
        table("gene_name,transcript_id,P1", SYMBOLS, IDS, TPM),
    ],
)
def test_a_file_may_name_its_transcripts_genes_itself(files, text):
    assert_summed(files.load(text))


def test_the_measure_settles_the_scale(files):
    assert files.load(salmon(), annotation=MAP).expression.declared_scale == "linear"
    counts = files.load(salmon(), annotation=MAP, value_column="NumReads")
    assert (counts.expression.declared_scale, counts.expression.values.tolist()) == (
        "counts",
        [[10.5, 2]],
    )


@pytest.mark.parametrize("pseudocount", [1, 0.001])
def test_logged_transcripts_are_summed_on_the_linear_scale(files, pseudocount):
    linear = np.array([[100.5, 0, 20], [0, 3, 0]])
    text = table("id,P1,P2", IDS, *np.log2(linear + pseudocount).tolist())
    expected = np.log2(np.array([[120.5, 0], [0, 3]]) + pseudocount)
    np.testing.assert_allclose(
        files.load(text, annotation=MAP).expression.values, expected, atol=1e-9
    )


def test_centred_transcripts_are_a_question(files):
    text = table("id,P1,P2", IDS, [-0.7, 0.2, 1.7], [0.7, -0.2, -1.7])
    assert files.refusal(text, annotation=MAP).setting == "id_type"
    assert files.load(text, annotation=MAP, id_type="probe").expression.genes == tuple(SYMBOLS)


@pytest.mark.parametrize(("corner", "ids"), [("ID", REFSEQ), ("ID_REF", IDS), ("ProbeName", IDS)])
def test_probes_named_after_transcripts_are_not_summed(files, corner, ids):
    cohort = files.load(table(f"{corner},P1", ids, TPM), (), table("ID,Symbol", ids, SYMBOLS))
    assert (cohort.expression.genes, cohort.expression.values.tolist()) == (tuple(SYMBOLS), [TPM])


def test_refseq_transcripts_without_reads_show_sequencing(files):
    text = table("ID,P1", REFSEQ, [100, 0, 20])
    cohort = files.load(text, (), table("ID,Symbol", REFSEQ, SYMBOLS))
    assert cohort.expression.values.tolist() == [[120, 0]]


def test_transcripts_without_a_map_stay_with_advice(files):
    cohort = files.load(salmon())
    assert cohort.expression.genes == tuple(IDS)
    assert cohort.notices == (caution("transcript ids"),)


def test_transcripts_that_the_map_lacks_are_counted(files):
    cohort = files.load(salmon(), annotation=text_of(zip(IDS[:2], SYMBOLS, strict=False)))
    assert cohort.expression.values.tolist() == [TPM[:2]]
    (notice,) = cohort.notices
    assert notice.kind == "transcripts not listed"
    assert (notice.values["listed"], notice.values["total"]) == (2, 3)
