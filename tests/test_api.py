import inspect
import json
import re
import tempfile
from dataclasses import fields, is_dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from subtypist import api
from subtypist.cli import main
from subtypist.errors import InputError
from subtypist.settings import (
    BiologySettings,
    DiscoverSettings,
    PrepareSettings,
    ReadSettings,
    SurvivalSettings,
)
from subtypist.settings.explain import Covariate
from subtypist.storage.formats import save_recipe
from subtypist.study import Recipe
from tests.helpers import part_of, planted_cohort, write_files
from tests.storage.whole_study import whole_study

PAGE = (Path(__file__).parents[1] / "docs" / "api.md").read_text("utf-8")
QUICK = {"method": "kmeans", "runs": 10, "max_k": 3, "gene_sets": "none"}
# The example in the manual of release 0.1.0.
FIRST_EXAMPLE = """
import pandas as pd
from subtypist import api

expression = pd.read_csv("expression.tsv", sep="\\t", index_col=0)  # genes in rows
clinical = pd.read_csv("clinical.tsv", sep="\\t", index_col="sample")

cohort = api.cohort(expression, clinical)
analysis = api.discover(cohort, method="ensemble", k=3, seed=1)
print(api.tables(analysis)["Subtypes"], analysis.subtyping.verdict, analysis.warnings)

api.save_model(analysis.model, "model.subtypemodel")
calls = api.classify(api.load_model("model.subtypemodel"), cohort)
"""


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """The expression and clinical files of a discovery cohort, and of a validation cohort."""
    whole, folder = planted_cohort(n=100, genes=60), tmp_path_factory.mktemp("files")
    whole.clinical["age"] = [str(40 + number * 7 % 41) for number in range(100)]
    parts = {"first": slice(0, 60), "second": slice(60, None)}
    return [write_files(part_of(whole, part), folder, stem) for stem, part in parts.items()]


@pytest.fixture(scope="module")
def frames(files):
    return [pd.read_csv(each, sep="\t", index_col=0) for each in files[0]]


@pytest.fixture(scope="module")
def cohort(frames):
    return api.cohort(*frames)


@pytest.fixture(scope="module")
def analysis(cohort):
    return api.discover(cohort, k=3, **QUICK)


