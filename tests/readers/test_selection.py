"""One tumour stays for each patient, and no tumour goes without evidence."""

import numpy as np
import pytest

from tests.readers.small_files import expression_of, left_out, text_of
from tests.readers.told import told


def described(files, columns, **settings):
    """Samples S0, S1 and so on. Each column is given as its cells with semicolons between them."""
    cells = [text.split(";") for text in columns.values()]
    samples = [f"S{number}" for number in range(len(cells[0]))]
    clinical = text_of([["sample", *columns], *zip(samples, *cells, strict=True)])
    return files.load(expression_of(*samples), clinical, **settings)


def kept(cohort):
    return " ".join(cohort.samples)


def measured(names, groups, noise):
    """Samples of one group differ only by `noise`, where different groups differ by 1."""
    random = np.random.default_rng(0)
    values = random.normal(8, 1, (max(groups) + 1, 200))[groups]
    values += random.normal(0, noise, values.shape)
    rows = ([f"G{gene}", *row] for gene, row in enumerate(values.T.round(3)))
    return text_of([["gene", *names], *rows])


@pytest.mark.parametrize(
    ("column", "cells"),
    [
        ("Tissue Type", "Tumor;Normal;Tumor"),
        ("Tissue Type", "Tumor, Tumor;Normal, Normal;Tumor"),
        ("Sample Type", "Primary Tumor;Solid Tissue Normal;Metastatic"),
        ("sample_type.samples", "Primary Tumor;Blood Derived Normal;Recurrent Tumor"),
        ("samples.tissue_type", "Tumor;Peritumoral;Not Reported"),
        ("SAMPLE_CLASS", "Tumor;CellLine;Tumor"),
        ("SAMPLE_TYPE", "Primary;Patient-derived xenograft;Metastasis"),
        ("shortLetterCode", "TP;NT;TM"),
        ("source_name_ch1", "colon cancer;normal mucosa from colon cancer patient;colon cancer"),
        ("source_name_ch1", "HCC;Universal Human Reference RNA;HCC"),
        ("tissue:ch1", "HCC;adjacent non-tumorous liver;HCC"),
        ("tissue", "tumor from non-smoker;para-carcinoma;tumor with adjacent normal"),
        ("disease state", "AML;control;AML, normal karyotype"),
        ("Characteristics[disease]", "glioma;non-neoplastic brain;glioma"),
        ("title", "Lung tumour 1;Healthy donor 1;Lung tumour 2"),
        ("cell line", ";MCF7;"),
        ("Tissue", "T;N;T"),
        ("T/N", "t;n;t"),
        ("Tumor/Normal", "Tumor;Normal;Tumor"),
        ("Tissue (1=tumor, 0=normal)", "1;0;1"),
        ("title", "HCC 1;normal liver 1;HCC 2"),
        ("is_tumor", "1;0;1"),
        ("IsNormal", "no;yes;no"),
        ("group", "cancer;normal;cancer"),
        ("condition", "tumor;control;tumor"),
        ("Gewebe", "Tumor;Normalgewebe;Tumor"),
    ],
)
def test_a_column_can_say_that_a_sample_is_no_tumour(files, column, cells):
    ((reason, samples),) = left_out(described(files, {column: cells})).items()
    assert samples == ("S1",)
    assert column in reason
    assert kept(described(files, {column: cells}, keep_normals=True)) == "S0 S1 S2"


