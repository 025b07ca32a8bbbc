import pytest
from hypothesis import given
from hypothesis import strategies as st

from subtypist.errors import InputError
from subtypist.storage.formats import MODEL_FILE, STUDY_FILE, load_recipe
from tests.storage.saved_files import SAVED, rewritten

STUDIES = [SAVED / "format_1.subtypestudy", SAVED / "format_2.subtypestudy"]
MODEL = SAVED / "format_2.subtypemodel"


def refusal(kind, saved, change, folder):
    path = rewritten(saved, lambda index, _: change(index), folder)
    with pytest.raises(InputError) as caught:
        kind.load(path)
    assert caught.value.file == str(path)
    return str(caught.value)


@pytest.mark.parametrize("version", [0, -1, 1.5, "2", True, None])
def test_an_impossible_version_is_damage(version, tmp_path):
    message = refusal(MODEL_FILE, MODEL, lambda index: index.update(version=version), tmp_path)
    assert "does not say which format" in message


def test_a_missing_version_is_damage(tmp_path):
    message = refusal(MODEL_FILE, MODEL, lambda index: index.pop("version"), tmp_path)
    assert "does not say which format" in message


@pytest.mark.parametrize(("saved", "version"), [(STUDIES[0], 2), (STUDIES[1], 1)])
def test_the_other_formats_version_is_damage(saved, version, tmp_path):
    assert "damaged" in refusal(
        STUDY_FILE, saved, lambda index: index.update(version=version), tmp_path
    )


def test_a_model_is_not_taken_for_a_study():
    with pytest.raises(InputError, match="it holds a Subtypist model"):
        STUDY_FILE.load(MODEL)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"kind": "unheard of"}, "'unheard of' is not known"),
        ({"values": {}}, "damaged"),
        ({"severity": "grave"}, "damaged"),
    ],
)
def test_a_notice_that_could_not_be_shown_is_refused_on_opening(change, message, tmp_path):
    def changed(index):
        index["content"]["provenance"]["finding"].update(change)

    assert message in refusal(MODEL_FILE, MODEL, changed, tmp_path)


def test_an_impossible_setting_names_the_file(tmp_path):
    def changed(index):
        index["content"]["settings"]["discover"]["k"] = 99

    assert "Number of subtypes cannot be 99" in refusal(STUDY_FILE, STUDIES[1], changed, tmp_path)


def objects_in(data):
    if isinstance(data, dict):
        yield data
        data = list(data.values())
    if isinstance(data, list):
        for each in data:
            yield from objects_in(each)


@given(st.sampled_from(STUDIES), st.data(), st.sampled_from([None, "text", 10**400, [], {}]))
def test_any_wrong_value_gives_a_study_or_one_error(tmp_path_factory, saved, data, wrong):
    def changed(index, _):
        objects = [each for each in objects_in(index) if each]
        record = objects[data.draw(st.integers(0, len(objects) - 1))]
        record[data.draw(st.sampled_from(sorted(record)))] = wrong

    path = rewritten(saved, changed, tmp_path_factory.mktemp("damaged"))
    try:
        STUDY_FILE.load(path)
    except InputError as error:
        assert error.file == str(path)


@pytest.mark.parametrize(
    "text", ["", "[]", '{"analysis": {"discover": {"k": "three"}}}', '{"analysis": {"kay": 3}}']
)
def test_a_wrong_settings_file_is_named(text, tmp_path):
    (tmp_path / "settings.json").write_text(text)
    with pytest.raises(InputError, match=r"settings\.json: It is not a settings file"):
        load_recipe(tmp_path / "settings.json")
