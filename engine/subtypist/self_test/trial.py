"""What the checks share. Each part is made when first needed, so that its failure is a check's."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from subtypist import pipeline
from subtypist.core.cohort import Cohort
from subtypist.core.progress import Progress
from subtypist.settings import BiologySettings, Settings, SurvivalSettings
from subtypist.study.example import example_cohorts


@dataclass
class Trial:
    folder: Path
    progress: Progress

    @cached_property
    def cohorts(self) -> tuple[Cohort, Cohort]:
        return example_cohorts()

    @cached_property
    def analysis(self) -> pipeline.Analysis:
        """The example, on the default settings."""
        discovery, validation = self.cohorts
        found = pipeline.analyse(discovery, Settings(), [validation], self.progress)
        return pipeline.explain(found, SurvivalSettings(), BiologySettings(), self.progress)

    def write(self, name: str, content: str | bytes) -> Path:
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path