@pytest.mark.parametrize(
    ("column", "cells"),
    [
        ("PAM50", "LumA;Normal;Basal"),
        ("tumor type", "Luminal A;Normal;Basal-like"),
        ("title", "Breast tumor 1;Normal-like 2;Breast tumor 3"),
        ("disease status", "progression;local control;progression"),
        ("description", "breast cancer;breast cancer, normal HER2;breast cancer"),
        ("karyotype", "complex;normal;inv(16)"),
        ("BMI category", "obese;normal;normal"),
        ("LDH", "elevated;normal;normal"),
        ("MYC status", "gain;normal;loss"),
        ("group", "treated;control;treated"),
        ("arm", "chemo;control;chemo"),
        ("disease status", "recurrence;tumor free;metastasis"),
        ("N", "N1;N0;N2"),
        ("node", "P;N;P"),
        ("adjacent tissue invasion", "yes;no;yes"),
        ("normal tissue", "yes;no;yes"),
        ("matched normal sample", "blood;adjacent normal;blood"),
        ("percent_normal_cells", "0;10;5"),
        ("source_name_ch2", "reference RNA;normal colon;reference RNA"),
        ("tissue", "liver metastasis;lung metastasis;recurrence"),
        ("tissue", "tumor;tumor invading adjacent organs;abnormal"),
        ("cell line", "A549;MCF7;HeLa"),
    ],
)
def test_the_same_words_about_something_else_leave_nobody_out(files, column, cells):
    cohort = described(files, {column: cells})
    assert kept(cohort) == "S0 S1 S2"
    assert "column doubts tumour" not in told(cohort)


@pytest.mark.parametrize(
    "columns",
    [
        {"label": "Tumor;Normal;Tumor"},
        {"label": "Glioma;Non-tumor;PNET", "histology": "Glioma;Non-tumor;PNET"},
        {"group": "GBM;Normal;ODG"},
        {"Probenart": "Tumor;Normal;Tumor"},
        {"sample type": "LumB;Normal;Her2"},
        {"sample type": "treated;control;treated"},
        {"tissue": "cancer;benign;cancer"},
        {"status": "alive;healthy;dead"},
        {"tumour": "yes;no;yes"},
    ],
)
def test_known_classes_and_doubtful_samples_stay_and_are_pointed_out(files, columns):
    cohort = described(files, columns)
    assert kept(cohort) == "S0 S1 S2"
    assert told(cohort)["column doubts tumour"]["samples"] == ("S1",)


def test_the_specimen_counts_for_more_than_the_diagnosis(files):
    columns = {"diagnosis": "carcinoma;carcinoma;normal", "tissue": "tumor;normal;tumor"}
    assert kept(described(files, columns)) == "S0 S2"


def test_a_reference_in_the_first_channel_is_not_the_sample(files):
    swapped = {
        "source_name_ch1": "tumor;reference RNA;tumor",
        "source_name_ch2": "reference RNA;tumor;reference RNA",
    }
    assert kept(described(files, swapped)) == "S0 S1 S2"


def test_without_tumours_the_models_stay(files):
    cohort = described(files, {"sample type": "cell line;xenograft;normal;blank"})
    assert kept(cohort) == "S0 S1"


@pytest.mark.parametrize(
    ("conditions", "samples"),
    [
        ("tissue=normal", "S1"),
        ("tissue=Metastatic", "S2"),
        ("tissue=normal,primary", "S0 S1 S3"),
        ("tissue!=primary", "S2"),
        ("pam50=Normal", "S0"),
    ],
)
def test_a_filter_gets_the_tissue_that_it_names(files, conditions, samples):
    columns = {
        "patient_id": "a;a;a;b",
        "tissue": "Primary;Normal;Metastatic;Primary",
        "pam50": "Normal;Normal;LumA;LumA",
    }
    assert kept(described(files, columns, filter=conditions)) == samples


