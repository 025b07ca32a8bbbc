"""Light and dark looks."""

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

Role = QPalette.ColorRole
# Each role's colour in the light theme, and in the dark one.
COLOURS = {
    Role.Window: ("#f4f5f7", "#25282d"),
    Role.Base: ("#ffffff", "#1b1d21"),
    Role.AlternateBase: ("#f6f8fa", "#22252a"),
    Role.Button: ("#fbfbfc", "#33373e"),
    Role.Mid: ("#d0d4da", "#454a52"),
    Role.WindowText: ("#1a1d21", "#e6e8eb"),
    Role.Text: ("#1a1d21", "#e6e8eb"),
    Role.ButtonText: ("#1a1d21", "#e6e8eb"),
    Role.PlaceholderText: ("#5f6670", "#a2a9b3"),
    Role.ToolTipBase: ("#ffffff", "#33373e"),
    Role.ToolTipText: ("#1a1d21", "#e6e8eb"),
    Role.Highlight: ("#0b66a8", "#2b7fc0"),
    Role.HighlightedText: ("#ffffff", "#ffffff"),
    Role.Link: ("#0b66a8", "#6cb6f0"),
}
STYLE = """
QLabel[role="title"] { font-size: 26pt; font-weight: 600; }
QLabel[role="headline"] { font-size: 14pt; font-weight: 600; }
QLabel[role="heading"] { font-weight: 600; }
QLabel[role="quiet"] { color: palette(placeholder-text); }
QLabel[role="warning"] { background: rgba(230, 159, 0, 45); padding: 5px 8px; border-radius: 4px; }
QLabel[role="problem"] { background: rgba(213, 60, 40, 55); padding: 8px; border-radius: 4px; }
QLabel[flagged="true"] { color: #e04a2f; font-weight: 600; }
QLabel[role="drop"] { border: 2px dashed palette(mid); border-radius: 10px; padding: 44px;
    background: palette(base); font-size: 12pt; }
QPushButton[role="primary"] { background: palette(highlight); color: white; font-weight: 600;
    border: 2px solid transparent; border-radius: 5px; padding: 7px 18px; }
QPushButton[role="primary"]:focus { border-color: palette(text); }
QPushButton[role="primary"]:disabled { background: palette(mid); color: palette(placeholder-text); }
QListWidget#steps { background: transparent; border: none; font-size: 11pt; }
QListWidget#steps::item { padding: 8px 10px; border-radius: 5px; }
QListWidget#steps::item:selected { background: palette(highlight); color: white; }
QFrame#card { background: palette(base); border: 1px solid palette(mid); }
"""


def apply_theme(*, dark: bool) -> None:
    """Give the whole application the light or the dark look."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    palette = QPalette(QColor(COLOURS[Role.Button][dark]), QColor(COLOURS[Role.Window][dark]))
    for role, colours in COLOURS.items():
        palette.setColor(role, QColor(colours[dark]))
    for role in (Role.WindowText, Role.Text, Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor("#8a9099"))
    app.setStyle("Fusion")
    app.setPalette(palette)
    app.setStyleSheet(STYLE)
