"""Tick the clinical columns for a Cox model, and say how each is to enter it."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QWidget

from subtypist.pipeline import Variable
from subtypist.settings.explain import Covariate
from subtypist_gui.widgets.basics import Note, choice, column, fill, row, tooltip

HELP = (
    "Tick the clinical factors that subtype should be compared with, in the Cox models. Patients "
    "who lack one of them are left out of the multivariable model."
)


class CovariateRow(QWidget):
    """`ways` are the choices for one column: as it is, against a level, or cut in two."""

    def __init__(self, variable: Variable, changed: Callable[[], None]) -> None:
        super().__init__()
        self._variable = variable
        name, levels, missing = variable.name, variable.levels, int((~variable.known).sum())
        title = f"{name} ({missing} missing)" if missing else name
        self.tick = QCheckBox(title.replace("&", "&&"))
        self.tick.setMinimumWidth(1)
        self.ways = {"per unit": Covariate(name), "cut in two at": Covariate(name, cut="number")}
        if levels:
            self.ways = {"against the first level": Covariate(name)}
            self.ways |= {f"against {each}": Covariate(name, reference=each) for each in levels}
            cuts = levels[1:] if len(levels) > 2 else ()
            self.ways |= {f"{each} and later, pooled": Covariate(name, each) for each in cuts}
        self.way = choice(f"How {name} enters the model", lambda _: changed())
        self.way.setToolTip(tooltip("What the hazard ratios of this factor compare."))
        fill(self.way, list(self.ways), 0)
        self.cut = QDoubleSpinBox()
        self.cut.setAccessibleName(f"Cut point of {name}")
        self.cut.setKeyboardTracking(False)
        self.cut.setLocale(QLocale.c())
        self.cut.setRange(-1e6, 1e6)
        self.cut.setFixedWidth(5 * self.fontMetrics().height())
        self.cut.setValue(0 if levels else variable.median)
        self.cut.valueChanged.connect(lambda _: changed())
        self.tick.toggled.connect(lambda _: changed())
        layout = column(self.tick, row(self.way, self.cut))
        layout.setSpacing(2)
        self.setLayout(layout)

    @property
    def _cut_at_a_number(self) -> bool:
        return not self._variable.levels and self.way.currentIndex() == 1

    @property
    def covariate(self) -> Covariate:
        if self._cut_at_a_number:
            return Covariate(self._variable.name, f"{self.cut.value():.10g}")
        return self.ways[self.way.currentText()]

    def show_covariate(self, chosen: Covariate | None) -> None:
        ways = list(self.ways.values())
        for control in (self.tick, self.cut):
            control.blockSignals(True)
        self.tick.setChecked(chosen is not None)
        if chosen and chosen.cut and not self._variable.levels:
            self.way.setCurrentIndex(1)
            self.cut.setValue(self._variable.position(chosen.cut))
        elif chosen:
            self.way.setCurrentIndex(ways.index(chosen) if chosen in ways else 0)
        for control in (self.tick, self.cut):
            control.blockSignals(False)
        self.way.setVisible(chosen is not None)
        self.cut.setVisible(chosen is not None and self._cut_at_a_number)


class CovariatePicker(QWidget):
    def __init__(self, changed: Callable[[tuple[Covariate, ...]], None]) -> None:
        super().__init__()
        self._changed = changed
        self.rows: dict[str, CovariateRow] = {}
        self._heading = Note("heading", "Adjust for")
        self._layout = column(self._heading)
        self._layout.setSpacing(3)
        self.setLayout(self._layout)
        self.setToolTip(tooltip(HELP))

    def offer(self, variables: Mapping[str, Variable]) -> None:
        for each in self.rows.values():
            each.hide()
            each.deleteLater()
        self.rows = {name: CovariateRow(each, self._edited) for name, each in variables.items()}
        for each in self.rows.values():
            self._layout.addWidget(each)
        self._heading.setVisible(bool(self.rows))

    def show_covariates(self, covariates: Sequence[Covariate]) -> None:
        chosen = {each.column: each for each in covariates}
        for name, each in self.rows.items():
            each.show_covariate(chosen.get(name))

    def _edited(self) -> None:
        self._changed(tuple(each.covariate for each in self.rows.values() if each.tick.isChecked()))