def test_the_first_releases_example_runs_unchanged(frames, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    frames[0].to_csv("expression.tsv", sep="\t")
    frames[1].to_csv("clinical.tsv", sep="\t")
    made = {}
    exec(FIRST_EXAMPLE, made)
    assert list(made["calls"]["nearest"]) == list(
        api.tables(made["analysis"])["Subtypes"]["subtype"]
    )


def test_the_reference_pages_examples_run_and_it_lists_all_that_they_make(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    made = {}
    for example in re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL):
        exec(example, made)
    assert (tmp_path / "report.html").exists()
    keys = [*api.tables(made["validated"]), *made["figures"], *api.__all__]
    listed = set(re.findall(r"`([\w ]+)[`(]", PAGE))
    assert {key.removeprefix("validation1_") for key in keys} <= listed


@pytest.mark.parametrize(
    ("function", "groups", "own"),
    [
        (api.cohort, [ReadSettings], "expression clinical name annotation model settings"),
        (api.explain, [SurvivalSettings, BiologySettings], "analysis gmt names colours"),
        (
            api.discover,
            [PrepareSettings, DiscoverSettings, SurvivalSettings, BiologySettings],
            "cohort validation as_published preset genes compare panel settings gmt names colours",
        ),
    ],
)
def test_the_keywords_are_the_declared_settings_and_are_documented(function, groups, own):
    parameters = inspect.signature(function).parameters
    declared = {name for group in groups for name in group.options()}
    assert parameters.keys() == declared | set(own.split())
    assert all(parameters[name].default is None for name in declared)
    assert all(f"\n{name}=" in function.__doc__ for name in declared)
    assert parameters.keys() <= set(re.findall(r"[`(](\w+)[`,]", PAGE))


def test_explaining_and_validating_give_the_command_lines_files(files, tmp_path):
    (expression, clinical), other = files
    command = ["discover", expression, "--clinical", clinical, "--validation", *other]
    command += ["--method", "csiscn", "--runs", "6", "--k", "3", "--max-k", "3", "--no-report"]
    command += ["--names", "a", "b", "c", "--reference", "b", "--covariates", "age@60"]
    assert main([*map(str, command), "--out", str(tmp_path / "command")]) == 0

    chosen = QUICK | {"method": "csiscn", "runs": 6, "k": 3}
    analysis = api.discover(api.cohort(expression, clinical), **chosen)
    analysis = api.explain(analysis, names=["a", "b", "c"], reference="b", covariates="age@60")
    analysis = api.validate(analysis, api.cohort(*other))
    api.export(analysis, tmp_path / "script", report=False)
    written = [each.name for each in (tmp_path / "command").glob("*.tsv")]
    assert {"cox.tsv", "validation1_subtypes.tsv"} <= set(written)
    for name in written:
        assert (tmp_path / "script" / name).read_text() == (tmp_path / "command" / name).read_text()
    summary = json.loads((tmp_path / "command" / "summary.json").read_text("utf-8"))
    assert json.loads(json.dumps(api.summary(analysis))) == summary


@pytest.mark.parametrize("transposed", [False, True])
def test_frames_give_what_files_give_and_touch_no_disk(files, frames, transposed, monkeypatch):
    wanted = api.cohort(*files[0])
    monkeypatch.setattr(tempfile, "tempdir", str(files[0][0] / "cannot exist"))
    found = api.cohort(frames[0].T if transposed else frames[0], frames[1], "mine")
    assert (found.name, found.samples) == ("mine", wanted.samples)
    np.testing.assert_array_equal(found.expression.values, wanted.expression.values)
    np.testing.assert_array_equal(found.survival.time, wanted.survival.time)


@pytest.mark.parametrize(
    ("group", "name", "given", "wanted"),
    [
        (DiscoverSettings, "sigmas", [0.3, 0.4], (0.3, 0.4)),
        (DiscoverSettings, "sigmas", np.array([0.25, 1]), (0.25, 1.0)),
        (DiscoverSettings, "sigmas", "0.3, 0.4", (0.3, 0.4)),
        (DiscoverSettings, "sigmas", np.float64(0.3), (0.3,)),
        (DiscoverSettings, "k", np.int32(3), 3),
        (DiscoverSettings, "k", 3.0, 3),
        (DiscoverSettings, "k", np.array(3), 3),
        (DiscoverSettings, "sample_fraction", 1, 1.0),
        (DiscoverSettings, "method", np.str_("nmf"), "nmf"),
        (PrepareSettings, "quantile", np.True_, True),
        (ReadSettings, "event_value", [1.0, "dead"], "1, dead"),
        (ReadSettings, "event_value", 0, "0"),
        (SurvivalSettings, "covariates", "age@65", (Covariate("age", "65"),)),
        (SurvivalSettings, "covariates", pd.Index(["age"]), (Covariate("age"),)),
        (SurvivalSettings, "covariates", "", ()),
        (BiologySettings, "tracks", {"sex", "age"}, ("age", "sex")),
    ],
)
def test_a_setting_is_taken_as_scripts_write_it(group, name, given, wanted):
    found = getattr(group().changed({name: given}), name)
    assert (found, type(found)) == (wanted, type(wanted))


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("k", "3"),
        ("k", 2.5),
        ("k", True),
        ("k", np.inf),
        ("k", pd.NA),
        ("quantile", "no"),
        ("compare", "no"),
        ("method", ["kmeans", "nmf"]),
        ("labels", pd.Series(["a", "b"] * 30)),
        ("sigmas", ["wide"]),
        ("sigmas", []),
        ("covariates", [None]),
        ("covariates", {"age": 65}),
        ("covariates", pd.DataFrame({"age": [1, 2]})),
        ("gene_sets", ["G1", "G2"]),
        ("gene_sets", "kegg"),
        ("gene_sets", {"set": None}),
        ("signatures", {"score": [["G1"]]}),
        ("genes", [None]),
        ("genes", []),
        ("gmt", 3),
        ("names", {"S1": "a", "S2": "b", "S3": "c"}),
        ("names", "abc"),
        ("reference", ["S1"]),
        ("validation", "second.tsv"),
        ("settings", {"k": 3}),
        ("covariate", "age"),
        ("endpoint", "DFS"),
    ],
)
def test_a_wrong_keyword_or_value_is_named_in_a_short_error(cohort, name, given):
    with pytest.raises(InputError) as caught:
        api.discover(cohort, **QUICK | {"k": 3, name: given})
    assert caught.value.setting == name
    assert len(str(caught.value)) < 200


