"""Data frames give the cohort that the same tables give as files."""

import numpy as np
import pandas as pd
import pytest

from subtypist.errors import InputError
from subtypist.readers import load_frames
from subtypist.settings import ReadSettings

GENES, SAMPLES = ["TP53", "EGFR", "MYC"], ["A1", "B2", "C3", "D4"]
NUMBERS = np.random.default_rng(0).normal(8, 2, (3, 4))
FRAME = pd.DataFrame(NUMBERS, GENES, SAMPLES)
PEOPLE = pd.DataFrame({"time": [3.5, 12, 40, None], "event": [True, False, True, False]}, SAMPLES)


def loaded(expression=FRAME, *clinical, annotation=(), **settings):
    return load_frames(expression, clinical, annotation, "mine", ReadSettings(**settings))


def refusal(*frames, **settings):
    with pytest.raises(InputError) as raised:
        loaded(*frames, **settings)
    return raised.value


@pytest.mark.parametrize(
    "frame",
    [
        FRAME,
        FRAME.T,
        FRAME.T.assign(age=[50, 60, 70, 80], site=["a", "b", "a", None]),
        FRAME.assign(note=["x", None, "z"], Length=[900, 800, 700], Mean=FRAME.mean(axis=1)),
        FRAME.assign(symbol=GENES).set_axis(["a_at", "b_at", "c_at"]),
        pd.DataFrame(NUMBERS[:, :3], [7157, 1956, 4609], [11, 12, 13]),
        FRAME.mask(FRAME > 9).astype("Float64"),
        FRAME.round().astype("Int64"),
        FRAME.astype(object),
        FRAME.astype(str),
        pd.concat([FRAME, pd.DataFrame(FRAME.sum(), columns=["Total"]).T]),
        FRAME.reindex([*GENES, "* Values are log2"]),
    ],
)
def test_a_frame_gives_what_its_file_would(files, frame):
    cohort, expected = loaded(frame), files.load(frame.to_csv(sep="\t"))
    assert cohort.expression.genes == tuple(GENES)
    assert cohort.samples == expected.samples
    assert cohort.expression.features == expected.expression.features
    np.testing.assert_array_equal(cohort.expression.values, expected.expression.values)
    pd.testing.assert_frame_equal(cohort.clinical, expected.clinical)


@pytest.mark.parametrize("frame", [FRAME.copy(), FRAME.T.copy()])
def test_the_numbers_are_exact_and_are_the_cohorts_own(frame):
    before = frame.copy()
    values = loaded(frame).expression.values
    np.testing.assert_array_equal(values, NUMBERS.T)
    values[:] = 0
    pd.testing.assert_frame_equal(frame, before, check_exact=True)


@pytest.mark.parametrize(
    "frame", [FRAME.rename_axis("gene"), FRAME.T.rename_axis("sample"), FRAME, FRAME.T]
)
def test_ids_may_be_a_column_beside_a_default_index(frame):
    cohort = loaded(frame.reset_index())
    assert (cohort.samples, cohort.expression.features) == (tuple(SAMPLES), tuple(GENES))


def test_genes_are_in_rows_if_nothing_tells_unless_the_setting_does():
    frame = pd.DataFrame(NUMBERS)
    assert loaded(frame).samples == ("0", "1", "2", "3")
    assert loaded(frame, orientation="columns").samples == ("0", "1", "2")


def test_genes_on_both_sides_are_a_question():
    assert refusal(FRAME.set_axis(["ESR1", "PGR", "KRAS", "BRAF"], axis=1)).setting == "orientation"


def test_an_annotation_sums_a_frames_transcripts(files):
    ids = [f"ENST0000000000{number}" for number in range(3)]
    tx2gene = files.write("map.csv", f"tx,gene\n{ids[0]},TP53\n{ids[1]},TP53\n{ids[2]},MYC\n")
    cohort = loaded(pd.DataFrame({"A1": [100, 20, 3], "B2": 50}, ids), annotation=[tx2gene])
    assert cohort.expression.values.tolist() == [[120, 3], [100, 50]]


@pytest.mark.parametrize(
    "people",
    [
        PEOPLE,
        PEOPLE[::-1].convert_dtypes(),
        PEOPLE.rename_axis("sample").reset_index()[::-1],
        PEOPLE.rename_axis("patient_id").reset_index(),
        PEOPLE.assign(event=pd.Categorical(["Dead", "Alive", "Dead", None])),
    ],
)
def test_a_clinical_frame_gives_survival(people):
    cohort = loaded(FRAME, people)
    np.testing.assert_array_equal(cohort.survival.time, [3.5, 12, 40, np.nan])
    assert cohort.survival.events == 2
    assert list(cohort.clinical.columns[-2:]) == ["time", "event"]


def test_clinical_cells_of_any_type_become_plain_text():
    people = pd.DataFrame(
        {
            "sample": [11.0, 12.0, None],
            "seen": pd.to_datetime(["2020-01-31", None, None]),
            "remark": ["two\tlines\nhere", None, "x"],
            "nodes": pd.array([None, 3, 4], dtype="Int64"),
        }
    )
    cohort = loaded(FRAME.iloc[:, :2].set_axis([11, 12], axis=1), people)
    cells = cohort.clinical[["seen", "remark", "nodes"]].to_numpy().tolist()
    assert cells == [["2020-01-31", "two lines here", ""], ["", "", "3"]]


def test_normal_tissue_is_left_out_as_from_a_file():
    people = pd.DataFrame({"sample_type": ["Tumor", "Normal", "Tumor", "Tumor"]}, SAMPLES)
    assert loaded(FRAME, PEOPLE, people).samples == ("A1", "C3", "D4")


@pytest.mark.parametrize(
    ("frames", "message"),
    [
        ([FRAME.assign(B2=[1, np.inf, 2])], 'mine, row "EGFR", column "B2": "inf" is infinite'),
        ([FRAME.assign(B2=[1, "high", 2])], 'mine, row "EGFR", column "B2": "high" is not a'),
        ([FRAME.set_axis(["A1", "A1", "C3", "D4"], axis=1)], "More than one sample is called A1"),
        ([FRAME.set_index(["A1", "B2"])], "mine, index: It has a MultiIndex"),
        ([FRAME, PEOPLE.set_index("time", append=True)], "clinical frame of mine, index: It has"),
        ([FRAME[:0]], "It has no rows"),
        ([FRAME[[]]], "It holds no expression values"),
        ([FRAME["A1"]], "It is a Series"),
    ],
)
def test_a_bad_frame_is_refused_with_its_name_and_the_place(frames, message):
    assert message in str(refusal(*frames))
