import json

import pytest

from subtypist.readers import inspect_file, kind_of, preview
from subtypist.settings import ReadSettings
from tests.readers.small_files import EXPRESSION, text_of


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (EXPRESSION, "expression"),
        ("sample,TP53,MYC\nA1,1.5,2\n", "expression"),
        (",aa,bb\nxx,1.5,2\nyy,3,4\n", "expression"),
        ("sample,time,event\nA1,5,1\n", "clinical"),
        ("sample,TP53,KRAS,BRAF,MYC,time,event\nA1,0,1,0,0,5,1\n", "clinical"),
        ("ID,Gene Symbol,aa,bb\n7892501,TP53,1,2\n", "expression"),
        ("patient,er,her2\nA1,0,1\n", "clinical"),
        ("ID,Diagnose\nA1,Kolon\n", "clinical"),
        ("gene\tsymbol\n1_at\tTP53\n", "annotation"),
        ("1_at,TP53\n2_at,MYC\n", "annotation"),
        ("TP53\nMYC\n", "gene sets"),
        ("", "expression"),
    ],
)
def test_files_are_sorted_by_content(files, content, kind):
    assert kind_of(files.write("dropped.txt", content)) == kind


def test_inspection_counts_samples_before_any_are_excluded(files):
    found = inspect_file(files.write("a.tsv", EXPRESSION.replace("B2", "normal 2")))
    expected = {"kind": "expression", "samples": 3, "features": 3, "orientation": "rows"}
    assert json.loads(json.dumps(found)).items() >= expected.items()
    assert found["excluded"] == {"normal tissue, going by the ID": ["normal 2"]}


def test_inspection_shows_the_event_value_with_counts_and_any_question(files):
    text = "id,time,status,dfs_months,dfs\nA1,5,Dead,1,x\nB2,6,Alive,2,y\nC3,7,Alive,3,x\n"
    found = json.loads(json.dumps(inspect_file(files.write("a.csv", text))))
    assert (found["event_value"], found["event_counts"]) == ("Dead", {"Dead": 1, "Alive": 2})
    assert found["endpoints"][1]["setting"] == "event_value"


def test_a_preview_is_the_corner_as_text_even_of_a_refused_file(files):
    rows = [["gene", *["A1"] * 30], *[["007", *["oops"] * 30]] * 30]
    shown = preview(files.write("a.tsv", text_of(rows)), ReadSettings())
    assert shown.shape == (12, 12)
    assert shown.iloc[0, :2].tolist() == ["007", "oops"]


def test_inspection_counts_patients_once_and_shows_likely_columns(files):
    text = "patient,Monate,tot\nA1,5,0\nA1,9,1\nB2,6,0\n"
    found = inspect_file(files.write("a.csv", text))
    assert (found["samples"], found["likely_columns"]) == (
        2,
        {"time": ["Monate"], "event": ["tot"]},
    )
