"""A form made from a group of settings' own declarations."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Generic

from PySide6.QtCore import QEvent, QLocale, QObject, Qt, QTimer
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QLabel,
    QLineEdit,
    QScrollArea,
    QSpinBox,
    QToolButton,
    QWidget,
)

from subtypist.core.subtypes import Subtypes
from subtypist.errors import InputError
from subtypist.settings import AUTO, METHOD_TITLES, SCALE_TITLES, Option
from subtypist.settings.explain import GENE_SET_TITLES
from subtypist.settings.option import Group, numbers
from subtypist_gui.widgets.basics import Note, choice, column, fill, holder, tooltip

TITLES = {"method": METHOD_TITLES, "scale": SCALE_TITLES}
TITLES["gene_sets"] = GENE_SET_TITLES


class SettingsForm(QWidget, Generic[Group]):
    """Calls `changed` with the whole group after each valid edit by the user."""

    def __init__(self, settings: Group, changed: Callable[[Group], None]) -> None:
        super().__init__()
        self._settings, self._changed = settings, changed
        self._entries: dict[str, list[str]] = {}
        self.controls: dict[str, QWidget] = {}
        self._labels: dict[str, QLabel] = {}
        self._rows: dict[str, QWidget] = {}
        self._problem = Note("problem")
        basic, advanced = column(), column()
        # A list of entries needs a control of its own, which its page supplies.
        self._options = {name: each for name, each in settings.options().items() if not each.entry}
        for name, option in self._options.items():
            (advanced if option.advanced else basic).addWidget(self._add_row(name, option))
        self._advanced = holder(advanced)
        self.advanced_toggle = QToolButton(autoRaise=True)
        self.advanced_toggle.setText("Advanced")
        self.advanced_toggle.setCheckable(True)
        self.advanced_toggle.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.advanced_toggle.toggled.connect(self._unfold)
        self.setLayout(column(self._problem, basic, self.advanced_toggle, self._advanced))
        self._unfold(False)
        if not advanced.count():
            self.advanced_toggle.hide()
        self.show_settings(settings)

    def show_settings(
        self,
        settings: Group,
        columns: Sequence[str] = (),
        detected: Mapping[str, str] | None = None,
        flagged: str = "",
        choices: Mapping[str, Sequence[str]] | None = None,
        subtypes: Subtypes | None = None,
    ) -> None:
        """`detected` says what automatic settings came to, `flagged` names one that needs
        attention, and `choices` lists the values that the data allow for a setting. Settings that
        name a subtype choose among the `subtypes`."""
        self._settings = settings
        self._problem.say("")
        for name, option in self._options.items():
            allowed = option.choices or (
                "",
                *(columns if option.column else (choices or {}).get(name, ())),
            )
            titles = TITLES.get(name, {})
            if option.subtype and subtypes:
                allowed, titles = ("", *subtypes.keys), subtypes.name_by_key
            self._show_value(name, allowed, titles, (detected or {}).get(name, ""))
            self._rows[name].setVisible(settings.applies(name))
            label = self._labels[name]
            if bool(label.property("flagged")) != (name == flagged):
                label.setProperty("flagged", name == flagged)
                label.style().polish(label)
                if name == flagged:
                    # Not before the form has unfolded.
                    QTimer.singleShot(50, self, partial(_reveal, self.controls[name]))
            if name == flagged and option.advanced:
                self.advanced_toggle.setChecked(True)

    def add_after(self, name: str, widget: QWidget) -> None:
        layout = self._rows[name].layout()
        assert layout
        layout.addWidget(widget)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Scrolling the form must not change the settings that pass under the pointer."""
        passing = event.type() == QEvent.Type.Wheel and watched is not self.focusWidget()
        if passing:
            event.ignore()
        return passing

    def _unfold(self, unfolded: bool) -> None:
        self._advanced.setVisible(unfolded)
        self.advanced_toggle.setArrowType(
            Qt.ArrowType.DownArrow if unfolded else Qt.ArrowType.RightArrow
        )

    def _add_row(self, name: str, option: Option) -> QWidget:
        control = self.controls[name] = self._control(name, option)
        control.setAccessibleName(option.label)
        control.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        control.installEventFilter(self)
        label = self._labels[name] = Note(
            "", "" if isinstance(control, QCheckBox) else option.label
        )
        layout = column(label, control)
        layout.setSpacing(2)
        made = self._rows[name] = holder(layout)
        made.setToolTip(tooltip(option.help))
        return made

    def _control(self, name: str, option: Option) -> QWidget:
        default, edited = getattr(self._settings, name), partial(self._edit, name)
        if isinstance(default, bool):
            box = QCheckBox(option.label)
            box.toggled.connect(edited)
            return box
        if isinstance(default, int | float):
            spin: Any = QSpinBox() if isinstance(default, int) else QDoubleSpinBox(singleStep=0.1)
            spin.setRange(*option.limits or (0, 10**9))
            spin.setLocale(QLocale.c())
            spin.setKeyboardTracking(False)
            spin.setMinimumHeight(self.fontMetrics().height() + 8)
            spin.setSpecialValueText(option.zero if default == 0 == spin.minimum() else "")
            spin.valueChanged.connect(edited)
            control: QWidget = spin
            return control
        if option.choices or option.column or option.from_data:
            return choice(option.label, lambda index: edited(self._entries[name][index]))
        line = QLineEdit()
        line.editingFinished.connect(lambda: edited(line.text().strip()))
        return line

    def _show_value(
        self, name: str, allowed: Sequence[str], titles: dict[str, str], detected: str
    ) -> None:
        control, value = self.controls[name], getattr(self._settings, name)
        automatic = f"automatic: {titles.get(detected, detected)}" if detected else ""
        control.blockSignals(True)
        if isinstance(control, QCheckBox):
            control.setChecked(value)
        elif isinstance(control, QComboBox):
            entries = self._entries[name] = list(dict.fromkeys([*allowed, value]))
            titles = titles | {AUTO: automatic or "automatic", "": automatic or "—"}
            fill(control, [titles.get(each, each) for each in entries], entries.index(value))
        elif isinstance(control, QLineEdit):
            control.setText(
                value if isinstance(value, str) else ", ".join(f"{each:g}" for each in value)
            )
            example = self._settings.options()[name].example
            control.setPlaceholderText(automatic or (example and f"such as {example}"))
        else:
            control.setProperty("value", value)
        control.blockSignals(False)

    def _edit(self, name: str, value: Any) -> None:
        current = getattr(self._settings, name)
        if name == "k" and value == 1:
            # One group is no split, so the arrows step over it.
            value = 0 if current > 1 else 2
        try:
            value = numbers(value) if isinstance(current, tuple) else value
            settings = replace(self._settings, **{name: value})
        except (InputError, ValueError) as error:
            known = isinstance(error, InputError)
            self._problem.say(str(error) if known else "Type numbers, with commas between them.")
            return
        if settings != self._settings:
            self._settings = settings
            self._changed(settings)


def _reveal(control: QWidget) -> None:
    parent = control.parentWidget()
    while parent and not isinstance(parent, QScrollArea):
        parent = parent.parentWidget()
    if isinstance(parent, QScrollArea):
        parent.ensureWidgetVisible(control)
