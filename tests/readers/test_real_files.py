"""Every real file, against a table of expected results and an independent reading by pandas."""

import numpy as np
import pandas as pd
import pytest

from subtypist.errors import InputError
from subtypist.readers import inspect_file, kind_of, read_gene_sets
from tests.readers.small_files import left_out
from tests.real_data import COHORTS, FORMATS, needs_real_data

pytestmark = needs_real_data

EVERYONE = {"keep_normals": True, "keep_repeats": True, "repeated_names": "all"}
ALL = slice(None)
HTSEQ = 1, 60483, {"header": None, "nrows": 60483}, ALL
# Samples, features, how pandas reads the file, and which of its columns after the IDs are values.
EXPRESSION = {
    "affymetrix/test3_rma_expected.tsv": (2, 345, {}, ALL),
    "cbioportal/ov_tcga_pub/archived_data_expression_median_normals.txt": (8, 18652, {}, ALL),
    "cbioportal/study_es_0/data_expression_median.txt": (526, 6, {}, slice(1, None)),
    "featurecounts/featureCounts.txt": (6, 1378, {"skiprows": 1}, slice(5, None)),
    "firehose/expr.txt": (4, 1046, {"skiprows": [1]}, slice(1, None, 3)),
    "gct_1.2/Leukemia_hgu95av2.gct": (48, 12564, {"skiprows": 2}, slice(1, None)),
    "gct_1.3/test_l1000.gct": (377, 978, {"skiprows": [0, 1, *range(3, 38)]}, slice(11, None)),
    "gdc_htseq/d998e259-4ea6-428d-8c47-4bc4656dbaa7.htseq.counts.gz": HTSEQ,
    "gdc_htseq/dfe06359-c16a-4959-bb04-298f18474a17.htseq.counts.gz": HTSEQ,
    "gdc_htseq/e30e547e-eeff-4a1f-829b-b6ec9e79f02a.htseq.counts.gz": HTSEQ,
    "gdc_star/test_set_1.final.tsv.gz": (1, 96, {"skiprows": [0, 2, 3, 4, 5]}, slice(2, 3)),
    "geo_series_matrix/GSE42872_series_matrix.txt.gz": (6, 33297, {"comment": "!"}, ALL),
    "geo_soft/GDS507.soft.gz": (17, 22645, {"skiprows": 104, "nrows": 22645}, slice(1, None)),
    "r_output/brca_male.csv": (13, 60483, {"sep": ",", "nrows": 60483}, ALL),
    "xena/miRNA_HiSeq_gene.gz": (311, 2048, {}, ALL),
}
# Rows, how pandas reads the file, and the default endpoint's time column, event column and value.
CBIOPORTAL = {"skiprows": 4}
OS = "OS_MONTHS", "OS_STATUS", "1:DECEASED"
CLINICAL = {
    "cbioportal/sarc_tcga_pancan/data_clinical_patient.txt": (255, CBIOPORTAL, OS),
    "cbioportal/sarc_tcga_pancan/data_clinical_sample.txt": (255, CBIOPORTAL, None),
    "cbioportal/study_es_0/data_clinical_patients.txt": (841, CBIOPORTAL, OS),
    "cbioportal/study_es_0/data_clinical_samples.txt": (845, CBIOPORTAL, None),
    "csv_cr_line_ends/GSE25066.csv": (508, {"sep": ","}, ("t.dmfs", "e.dmfs", "1")),
    "xena/TCGA-BRCA.survival.tsv.gz": (1268, {}, ("_TIME_TO_EVENT", "_EVENT", "1")),
    "xlsx/TCGA-CDR-SupplementalTableS1.xlsx": (11160, None, ("OS.time", "OS", "1")),
}
# Probes, and the gene of one of them.
PLATFORMS = {
    "chip/Human_AFFY_HG_U95_MSigDB_7_0_final.chip": (41986, "1000_at", "MAPK3"),
    "geo_platform/GPL96.txt.gz": (22283, "1053_at", "RFC2"),
    "geo_platform/GPL97.annot.gz": (22645, "200000_s_at", "PRPF8"),
    "probe_maps/affy_hg_u133_plus_2.csv": (36727, "1007_s_at", "DDR1"),
    "probe_maps/affy_hg_u133a.csv": (19535, "117_at", ""),
    "probe_maps/affy_hg_u95av2.csv": (11309, "1001_at", "TIE1"),
    "probe_maps/affy_hugenefl.csv": (6121, "AB000114_at", "OMD"),
}
GENE_SETS = {"gmt/h.all.v7.0.symbols.gmt": 50, "gmt/c2.cp.reactome.v6.1.symbols.gmt": 674}
# These have tests of their own below, as the CEL and CDF files have in test_affymetrix.py.
CLASSES = "cls/Leukemia.cls"
PDATA = "r_output/GSE17536_full_pdata.csv"
PHENOTYPE = "xena/TCGA-BRCA.GDC_phenotype.tsv.gz"


def by_pandas(path, **options):
    return pd.read_csv(path, **{"sep": "\t", **options})


def test_every_file_has_an_expected_result_and_its_kind():
    kinds = {
        "expression": [*EXPRESSION, *FORMATS.rglob("*.CEL")],
        "clinical": [*CLINICAL, CLASSES, PDATA, PHENOTYPE],
        "annotation": [*PLATFORMS, *FORMATS.rglob("*.CDF")],
        "gene sets": GENE_SETS,
    }
    expected = {FORMATS / name: kind for kind, names in kinds.items() for name in names}
    paths = [path for path in FORMATS.rglob("*/*") if path.is_file()]
    assert {path: kind_of(path) for path in paths} == expected


