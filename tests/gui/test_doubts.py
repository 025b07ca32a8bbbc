"""How the window asks about a file, and how it shows groups that may not be subtypes."""

import numpy as np
import pytest

from benchmarks import simulate
from subtypist.narrative.wording import sentence
from subtypist_gui.pages.biology import BiologyPage
from subtypist_gui.pages.classify import ClassifyPage
from subtypist_gui.pages.data import DataPage
from subtypist_gui.pages.survival import SurvivalPage
from subtypist_gui.pages.validate import ValidatePage
from tests.helpers import part_of, quick, write_files

SECOND = np.arange(60) % 2


@pytest.fixture
def ct_files(tmp_path):
    """Two tables of Ct values. Every second patient has more of the first ten genes."""
    rng = np.random.default_rng(0)
    cycles = rng.uniform(23, 32, 50) + rng.normal(0, 0.5, (60, 50))
    cycles[:, :10] -= 5 * SECOND[:, None]
    whole = simulate.as_cohort(cycles.round(2))
    parts = {"old": slice(40), "new": slice(40, None)}
    return [write_files(part_of(whole, part), tmp_path, name)[0] for name, part in parts.items()]


def answer_ct(app):
    form = app.page.files.form
    assert "Ct values" in app.page.problem.text()
    assert [name for name, label in form._labels.items() if label.property("flagged")] == ["scale"]
    app.pick(form.controls["scale"], "qPCR Ct values")
    app.wait()
    assert not app.page.problem.isVisible()
    assert not form._labels["scale"].property("flagged")


def test_ct_values_are_asked_about_on_each_page_that_takes_them(app, ct_files, tmp_path):
    app.drop(ct_files[0])
    assert isinstance(app.page, DataPage) and not app.window.run_button.isEnabled()
    assert "need an answer" in app.page.headline.text()
    answer_ct(app)
    app.window.workspace.set_settings(quick(k=2))
    app.run()
    subtyping = app.study.analysis.subtyping
    first_gene = subtyping.prepared.values[:, 0]
    assert first_gene[1::2].mean() - first_gene[::2].mean() == pytest.approx(5, abs=0.5)
    expected = list(subtyping.labels[:20])

    app.will_choose(tmp_path / "model.subtypemodel")
    app.click(app.window.go_to(ValidatePage).save)
    app.drop(ct_files[1])
    answer_ct(app)
    assert list(app.study.analysis.validations[0].classification.calls.nearest) == expected

    app.drop(tmp_path / "model.subtypemodel", ct_files[1])
    assert isinstance(app.page, ClassifyPage)
    answer_ct(app)
    assert list(app.page.result.calls.nearest) == expected


def test_groups_that_follow_a_batch_are_warned_of_beside_their_survival_and_biology(app, tmp_path):
    rng = np.random.default_rng(0)
    values = simulate.cloud(rng, 60, 300) + SECOND[:, None] * rng.normal(0, 2, 300)
    cohort = simulate.as_cohort(values, simulate.survival(rng, 60, SECOND), batch=SECOND)
    app.drop(*write_files(cohort, tmp_path))
    app.window.workspace.set_settings(quick())
    app.run()
    finding = app.study.analysis.subtyping.finding
    assert (finding.kind, finding.values["column"]) == ("technical", "batch")
    assert app.page.headline.text() == sentence(finding)
    assert "recommended" not in app.page.detail.text()
    for kind in (SurvivalPage, BiologyPage):
        page = app.window.go_to(kind)
        app.wait()
        assert page.warnings.text().startswith(sentence(finding))
        assert sentence(finding) not in page.detail.text()
