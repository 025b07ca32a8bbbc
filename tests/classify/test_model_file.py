import io
import json
from zipfile import ZipFile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.simulate import as_cohort
from subtypist import pipeline
from subtypist.errors import InputError
from subtypist.settings import Source
from subtypist.storage.formats import MODEL_FILE
from tests.helpers import planted_cohort, quick
from tests.storage.saved_files import SAVED, rewritten

COHORT = planted_cohort(genes=40)


@pytest.fixture(scope="module")
def model():
    return pipeline.train_model(pipeline.begin(COHORT, quick(labels="label")).subtyping)


@pytest.fixture(scope="module")
def saved(model, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "model.subtypemodel"
    MODEL_FILE.save(model, path)
    return path


def test_a_saved_model_makes_the_same_calls(model, saved):
    before, after = (
        pipeline.classify_cohort(each, COHORT).calls for each in (model, MODEL_FILE.load(saved))
    )
    np.testing.assert_array_equal(before.probabilities, after.probabilities)
    assert after.model.identity == model.identity


def test_a_model_of_format_1_still_makes_its_calls():
    model = MODEL_FILE.load(SAVED / "format_1.subtypemodel")
    expected = json.loads((SAVED / "format_1_calls.json").read_text())
    patients = as_cohort(np.array(expected["values"]))
    calls = pipeline.classify_cohort(model, patients).calls
    assert model.subtypes.names_of(calls.labels) == expected["subtypes"]
    np.testing.assert_allclose(calls.confidence, expected["confidence"], atol=1e-4)


def test_the_file_holds_no_patient_identifier_and_no_row_a_patient(saved):
    with ZipFile(saved) as archive:
        index = archive.read("index.json").decode()
        arrays = [
            np.load(archive.open(name)) for name in archive.namelist() if name.endswith(".npy")
        ]
    assert not [sample for sample in COHORT.samples if f'"{sample}"' in index]
    assert all(len(COHORT.samples) not in array.shape for array in arrays)


def test_a_newer_format_asks_for_an_update(saved):
    with pytest.raises(InputError, match="newer Subtypist"):
        MODEL_FILE.load(rewritten(saved, lambda index, _: index.update(version=99)))


def test_parts_that_do_not_fit_are_refused(saved):
    with pytest.raises(InputError, match="do not fit together"):
        MODEL_FILE.load(rewritten(saved, lambda index, _: index["content"]["genes"].pop()))


def test_an_array_of_python_objects_is_refused_unread(saved):
    objects = io.BytesIO()
    np.save(objects, np.array([{"a": 1}]), allow_pickle=True)
    path = rewritten(saved, lambda _, entries: entries.update({"arrays/0.npy": objects.getvalue()}))
    with pytest.raises(InputError, match="Object arrays cannot be loaded"):
        MODEL_FILE.load(path)


@given(st.floats(0, 1, exclude_max=True), st.booleans())
def test_a_damaged_file_is_refused_or_is_still_the_same_model(model, saved, where, truncate):
    data = bytearray(saved.read_bytes())
    at = int(where * len(data))
    data[at] ^= 0xFF
    path = saved.with_name("damaged.subtypemodel")
    path.write_bytes(data[:at] if truncate else data)
    try:
        opened = MODEL_FILE.load(path)
    except InputError as error:
        assert "damaged.subtypemodel" in str(error)
    else:
        assert opened.identity == model.identity
        np.testing.assert_array_equal(opened.elm.input_weights, model.elm.input_weights)


def test_a_cohort_of_one_file_a_patient_is_not_named_after_any_of_them(tmp_path):
    paths = [tmp_path / f"Patient{number}.htseq.counts" for number in range(2)]
    for number, path in enumerate(paths):
        path.write_text("".join(f"ENSG{gene:011d}\t{gene + number}\n" for gene in range(50)))
    assert pipeline.load(Source(tuple(paths))).name == f"2 files in {tmp_path.name}"
