"""Folders of one file a sample, with whatever else the programs leave in them."""

import gzip

import pytest

from tests.readers.small_files import text_of

GENES = ["ENSG00000141510", "ENSG00000136997", "ENSG00000146648"]
TRANSCRIPTS = ["ENST00000000001", "ENST00000000002", "ENST00000000003"]
SAMPLES = {"P1": 100, "P2": 200, "P3": 300}
SALMON = "Name Length EffectiveLength TPM NumReads"
TRACKING = "tracking_id class_code gene_id gene_short_name locus coverage FPKM FPKM_status"


def rows(header, cells, ids=GENES):
    """In `cells`, {} stands for the sample's value."""
    lines = [header.split()] if header else []
    return text_of([*lines, *([each, *cells.split()] for each in ids)])


HTSEQ = rows("", "{}") + "__no_feature\t77\n"
FEATURE_COUNTS = "# Program:featureCounts v2\n" + rows(
    "Geneid Chr Start End Strand Length /run/@/Aligned.sortedByCoord.out.bam", "1 5 9 + 4 {}"
)
CLUTTER = {
    "README.md": "Results of the run.\n",
    "__MACOSX/P1/._quant.sf": "\0\5\26\7",
    "multiqc_data/multiqc_general_stats.txt": rows("Sample mapped dups gc", "9 8 7", SAMPLES),
    "samples.csv": "sample,age\nP1,50\nP2,60\nP3,70\n",
    "all_samples.tsv": rows("gene_id P1 P2 P3", "1 2 3"),
}
# In names and contents, @ stands for the sample.
PROGRAMS = {
    "Salmon": {
        "@_quant/quant.sf": rows(SALMON, "9 8 1 1", TRANSCRIPTS),
        "@_quant/quant.genes.sf": rows(SALMON, "9 8 {} 1"),
        "@_quant/aux_info/ambig_info.tsv": "UniqueCount\tAmbigCount\n5\t0\n5\t1\n",
        "@_quant/libParams/flenDist.txt": "0.1\t0.2\t0.3\n",
    },
    "kallisto": {
        "@/out/abundance.tsv": rows(
            "target_id length eff_length est_counts tpm", "9 8 1 {}", TRANSCRIPTS
        ),
        "@/out/run_info.json": "[]",
    },
    "RSEM": {
        "@.genes.results": rows("gene_id transcript_id(s) expected_count TPM", "a,b 1 {}"),
        "@.isoforms.results": rows(
            "transcript_id gene_id expected_count TPM", "g 1 1", TRANSCRIPTS
        ),
        "@.stat/@.cnt": "1 2 3\n",
    },
    "StringTie": {
        "@.gene_abund.tab": rows("Gene_ID Reference Start End Coverage FPKM TPM", "17 1 9 2 3 {}"),
        "ballgown/@/e2t.ctab": "e_id\tt_id\n1\t1\n2\t1\n",
        "ballgown/@/e_data.ctab": rows("e_id chr start rcount ucount cov", "1 5 3 3 2", "123"),
    },
    "Cufflinks": {
        "@/genes.fpkm_tracking": rows(TRACKING, "- g - 1:2-3 - {} OK"),
        "@/isoforms.fpkm_tracking": rows(TRACKING, "- g - 1:2-3 4 1 OK", TRANSCRIPTS),
    },
    "featureCounts": {
        "@.featureCounts.txt": FEATURE_COUNTS,
        "@.featureCounts.txt.summary": "Status\t@.bam\nAssigned\t5\nUnassigned_Unmapped\t0\n",
    },
    "HTSeq": {"@.htseq.counts": HTSEQ, "@.FPKM.txt": rows("", "0.5"), "@.FPKM-UQ.txt": HTSEQ},
    "STAR": {
        "@_ReadsPerGene.out.tab": "N_unmapped\t5\t5\t5\n" + rows("", "{} 50 50"),
        "@_SJ.out.tab": "chr1\t10\t20\t1\t1\t0\t3\t0\t30\nchr1\t40\t60\t1\t1\t0\t3\t0\t30\n",
        "@_Log.final.out": "  Started job on |\tJan 1\n  Number of input reads |\t500\n",
    },
    "a header that names no sample": {"@.txt": rows("gene reads", "{}")},
}


def write_run(files, layout, samples=SAMPLES):
    for sample, value in samples.items():
        for name, text in layout.items():
            files.write(
                f"run/{name}".replace("@", sample),
                text.replace("@", sample).replace("{}", str(value)),
            )
    return files.folder / "run"


