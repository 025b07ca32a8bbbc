import hashlib
import re
import subprocess
import sys
import zipfile
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from pypdf import PdfReader

from benchmarks import simulate
from subtypist import cli, pipeline
from subtypist.core.subtypes import PALETTE
from subtypist.errors import InputError
from subtypist.export import tables
from subtypist.export.report.sections import compose
from subtypist.figures import catalogue
from subtypist.figures.marks import Line
from subtypist.narrative import methods
from subtypist.settings import BiologySettings, DiscoverSettings, Settings, SurvivalSettings
from subtypist.study.example import example_cohorts

AWKWARD = ["=1+1", "<script>alert(1)</script>", r"$\oops$"]


@pytest.fixture(scope="module")
def arguments(tmp_path_factory):
    """The example, with awkward names for three samples, one of which lacks its time."""
    folder, cohort = tmp_path_factory.mktemp("input"), example_cohorts()[0]
    samples = [*AWKWARD, *cohort.samples[3:80]]
    values = pd.DataFrame(cohort.expression.values[:80].T, cohort.expression.genes, samples)
    values.rename_axis("gene").to_csv(folder / "expression.tsv", sep="\t")
    clinical = cohort.clinical.assign(time=cohort.survival.time, event=cohort.survival.event * 1)
    clinical = clinical[:80].set_axis(samples).rename_axis("sample")
    clinical.loc[AWKWARD[1], "time"] = np.nan
    clinical.to_csv(folder / "clinical.tsv", sep="\t")
    files = [folder / "expression.tsv", "--clinical", folder / "clinical.tsv"]
    return ["discover", *map(str, files), "--labels", "label"]


@pytest.fixture(scope="module")
def exported(arguments, tmp_path_factory):
    folder = tmp_path_factory.mktemp("results")
    choices = ["--covariates", "age@65", "sex=male", "--signatures", "p53=CDKN1A,MDM2"]
    more = ["--names", *AWKWARD, "--export-all", "--out", str(folder)]
    assert cli.main([*arguments, *choices, *more]) == 0
    return folder


def explained(cohort, others=(), **discover):
    analysis = pipeline.analyse(cohort, Settings(discover=DiscoverSettings(**discover)), others)
    return pipeline.explain(analysis, SurvivalSettings(), BiologySettings())


def test_the_html_loads_nothing_and_keeps_names_as_text(exported):
    tags, links, texts = set(), [], []

    class Reader(HTMLParser):
        handle_data = texts.append

        def handle_starttag(self, tag, attributes):
            tags.add(tag)
            links.extend(value for name, value in attributes if name in ("src", "href"))

    html = (exported / "report.html").read_text(encoding="utf-8")
    Reader().feed(html)
    assert links and all(link.startswith(("#", "data:image/png")) for link in links)
    assert not tags & {"script", "link", "iframe", "object"}
    assert not re.search(r"url\(|@import", html)
    assert all(name in texts for name in AWKWARD)


def test_the_report_runs_in_the_order_that_reviewers_expect(exported, arguments):
    html = (exported / "report.html").read_text(encoding="utf-8")
    assert re.findall(r"<h2[^>]*>(\w+)", html) == [
        "Summary",
        "Patients",
        "Preprocessing",
        "Evidence",
        "Survival",
        "Cox",
        "Biology",
        "Validation",
        "Warnings",
        "Analyses",
        "Methods",
    ]

    assert hashlib.sha256(Path(arguments[1]).read_bytes()).hexdigest() in html
    assert "age cut at 65, sex against male" in html
    assert len(PdfReader(exported / "report.pdf").pages) > 5


def test_every_figure_comes_in_three_formats_with_its_source_data(exported):
    figures = exported / "figures"
    stems = {path.stem for path in figures.glob("*.csv")}
    assert {"survival", "forest", "volcano", "pathways", "marker_heatmap", "signatures"} <= stems
    assert all((figures / f"{s}.{end}").exists() for s in stems for end in ("pdf", "svg", "png"))
    for name, millimetres in (("survival", 180), ("patients", 180), ("signatures_85mm", 85)):
        with Image.open(figures / f"{name}.png") as image:
            assert image.width / 300 * 25.4 == pytest.approx(millimetres, abs=0.3)
    drawn = pd.read_csv(figures / "signatures.csv").query("mark == 'points'")
    scores = pd.read_csv(exported / "scores.tsv", sep="\t")
    assert drawn["y"].tolist() == pytest.approx(scores["p53 score"].tolist())