@pytest.mark.parametrize(
    ("staying", "leaving"),
    [
        ("TCGA-AB-0001-09A", "TCGA-AB-0001-04A TCGA-AB-0002-20A TCGA-AB-0003-50A TCGA-AB-0004-61A"),
        ("TCGA.AB.0001.01A TCGA.AB.0002.06A", "TCGA.AB.0001.01B TCGA.AB.0001.02A"),
        ("TARGET-20-PABCDE-09A-01R", "TARGET-20-PABCDE-04A-01R TARGET-20-PABCDE-41A-01R"),
        ("TARGET-30-PABCDE-01A", "TARGET-30-PAAAAA-50.2A TARGET-00-BM1234-14A"),
        ("BLGSP-71-06-00001-01A", "BLGSP-71-06-00002-99A BLGSP-71-19-99998-17A"),
        ("HTMCP-03-06-02001-01A HTMCP-03-06-02002-01A", "HTMCP-03-06-02001-06A"),
        ("HCM-BROD-0001-C18-06A", "HCM-BROD-0001-C18-85A HCM-CSHL-0002-C56-B-86A"),
        ("MMRF_1001_2_BM_CD138pos MMRF_1002_1_BM", "MMRF_1001_10_BM_CD138pos MMRF_1002_1_PB"),
        ("MBCProject_0001_T1_RNA MBCProject_0002_T2_RNA", "MBCProject_0001_T2_RNA"),
        ("REBC-AAAA-TTP1-A", "REBC-AAAA-NT1-A REBC-AAAA-TTM1-A"),
        ("C3L-00001-06 C3L-00002-11 BA2001R", ""),
        ("C3L-00001 C3L-00002", "C3L-00001.N"),
        ("12T 13T 14T", "12N 13N 15N"),
        ("T12 T13", "N12"),
        ("p1_t_S1 p2_t_S3", "p1_n_S2"),
        ("HCC1-Ca HCC2-Ca", "HCC1-Adj"),
        ("Tumor_3 Tumor_4", "Normal_3 Ctrl_1 UHRR Blank_2 Pool1 PDX_4"),
        ("P1_primary P2_relapse P3", "P1_relapse P1_liver_met P3_recurrence"),
        ("GBM1_Pr GBM2_Rc", "GBM1_Rc"),
        ("Pt1_Pre Pt2_On", "Pt1_On Pt1_Post"),
        ("P1_day14 P2_baseline", "P1_week4 P2_day1"),
        ("P1_frozen P2_FFPE", "P1_FFPE"),
        ("P1_T1 P2_T1", "P1_T2 P1_T3 P1_T4"),
        ("P1_rep1 P2_rep1", "P1_rep2 P1_rep3 P1_rep4 P1_rep10"),
        ("BC07 BC08", "BC07_dup"),
        ("A62A A62B A62D A62E A62N A62T A62P A62R A43N A43T", ""),
        ("plate1_A01 plate1_B01 plate1_D01 plate1_E01 plate1_M01 plate1_M02 plate1_N01", ""),
        ("TCGA-4N-A93T TCGA-4T-A8HT 4N-A93T 4T-AA8H", ""),
        ("Control_1 Cisplatin_1 Pool1_S1 UHR_1", ""),
        ("2019_P1 2019_P2 2020_P1", ""),
        ("A1 B1 C1 D1 E1 N1 T1", ""),
        ("P1_T2N0 P2_T1N1 P3_T2N0", ""),
        ("Primary_1 Primary_2 Relapse_1 Met_2", ""),
        ("Control_1 Control_2 Treated_1", ""),
        ("Batch1_T1 Batch1_T2 Batch1_T3 Batch1_T4 Batch2_T1 Batch2_T2", ""),
        ("tumour_rep1 tumour_rep2 tumour_rep3", "normal_rep1"),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_ids_and_barcodes_say_who_stays_in_any_order(files, staying, leaving, order):
    names = [*leaving.split(), *staying.split()][::order]
    assert set(files.load(expression_of(*names)).samples) == set(staying.split())
    everyone = files.load(expression_of(*names), keep_normals=True, keep_repeats=True)
    assert list(everyone.samples) == names


@pytest.mark.parametrize(
    ("column", "cells"),
    [
        ("Tumor Descriptor", "Recurrence;Primary;Metastatic"),
        ("SAMPLE_TYPE", "Metastasis;Primary;Metastasis"),
        ("Preservation Method", "FFPE;Frozen;FFPE"),
        ("is_ffpe", "True;False;True"),
        ("timepoint", "post-treatment;pre-treatment;week 2"),
        ("Visit", "month 3;week 6;month 2"),
    ],
)
def test_the_best_sample_stands_for_a_patient(files, column, cells):
    cohort = described(files, {"Case ID": "a;a;a, a", column: cells})
    reason = 'another sample of the same patient, going by the column "Case ID"'
    assert left_out(cohort) == {reason: ("S0", "S2")}


def test_titles_can_say_which_samples_are_one_patients(files):
    titles = "Patient 1, relapse;Patient 1, diagnosis;Patient 2, relapse"
    assert kept(described(files, {"title": titles})) == "S1 S2"


def test_a_patient_column_counts_for_more_than_the_names(files):
    cohort = files.load(
        expression_of("P1_rep1", "P1_rep2"), "id,patient_id\nP1_rep1,a\nP1_rep2,b\n"
    )
    assert kept(cohort) == "P1_rep1 P1_rep2"


def test_unknown_patients_are_not_one_patient(files):
    assert kept(described(files, {"patient_id": "a;unknown;unknown;;"})) == "S0 S1 S2 S3 S4"


def test_cptac_samples_of_one_patient_need_their_sample_sheet(files):
    table = expression_of("C3L-00001-01", "C3L-00001-02")
    assert files.refusal(table).setting == "keep_repeats"
    sheet = "Sample ID,Tissue Type\nC3L-00001-01,Normal\nC3L-00001-02,Tumor\n"
    assert kept(files.load(table, sheet)) == "C3L-00001-02"


@pytest.mark.parametrize(
    ("sample", "patient"),
    [
        ("TARGET-20-PABCDE-09A-01R", "TARGET-20-PABCDE"),
        ("HCM.BROD.0001.C18.01A", "HCM-BROD-0001-C18"),
        ("MMRF_1001_1_BM", "MMRF_1001"),
        ("C3N-00001-02", "C3N-00001"),
    ],
)
def test_a_barcode_finds_its_patients_row(files, sample, patient):
    cohort = files.load(expression_of(sample, "B2"), f"id,age\n{patient},50\nB2,60\n")
    assert cohort.clinical["age"].tolist() == ["50", "60"]


def test_the_values_say_whether_numbered_replicates_are_patients(files):
    names = [f"{kind}_rep{number}" for kind in ("left", "right", "rectum") for number in range(6)]
    groups = np.repeat(range(3), 6)
    assert kept(files.load(measured(names, groups, 0.1))) == "left_rep0 right_rep0 rectum_rep0"
    assert len(files.load(measured(names, groups, 2)).samples) == 18
    unclear = measured(names, groups, 0.5)
    assert files.refusal(unclear).setting == "keep_repeats"
    assert len(files.load(unclear, keep_repeats=True).samples) == 18


def test_replicates_under_unrelated_names_are_pointed_out(files):
    names, groups = [f"X{number}" for number in range(24)], np.tile(range(4), 6)
    cohort = files.load(measured(names, groups, 0.2))
    assert told(cohort)["few patients measured often"]["patients"] == 4
    assert files.load(measured(names, groups, 1)).notices == ()


@pytest.mark.parametrize(
    "columns",
    [
        {"patient id:ch1": "7;7;8", "visit:ch1": "On;Pre;Pre"},
        {"icgc_donor_id": "DO1;DO1;DO2", "specimen_type": "Recurrent tumour;Primary;Primary"},
        {"title": "Pt1_On_AB174047-6;Pt1_Pre_AB101148-6;Pt2_Pre_AB101150-6"},
        {"cell type:ch1": "CD34+ cells from healthy donor;AML blasts;AML blasts"},
        {"diagnosis": "Non-leukemia and healthy bone marrow;CLL;MDS"},
        {"Characteristics[sampling site]": "normal tissue;neoplasm;neoplasm"},
    ],
)
def test_the_conventions_of_repositories_are_followed(files, columns):
    assert kept(described(files, columns)) == "S1 S2"
