"""Every notice that the source can make has a template that fits it."""

import ast
import inspect
from pathlib import Path
from string import Formatter

import pytest

from subtypist.core.notices import alarm, caution, note
from subtypist.narrative import about_files, about_patients, about_results
from subtypist.narrative.wording import TEMPLATES, sentence, sentences

ROOT = Path(__file__).parents[2]
DEFINITIONS = ROOT / "engine" / "subtypist" / "core" / "notices.py"


def keyword_names(keywords, module):
    """With the keys behind a `**name`, from the dictionary that the module gives that name."""
    names = {each.arg for each in keywords if each.arg}
    unpacked = {each.value.id for each in keywords if each.arg is None}
    for node in ast.walk(module) if unpacked else ():
        match node:
            case ast.AnnAssign(ast.Name(name), _, ast.Dict(keys)) if name in unpacked:
                names |= {key.value for key in keys}
    return names


def kind_and_fields(node, module):
    """If this piece of source makes a notice. A kind that is not written out comes as None."""
    match node:
        case ast.Call(ast.Name("note" | "caution" | "alarm"), [kind], keywords):
            return getattr(kind, "value", None), keyword_names(keywords, module)
        case ast.Call(ast.Name("Notice"), [ast.Constant(kind), _, ast.Dict(keys)]):
            return kind, {key.value for key in keys}
        # A migration writes notices in their saved form.
        case ast.Dict([ast.Constant("kind"), _, _], [ast.Constant(kind), _, ast.Dict(keys)]):
            return kind, {key.value for key in keys}
    return None


@pytest.fixture(scope="module")
def made():
    """The place, kind and fields of each notice in the source."""
    paths = {*ROOT.glob("engine/**/*.py"), *ROOT.glob("gui/**/*.py")} - {DEFINITIONS}
    modules = {path: ast.parse(path.read_text("utf-8")) for path in sorted(paths)}
    return [
        (f"{path.name}:{node.lineno}", *found)
        for path, module in modules.items()
        for node in ast.walk(module)
        if (found := kind_and_fields(node, module))
    ]


def fields_of(template):
    if callable(template):
        return set(inspect.signature(template).parameters)
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def test_every_kind_in_the_source_has_a_template(made):
    assert [(place, kind) for place, kind, _ in made if kind not in TEMPLATES] == []


def test_every_template_is_used(made):
    assert set(TEMPLATES) - {kind for _, kind, _ in made} == set()


def optional_fields_of(template):
    parameters = inspect.signature(template).parameters.values() if callable(template) else ()
    return {each.name for each in parameters if each.default is not each.empty}


def test_every_notice_has_exactly_the_values_of_its_template(made):
    differences = {
        place: (fields ^ fields_of(TEMPLATES[kind])) - optional_fields_of(TEMPLATES[kind])
        for place, kind, fields in made
    }
    assert {place: names for place, names in differences.items() if names} == {}


def test_no_kind_has_two_templates():
    parts = (about_files, about_patients, about_results)
    assert sum(len(part.TEMPLATES) for part in parts) == len(TEMPLATES)


def test_the_most_severe_come_first_and_none_twice():
    makers = (note, caution, alarm, note, alarm, caution)
    notices = [make("refused", reason=text) for make, text in zip(makers, "abcdeb", strict=True)]
    assert sentences(notices) == ["c", "e", "b", "a", "d"]


@pytest.mark.parametrize(
    ("samples", "words"),
    [("A", "1 sample: A."), ("ABCDEFG", "7 samples: A, B, C, D, E and 2 more.")],
)
def test_a_list_is_counted_and_shortened(samples, words):
    assert sentence(note("no clinical row", samples=list(samples))).endswith(words)


def test_braces_in_a_name_stay_as_they_are():
    assert "{samples} {0" in sentence(caution("outliers", samples=["{samples} {0"]))