@pytest.mark.parametrize("name", EXPRESSION)
def test_expression_files(files, name):
    samples, features, options, columns = EXPRESSION[name]
    expected = by_pandas(FORMATS / name, index_col=0, **options).iloc[:, columns]
    cohort = files.load(FORMATS / name, **EVERYONE)
    assert cohort.expression.values.shape == (samples, features)
    np.testing.assert_allclose(cohort.expression.values.T, expected, rtol=1e-12)
    assert [each.split(" (")[0] for each in cohort.expression.features] == list(
        map(str, expected.index)
    )
    for sample, column in zip(cohort.samples, expected.columns, strict=True):
        assert sample.split(" (")[0] in (name if samples == 1 else column)


@pytest.mark.parametrize("name", CLINICAL)
def test_clinical_files(name):
    rows, options, endpoint = CLINICAL[name]
    path = FORMATS / name
    table = (
        pd.read_excel(path, engine="calamine") if options is None else by_pandas(path, **options)
    )
    found = inspect_file(path)
    assert found["samples"] == len(table) == rows
    assert bool(found["endpoints"]) == bool(endpoint)
    if endpoint:
        time, event, value = endpoint
        assert (found["time_column"], found["event_column"], found["event_value"]) == endpoint
        timed = pd.to_numeric(table[time], errors="coerce") >= 0
        assert found["events"] == table[event][timed].isin([value, 1]).sum()


@pytest.mark.parametrize("name", PLATFORMS)
def test_platform_files(files, name):
    probes, probe, gene = PLATFORMS[name]
    assert inspect_file(FORMATS / name)["features"] == probes
    assert files.load(f"probe\tA1\n{probe}\t1\n", annotation=FORMATS / name).expression.genes == (
        gene,
    )


@pytest.mark.parametrize("name", GENE_SETS)
def test_gene_set_files(name):
    lines = [line.split("\t") for line in (FORMATS / name).read_text().splitlines()]
    sets = read_gene_sets(FORMATS / name)
    assert list(sets) == [line[0] for line in lines]
    assert len(sets) == GENE_SETS[name]
    assert sum(map(len, sets.values())) == pytest.approx(sum(len(n) - 2 for n in lines), rel=0.01)


def test_the_repeated_barcode_is_the_question():
    with pytest.raises(InputError, match="TCGA-BH-A0DD") as raised:
        inspect_file(FORMATS / "r_output/brca_male.csv")
    assert raised.value.setting == "repeated_names"


def test_classes_follow_their_gct(files):
    cohort = files.load(FORMATS / "gct_1.2/Leukemia_hgu95av2.gct", FORMATS / CLASSES)
    assert cohort.clinical["class"].tolist() == [sample[:3] for sample in cohort.samples]


@pytest.mark.parametrize(
    ("name", "column", "counts"),
    [
        ("geo_soft/GDS507.soft.gz", "disease state", {"RCC": 9, "normal": 8}),
        ("geo_series_matrix/GSE42872_series_matrix.txt.gz", "cell line", {"A375": 6}),
        ("gct_1.3/test_l1000.gct", "cell_id", {"A375": 377}),
    ],
)
def test_some_formats_bring_their_own_clinical_columns(files, name, column, counts):
    cohort = files.load(FORMATS / name, keep_normals=True)
    assert cohort.clinical[column].value_counts().to_dict() == counts


def test_xena_normals_and_repeats_are_excluded(files):
    cohort = files.load(FORMATS / "xena/miRNA_HiSeq_gene.gz")
    assert [len(samples) for samples in left_out(cohort).values()] == [70, 1]
    assert all(sample.endswith("-01") for sample in cohort.samples)


def test_three_sources_agree_on_the_survival_of_tcga_patients(files):
    expression = FORMATS / "cbioportal/study_es_0/data_expression_median.txt"
    xena = [FORMATS / "xena/TCGA-BRCA.survival.tsv.gz", FORMATS / PHENOTYPE]
    resource = FORMATS / "xlsx/TCGA-CDR-SupplementalTableS1.xlsx"
    both, *others = (files.load(expression, each).survival for each in (xena, xena[1], resource))
    assert both.known.sum() > 490
    for other in others:
        assert np.mean(np.isclose(both.time, other.time) & (both.event == other.event)) > 0.95


def test_geo_characteristics_saved_by_r_give_the_csiscn_patients(files):
    folder = COHORTS / "colorectal_GSE17536"
    cohort = files.load(
        folder / "expression.tsv.gz", FORMATS / PDATA, endpoint="DFS", filter="stage=2,3"
    )
    survival = cohort.survival
    assert (len(cohort.samples), survival.known.sum(), survival.events) == (114, 111, 31)
    curated = by_pandas(folder / "clinical.tsv", index_col=0).loc[list(cohort.samples), "dfs_time"]
    np.testing.assert_allclose(survival.time[survival.known], curated[survival.known], atol=0.01)


@pytest.mark.parametrize("name", ["breast_GSE25055", "desouto_liang-2005", "colorectal_TCGA"])
def test_cohorts_need_no_options(files, name):
    expression, clinical = COHORTS / name / "expression.tsv.gz", COHORTS / name / "clinical.tsv"
    cohort = files.load(expression, clinical, list((COHORTS / name).glob("genes.tsv")))
    np.testing.assert_allclose(
        cohort.expression.values.T, by_pandas(expression, index_col=0), rtol=1e-12
    )
    times = by_pandas(clinical, index_col=0).loc[list(cohort.samples), "time"]
    np.testing.assert_allclose(cohort.survival.time if cohort.survival else np.nan, times)
