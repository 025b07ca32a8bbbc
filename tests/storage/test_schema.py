from dataclasses import dataclass, fields
from inspect import isclass
from typing import get_type_hints

import pytest

from subtypist.export import tables
from subtypist.storage.archive import Format
from subtypist.storage.codecs import NUMBER, TEXT, Fixed, From, Many, Record
from subtypist.storage.formats import MODEL_FILE, STUDY_FILE
from subtypist.storage.schema.settings import RECIPE
from tests.storage.saved_files import SAVED, as_lists, assert_shows, expected, index_of


def records_in(codec):
    if isinstance(codec, Record):
        parts = [each.codec for each in codec.fields.values()]
        return {codec}.union(*map(records_in, parts))
    if isinstance(codec, Fixed):
        return set().union(*map(records_in, codec.items))
    return records_in(codec.item) if hasattr(codec, "item") else set()


def class_of(record):
    return record.build if isclass(record.build) else get_type_hints(record.build)["return"]


RECORDS = records_in(Fixed(STUDY_FILE.schema, MODEL_FILE.schema, RECIPE))


@pytest.mark.parametrize("name", sorted(class_of(each).__name__ for each in RECORDS))
def test_the_schema_stores_every_field(name):
    for record in (each for each in RECORDS if class_of(each).__name__ == name):
        stored = sorted(each.attribute for each in record.fields.values())
        assert stored == sorted(each.name for each in fields(class_of(record)))


def names_in(data, at=""):
    """The path of every field in some JSON."""
    if isinstance(data, list):
        return set().union(*(names_in(each, at) for each in data))
    if isinstance(data, dict):
        return {at}.union(*(names_in(each, f"{at}/{name}") for name, each in data.items()))
    return {at}


@pytest.mark.parametrize(
    ("kind", "name"), [(STUDY_FILE, "format_3.subtypestudy"), (MODEL_FILE, "format_2.subtypemodel")]
)
def test_the_names_in_a_saved_file_are_still_read_and_written(kind, name, tmp_path):
    kind.save(kind.load(SAVED / name), tmp_path / name)
    assert names_in(index_of(SAVED / name)) <= names_in(index_of(tmp_path / name))


@pytest.mark.parametrize("name", ["format_2", "format_3"])
def test_a_saved_study_shows_the_tables_that_it_did(name):
    study, wanted = STUDY_FILE.load(SAVED / f"{name}.subtypestudy"), expected(name)
    found = {run.name: {"tables": as_lists(tables.everything(run.analysis))} for run in study.runs}
    assert_shows({"current": study.run.name, "runs": found}, wanted)


def test_a_saved_model_is_the_one_in_its_study():
    study = STUDY_FILE.load(SAVED / "format_2.subtypestudy")
    assert (
        MODEL_FILE.load(SAVED / "format_2.subtypemodel").identity == study.analysis.model.identity
    )


@dataclass
class Before:
    name: str
    size: float


@dataclass
class After:
    __module__ = "somewhere.else"

    weight: float
    name: str
    unit: str = "kg"


def format_of(record):
    return Format("sample", Many(record), (), largest=10**6)


BEFORE = format_of(Record(Before, name=TEXT, size=NUMBER))


def test_renaming_and_moving_a_class_and_its_fields_changes_no_byte(tmp_path):
    BEFORE.save([Before("a", 1.5)], tmp_path / "before")
    after = format_of(Record(After, name=TEXT, size=From("weight", NUMBER)))
    after.save([After(1.5, "a")], tmp_path / "after")
    assert (tmp_path / "before").read_bytes() == (tmp_path / "after").read_bytes()


def test_a_field_added_with_a_default_leaves_older_files_readable(tmp_path):
    BEFORE.save([Before("a", 1.5)], tmp_path / "before")
    after = format_of(Record(After, name=TEXT, size=From("weight", NUMBER), unit=TEXT))
    assert after.load(tmp_path / "before") == (After(1.5, "a", "kg"),)
