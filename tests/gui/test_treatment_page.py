from subtypist_gui.pages.survival import SurvivalPage
from tests.helpers import write_files
from tests.trial import trial_cohort


def test_choosing_a_treatment_and_a_response_opens_their_answers(app, tmp_path):
    app.drop(*write_files(trial_cohort(), tmp_path))
    app.window.workspace.set_settings(app.study.settings.changed({"labels": "label"}))
    app.run()
    page = app.window.go_to(SurvivalPage)
    app.wait()
    controls = page.form.controls
    assert list(page.covariates.rows) == ["arm", "age"] and not controls["control"].isVisible()

    app.pick(controls["treatment"], "arm")
    app.wait()
    assert "arm (drug against placebo) and survival differs" in page.headline.text()
    assert "confounded" in page.warnings.text()
    assert page.figures.tabs.title == page.tables.tabs.title == "Benefit"
    assert controls["control"].currentText() == "automatic: placebo"

    app.pick(controls["control"], "drug")
    app.pick(controls["response"], "response")
    app.wait()
    page.figures.choose("response_benefit")
    assert "(placebo against drug) and response" in page.headline.text()
    page.figures.choose("survival")
    assert "log-rank" in page.headline.text()

    app.pick(controls["treatment"], "—")
    app.wait()
    assert not app.study.survival.control and "Benefit" not in page.figures.tabs.titles
