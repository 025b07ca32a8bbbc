"""Samples meet the right clinical rows, and the right samples stay."""

import pytest

from tests.readers.small_files import EXPRESSION, expression_of, left_out, text_of
from tests.readers.told import told

STAGES = "sample,ajcc_stage,age,sex\nA1,Stage IIA,45,male\nB2,Stage III,60,female\nC3,I,,Male\n"


def test_rows_are_joined_by_id_and_strangers_are_listed(files):
    cohort = files.load(clinical="time,event,sample\n3,1,C3\n9,0,other\n1,0,A1\n")
    assert cohort.clinical["time"].tolist() == ["1", "", "3"]
    assert left_out(cohort) == {"no clinical row": ("B2",)}
    assert cohort.exclusions[0].part == "survival"
    assert told(cohort) == {"no clinical row": {"samples": ("B2",)}}


@pytest.mark.parametrize(
    ("sample", "row"),
    [
        ("pt-01", "PT-01"),
        ("X12.b", "12-B"),
        ("007", "7"),
        ("GSM12_tumour.CEL.gz", "GSM12"),
        ("TCGA.A1.A0SK.01A.12R.A084.07", "TCGA-A1-A0SK-01"),
        ("TCGA-A1-A0SK-01", "tcga-a1-a0sk"),
        ("TCGA-A1-A0SK", "TCGA-A1-A0SK-01A"),
    ],
)
def test_ids_match_across_spellings(files, sample, row):
    clinical = f"sample,age\nTCGA-A1-A0SK-11A,1\n{row},50\n"
    assert files.load(expression_of(sample, "B2"), clinical).clinical["age"].tolist() == ["50", ""]


def test_a_loose_spelling_that_fits_two_samples_matches_neither(files):
    cohort = files.load(expression_of("1-1", "1_1", "11"), "sample,age\n1.1,50\n11,60\n")
    assert cohort.clinical["age"].tolist() == ["", "", "60"]


def test_row_numbers_are_not_taken_for_ids(files):
    cohort = files.load(expression_of(1, 2, 3), ",patient,age\n1,3,30\n2,1,10\n3,2,20\n")
    assert cohort.clinical["age"].tolist() == ["10", "20", "30"]


def test_two_id_columns_that_disagree_are_a_question(files):
    tables = expression_of(1, 2), "sample,patient,age\n1,2,10\n2,1,20\n"
    assert files.refusal(*tables).setting == "id_column"
    assert files.load(*tables, id_column="patient").clinical["age"].tolist() == ["20", "10"]


def test_no_ids_in_common_shows_both_kinds(files):
    error = files.refusal(EXPRESSION, "sample,age\nX9,50\n")
    assert error.setting == "id_column"
    assert all(part in str(error) for part in ("people.txt", "X9", "A1"))


def test_patients_are_reached_through_their_samples(files):
    patients = (
        "#Patient\tMonths\nPATIENT_ID\tOS_MONTHS\tOS_STATUS\nA1\t5\t1:DECEASED\nq\t8\t0:LIVING\n"
    )
    samples = "PATIENT_ID\tSAMPLE_ID\nA1\tA1\nq\tB2\nq\tC3\n"
    cohort = files.load(clinical=[patients, samples])
    assert cohort.survival.time.tolist() == [5, 8]
    assert left_out(cohort) == {
        'another sample of the same patient, going by the column "PATIENT_ID"': ("C3",)
    }


def test_a_clinical_table_may_have_samples_in_columns(files):
    cohort = files.load(clinical="field,C3,A1,B2\ntime,3,1,2\nevent,1,0,1\n")
    assert cohort.survival.time.tolist() == [1, 2, 3]


def test_an_absent_geo_characteristic_does_not_shift_the_rest(files):
    matrix = [
        ["!Sample_geo_accession", "GSM1", "GSM2"],
        ["!Sample_characteristics_ch1", '"age: 50"', '"stage: 3"'],
        ["!Sample_characteristics_ch1", '"stage: 2"', '"sex: F; grade: 1"'],
        ["!series_matrix_table_begin"],
        ["ID_REF", "GSM1", "GSM2"],
        ["1_at", 1.5, 2.5],
        ["!series_matrix_table_end"],
    ]
    clinical = files.load(text_of(matrix)).clinical[["age", "stage", "sex", "grade"]]
    assert clinical.to_numpy().tolist() == [["50", "2", "", ""], ["", "3", "F", "1"]]


def test_a_carriage_return_inside_quotes_does_not_end_the_row(files):
    cohort = files.load(clinical='sample,note,age\nA1,"one,\rtwo",50\nB2,5" wide,60\n')
    assert cohort.clinical.to_numpy().tolist()[:2] == [["one, two", "50"], ['5" wide', "60"]]


def test_values_get_one_spelling(files):
    text = "sample;size;sex\nA1;1,5;male\nB2;[Not Available];Male.\nC3;2;male\n"
    assert files.load(clinical=text).clinical.to_dict("list") == {
        "size": ["1.5", "", "2"],
        "sex": ["male"] * 3,
    }


@pytest.mark.parametrize("labels", ["b a b", "0 1 0", "x y x"])
def test_a_cls_file_labels_samples_in_order(files, labels):
    classes = files.write("a.cls", f"3 2 1\n# b a\n{labels}\n")
    assert files.load(clinical=classes).clinical["class"].tolist() == ["b", "a", "b"]
    assert "labels 3 samples" in str(files.refusal(expression_of("A1", "B2"), classes))


def test_one_primary_tumour_is_kept_for_each_patient(files):
    names = [
        f"TCGA-AB-{end}" for end in ("0001-06A", "0001-11A", "0001-01B", "0001-01A", "0002-06")
    ]
    table = expression_of(*names)
    cohort = files.load(table)
    assert cohort.samples == (names[3], names[4])
    assert cohort.expression.values[:, 0].tolist() == [3, 4]
    assert list(left_out(cohort).values()) == [(names[1],), (names[0], names[2])]
    assert files.load(table, keep_normals=True).samples == (names[1], names[3], names[4])
    assert files.load(table, keep_normals=True, keep_repeats=True).samples == tuple(names)


def test_other_ids_can_reveal_normal_tissue(files):
    cohort = files.load(expression_of("P1_T", "P1_N", "P2_N", "Normal_3", "Normal-like_4"))
    assert left_out(cohort) == {"normal tissue, going by the ID": ("P1_N", "Normal_3")}


def test_a_file_of_normals_only_is_kept_with_a_warning(files):
    cohort = files.load(expression_of("TCGA-AB-0001-11", "TCGA-AB-0002-11"))
    assert len(cohort.samples) == 2
    assert "only normal tissue" in told(cohort)


@pytest.mark.parametrize(
    ("conditions", "kept"),
    [
        ("stage=2,3", "A1 B2"),
        ("stage = II", "A1"),
        ("stage<=2", "A1 C3"),
        ("sex!=female", "A1 C3"),
        ("age>=45; sex=MALE", "A1"),
    ],
)
def test_filters_keep_patients_who_meet_every_condition(files, conditions, kept):
    cohort = files.load(clinical=STAGES, filter=conditions)
    assert " ".join(cohort.samples) == kept
    assert len(cohort.samples) + sum(map(len, left_out(cohort).values())) == 3


@pytest.mark.parametrize("conditions", ["stage", "grade=2", "stage=2,4", "sex>1", "age>90"])
def test_a_filter_that_cannot_be_meant_is_refused(files, conditions):
    assert files.refusal(EXPRESSION, STAGES, filter=conditions).setting == "filter"