@pytest.mark.parametrize("program", PROGRAMS)
def test_each_sample_is_read_once_whatever_lies_beside_it(files, program):
    for name, text in CLUTTER.items():
        files.write(f"run/{name}", text)
    cohort = files.load(write_run(files, PROGRAMS[program]))
    assert cohort.samples == tuple(SAMPLES)
    assert cohort.expression.values.tolist() == [[value] * 3 for value in SAMPLES.values()]
    assert "files not read" not in [notice.kind for notice in cohort.notices]


@pytest.mark.parametrize(
    "content",
    ["", b"\x1f\x8b\x08\0cut", "<html>Not found</html>", SALMON, rows("gene FPKM", "1.5")],
)
def test_a_samples_file_that_cannot_be_used_is_named(files, content):
    files.write("run/P4/quant.sf", content)
    cohort = files.load(write_run(files, {"@/quant.sf": rows(SALMON, "9 8 {} 1")}))
    assert cohort.samples == tuple(SAMPLES)
    assert "run/P4/quant.sf" in cohort.notices[0].values["files"][0]


def test_a_sample_whose_run_never_finished_is_named(files):
    files.write("run/P4_quant/libParams/flenDist.txt", "0.1\n")
    assert (
        "run/P4_quant"
        in files.load(write_run(files, PROGRAMS["Salmon"])).notices[0].values["files"]
    )


def test_a_sample_named_a_little_differently_is_read(files):
    files.write("run/P4.txt", HTSEQ.replace("{}", "400"))
    files.write("run/P1_counts.txt.gz", gzip.compress(HTSEQ.replace("{}", "100").encode()))
    cohort = files.load(write_run(files, {"@_counts.txt": HTSEQ}))
    assert cohort.samples == (*SAMPLES, "P4")


def test_a_gdc_cart_gives_its_genes_and_names_its_mirna_files(files):
    star = rows("gene_id gene_name unstranded stranded_first tpm_unstranded", "x {} 1 2")
    mirna = rows("miRNA_ID read_count reads_per_million_miRNA_mapped", "5 6.5", ["hsa-let-7a"])
    write_run(files, {"@/@.mirnas.quantification.txt": mirna}, dict.fromkeys("abcd", 0))
    cart = {
        "@/@.rna_seq.augmented_star_gene_counts.tsv": star,
        "@/annotations.txt": "id\tnotes\n1\tprior malignancy\n",
        "@/logs/@.tsv.parcel": "x",
    }
    cohort = files.load(write_run(files, cart))
    assert (cohort.samples, cohort.expression.declared_scale) == (tuple(SAMPLES), "counts")
    assert "a.mirnas.quantification.txt" in cohort.notices[0].values["files"][0]


@pytest.mark.parametrize(
    ("counts", "expected"),
    [("990 20 970", 970), ("990 970 20", 970), ("990 500 490", 990), ("9 0 8", 9)],
)
def test_a_strand_of_star_is_read_only_where_the_reads_show_it(files, counts, expected):
    text = "N_unmapped\t5\t5\t5\n" + rows("", counts)
    assert files.load(text).expression.values.tolist() == [[expected] * 3]
    assert files.load(text, value_column="unstranded").expression.values[0, 0] == int(
        counts.split()[0]
    )


def test_genes_that_were_numbered_for_each_sample_are_not_matched(files):
    files.write("run/P1.tab", rows("Gene_ID FPKM TPM", "1 2", ["STRG.1", *GENES]))
    files.write("run/P2.tab", rows("Gene_ID FPKM TPM", "1 2", [*GENES, "STRG.1"]))
    assert files.load(files.folder / "run").expression.genes == ("TP53", "MYC", "EGFR")


def test_tables_of_several_batches_are_all_read(files):
    files.write("run/a.tsv", rows("gene P1 P2", "1 2"))
    files.write("run/b.tsv", rows("gene P3 P4", "3 4"))
    files.write("run/c.tsv", rows("gene P5", "5"))
    assert files.load(files.folder / "run").expression.values[:, 0].tolist() == [1, 2, 3, 4, 5]


def test_two_measures_of_the_same_samples_are_not_read_together(files):
    files.write("run/counts.tsv", rows("gene P1 P2", "1 2"))
    files.write("run/tpm.tsv", rows("gene P1 P2", "3 4"))
    assert "counts.tsv, tpm.tsv" in str(files.refusal(files.folder / "run"))
