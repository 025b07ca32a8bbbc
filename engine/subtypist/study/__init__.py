"""A study: its cohorts, its settings, and every run made in it."""

from subtypist.study.inputs import Input
from subtypist.study.recipe import Recipe
from subtypist.study.study import Run, Study

__all__ = ["Input", "Recipe", "Run", "Study"]