def test_an_argument_of_the_wrong_kind_is_named(frames, cohort, analysis):
    expression, clinical = frames
    for name, function, arguments in [
        ("expression", api.cohort, [expression.to_numpy()]),
        ("expression", api.cohort, [None]),
        ("clinical", api.cohort, [expression, clinical["age"]]),
        ("name", api.cohort, [expression, clinical, 3]),
        ("cohort", api.discover, [expression]),
        ("cohort", api.classify, [analysis.model, expression]),
        ("model", api.classify, [analysis, cohort]),
        ("analysis", api.tables, [cohort]),
        ("analysis", api.explain, [analysis.model]),
        ("validation", api.validate, [analysis, expression]),
        ("path", api.save_study, [analysis, None]),
        ("key", api.save_figure, [analysis, ["survival"], "survival.png"]),
    ]:
        with pytest.raises(InputError) as caught:
            function(*arguments)
        assert caught.value.setting == name


def test_as_published_without_a_method_is_csiscn(cohort):
    analysis = api.discover(cohort, [], as_published=True, max_k=2, gene_sets="none")
    chosen = analysis.subtyping.settings.discover
    assert (chosen.method, chosen.sigmas) == ("csiscn", (20, 30, 40, 50))


def test_gene_sets_are_the_same_from_a_dictionary_or_a_file(analysis, cohort, tmp_path):
    genes = cohort.expression.genes
    sets = {"first": np.array(genes[:20]), "last": ", ".join(genes[-20:])}
    lines = ["\t".join(("first", "", *genes[:20])), "\t".join(("last", "", *genes[-20:]))]
    (tmp_path / "sets.gmt").write_text("\n".join(lines))
    ways = [
        {"gene_sets": sets},
        {"gene_sets": tmp_path / "sets.gmt"},
        {"gmt": f"{tmp_path}/sets.gmt"},
    ]
    first, *others = (
        api.tables(api.explain(analysis, set_shuffles=100, **way))["Gene sets"] for way in ways
    )
    assert set(first["gene_set"]) == {"first", "last"}
    assert all(first.equals(other) for other in others)


def test_a_chosen_subtype_stays_chosen_when_names_are_swapped(analysis):
    chosen = api.explain(analysis, names=["S2", "S3", "S1"], against_rest="S1")
    later = api.explain(api.explain(chosen, covariates="age"), names=["S3", "S1", "S2"])
    assert chosen.results.prognosis.singled_out == later.results.prognosis.singled_out == 2


def test_a_settings_file_keeps_its_subtype_when_names_are_swapped(cohort, tmp_path):
    path = tmp_path / "settings.json"
    save_recipe(Recipe(survival=SurvivalSettings(reference="S1")), path)
    swapped = QUICK | {"k": 3, "settings": path, "names": ["S2", "S1", "S3"]}
    assert api.discover(cohort, **swapped).study.survival.reference == "S1"
    assert api.discover(cohort, **swapped, reference="S1").study.survival.reference == "S2"


def test_a_saved_study_gives_the_same_tables(analysis, tmp_path):
    api.save_study(analysis, tmp_path / "study.subtypestudy")
    found = api.tables(api.load_study(tmp_path / "study.subtypestudy"))
    assert all(table.equals(found[title]) for title, table in api.tables(analysis).items())


def test_saving_needs_a_files_name(analysis):
    with pytest.raises(InputError, match="This is a folder"):
        api.save_model(analysis.model, ".")


def records_within(value):
    if is_dataclass(value):
        yield value
        value = [getattr(value, each.name) for each in fields(value)]
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        for each in value:
            yield from records_within(each)


def test_every_record_in_a_result_has_a_short_repr():
    records = records_within(api.Analysis(whole_study()))
    assert {type(each) for each in records if len(repr(each)) >= 300} == set()