def test_names_stay_text_in_the_workbook_the_csv_and_the_figures(exported):
    with zipfile.ZipFile(exported / "tables.xlsx") as workbook:
        assert not any(b"<f>" in workbook.read(name) for name in workbook.namelist())
    sheets = pd.read_excel(exported / "tables.xlsx", ["Subtypes", "Cox"], engine="calamine")
    assert sheets["Subtypes"]["sample"].tolist()[:3] == AWKWARD
    assert "'=1+1" in set(pd.read_csv(exported / "figures" / "signatures.csv")["name"])
    svg = (exported / "figures" / "survival.svg").read_text(encoding="utf-8")
    assert "<script" not in svg and r">$\oops$<" in svg


def test_without_a_report_no_drawing_library_is_loaded(arguments, tmp_path):
    code = "import sys; from subtypist import cli; cli.main(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", code, *arguments, "--no-report", "--out", tmp_path]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert not {"matplotlib", "jinja2", "fpdf"} & set(loaded)
    assert (tmp_path / "cox.tsv").exists() and not (tmp_path / "gene_sets.tsv").exists()


@pytest.mark.parametrize(
    "wrong", ["--covariates weight", "--gene-shown NOPE", "--names a a b", "--outcome DFS"]
)
def test_a_wrong_choice_names_its_option_and_writes_nothing(arguments, wrong, tmp_path, capsys):
    assert cli.main([*arguments, *wrong.split(), "--out", str(tmp_path / "out")]) == 2
    assert f"(option {wrong.split()[0]})" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_own_gene_sets_that_miss_the_cohort_stop_the_run(arguments, tmp_path, capsys):
    path = tmp_path / "yeast.gmt"
    path.write_text("\t".join(["set", "-", *(f"YAL{number:03d}C" for number in range(20))]))
    assert cli.main([*arguments, "--gmt", str(path), "--out", str(tmp_path / "out")]) == 2
    assert "yeast.gmt: Gene sets were not tested" in capsys.readouterr().err


def test_a_report_of_noise_leads_with_that_and_owns_up_to_what_ran():
    rng = np.random.default_rng(0)
    cohort = simulate.as_cohort(simulate.cloud(rng, 60, 200), simulate.survival(rng, 60))
    analysis = explained(cohort, method="csiscn", seed=7, runs=4, max_k=3, permutations=99)
    sections = {each.title: each.blocks for each in compose(analysis, ["an earlier try"]).sections}
    assert sections["Summary"][0].text.startswith("No subtypes found")
    assert [each.text[:6] for each in sections["Analyses tried"]] == ["an ear", "CSISCN"]
    assert "Gene sets were not tested" in " ".join(each.text for each in sections["Warnings"])
    text = methods.paragraph(analysis)
    assert all(part in text for part in ("Shi and Xu", "4 runs", "99 shuffles", "random seed 7"))
    assert "Subramanian" not in text


def test_ten_subtypes_keep_their_names_colours_and_risk_rows_when_renamed():
    rng = np.random.default_rng(1)
    labels = np.repeat(np.arange(10), [12, 2, *range(13, 21)])
    values = simulate.cloud(rng, len(labels), 150) + rng.normal(0, 2, (10, 150))[labels]
    cohort = simulate.as_cohort(values, simulate.survival(rng, len(labels)), label=labels)
    before = explained(cohort, [cohort], labels="label")
    new = replace(before.subtyping.subtypes, names=tuple("ZAYBXCWDVE"), colours=PALETTE[:10][::-1])
    after = before.labelled_as(new)
    assert after.biology.markers is before.biology.markers

    figure = catalogue.of_prognosis(after.subtyping, after.prognosis)["survival"]()
    (curves,), (risk,) = figure.rows
    lines = [(mark.name, mark.colour) for mark in curves.marks if isinstance(mark, Line)]
    assert lines == figure.legend == list(zip(new.names, new.colours, strict=True))
    at_start = {dict(risk.y.ticks)[mark.y]: int(mark.text) for mark in risk.marks if mark.x == 0}
    assert at_start == dict(zip(new.names, np.bincount(labels), strict=True))

    # The class of two patients is too small for the classifier.
    assert after.model.subtypes.names == tuple("ZYBXCWDVE")
    assert after.validations[0].classification.calls.model.subtypes == after.model.subtypes
    named = [table["subtype"] for table in tables.everything(after).values() if "subtype" in table]
    assert set(pd.concat(named)) <= {*new.names, "unclassified"}
    assert len(compose(after).figures) > 5
    with pytest.raises(InputError, match="different names"):
        before.labelled_as(replace(new, names=("z", *new.names[:9])))
