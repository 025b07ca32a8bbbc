"""What sets the subtypes apart: genes, pathways, signatures and clinical characteristics."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from subtypist import pipeline
from subtypist.core.subtypes import Subtypes
from subtypist.export.biology_tables import of_biology
from subtypist.figures import catalogue
from subtypist.narrative import warnings
from subtypist.narrative.biology import biology_detail, biology_headline
from subtypist.pipeline import Biology
from subtypist.settings import BiologySettings
from subtypist_gui.widgets import basics
from subtypist_gui.widgets.biology_choices import ColumnTicks, SignatureEditor, SubtypeEditor
from subtypist_gui.widgets.explaining_page import ExplainingPage
from subtypist_gui.widgets.settings_form import SettingsForm
from subtypist_gui.workspace import Workspace

# With more subtypes than this, a panel for each is too small to read on a laptop.
MOST_PANELS = 6
# The figure that shows the effect of each setting.
FIGURE_OF = {
    "gene_shown": "gene",
    "gene_sets": "pathways",
    "set_shown": "running_scores",
    "known_labels": "known_labels",
    "signatures": "signatures",
    "tracks": "marker_heatmap",
}


class BiologyPage(ExplainingPage):
    title = "Biology"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._wanted_figure = ""
        self.subtypes = SubtypeEditor(workspace.rename_subtypes)
        self.form = SettingsForm(BiologySettings(), self._choose)
        load = basics.button("Load a GMT file…", self._ask_for_sets, "Test your own gene sets.")
        self.form.add_after("gene_sets", load)
        self.signatures = SignatureEditor(lambda chosen: self._change(signatures=chosen))
        option = BiologySettings.options()["tracks"]
        self.tracks = ColumnTicks(option.label, option.help, lambda new: self._change(tracks=new))
        parts = basics.column(self.subtypes, self.form, self.signatures, self.tracks)
        self._side = basics.holder(parts)
        self.add_side(self._side)

    def refresh(self) -> None:
        analysis = self.explained()
        run = self.workspace.study.run
        self._side.setVisible(run is not None)
        if run:
            self.subtypes.show_subtypes(run.analysis.subtyping.subtypes)
        self.signatures.show_signatures(self.workspace.study.biology.signatures)
        if analysis is None or analysis.biology is None:
            return
        subtyping, biology = analysis.subtyping, analysis.biology
        subtypes = subtyping.subtypes
        if biology.subtype_shown is None and len(subtypes) > MOST_PANELS:
            biology = replace(biology, subtype_shown=0)
        self._show_choices(biology, subtypes)
        self.present(
            biology_headline(biology, subtypes),
            biology_detail(biology, subtyping),
            notices=warnings.of_verdict(subtyping) + warnings.of_biology(biology),
            figures=catalogue.of_biology(subtyping, biology),
            tables=of_biology(biology, subtyping),
            subtypes=subtypes,
        )
        self.figures.choose(self._wanted_figure)
        self._wanted_figure = ""

    def take_files(self, paths: Sequence[Path]) -> bool:
        if len(paths) != 1 or ".gmt" not in (suffix.lower() for suffix in paths[0].suffixes):
            return False
        self._load_sets(paths[0])
        return True

    def _show_choices(self, biology: Biology, subtypes: Subtypes) -> None:
        variables = [each.variable for each in biology.clinical]
        self.tracks.show_columns(
            [each.name for each in variables], [each.name for each in biology.tracks]
        )
        detected = {
            "subtype_shown": "all" if len(subtypes) <= MOST_PANELS else subtypes.keys[0],
            "set_shown": "the top one",
        }
        self.form.show_settings(
            biology.settings,
            [each.name for each in variables if each.levels],
            detected | ({"known_labels": biology.known.variable.name} if biology.known else {}),
            choices={"set_shown": biology.enrichment.names if biology.enrichment else ()},
            subtypes=subtypes,
        )

    def _change(self, **changes: Any) -> None:
        self._choose(replace(self.workspace.study.biology, **changes))

    def _choose(self, settings: BiologySettings) -> None:
        old = self.workspace.study.biology
        if settings.gene_sets != old.gene_sets:
            settings = replace(settings, set_shown="")
        changed = (name for name in FIGURE_OF if getattr(settings, name) != getattr(old, name))
        self._wanted_figure = FIGURE_OF.get(next(changed, ""), "")
        self.workspace.choose(settings)

    def _ask_for_sets(self) -> None:
        for path in basics.ask_to_open(self, "Choose a GMT file of gene sets")[:1]:
            self._load_sets(path)

    def _load_sets(self, path: Path) -> None:
        settings = self.workspace.study.biology
        self.workspace.jobs.start(
            "Reading gene sets", lambda _: pipeline.with_gene_sets(settings, path), self._choose
        )
