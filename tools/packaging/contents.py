"""What goes into the frozen folder, of all that PyInstaller finds."""

import re
from pathlib import Path

from product import RESOURCES, ROOT

# matplotlib imports these by name, when a figure is saved.
FIGURE_BACK_ENDS = ["Agg", "pdf", "svg"]
UNUSED_MODULES = [
    *("PySide6.QtNetwork", "PySide6.QtQml", "PySide6.QtQuick", "ssl", "_ssl"),
    *("readline", "curses", "_curses", "dbm"),  # These link to libraries under the GPL.
    *("tkinter", "_tkinter", "sqlite3", "setuptools", "pkg_resources", "_distutils_hack"),
    *("pyqtgraph.examples", "pyqtgraph.opengl", "PIL._avif", "PIL._webp", "PIL._imagingft"),
]
_UNUSED_FILES = re.compile(
    r"Qt6?(Network|Qml|Quick|Pdf|Wayland|WlShell|EglF[Ss]|VirtualKeyboard)|opengl32sw"
    r"|PySide6/(Qt/)?translations/|mpl-data/sample_data/|lifelines/datasets/.*\.csv"
    r"|^(api-ms-win-.*|bcryptprimitives|ucrtbase)\.dll"  # Part of Windows since 10.
)
_QT_PLUGIN = re.compile(r"PySide6/(Qt/)?plugins/")
_USED_QT_PLUGIN = re.compile(
    r"q(xcb|offscreen|windows|cocoa|svg|svgicon|xdgdesktopportal)\.|/styles/|(compose|ibus)platform"
)
# A Linux desktop's own graphics, font and C++ libraries must be used, to match its drivers. Only
# those that it may lack, or have in another version, are taken along.
_SYSTEM_LIBRARY = re.compile(r"(/usr)?/lib(64|/\w+-linux-gnu)?/[^/]+")
_CARRIED_LIBRARY = re.compile(
    r"lib(python3|ffi|bz2|lzma|crypto|expat|xkbcommon|xcb-(cursor|icccm|image|keysyms|render-|util))"
)


def data_files() -> list[tuple[str, str]]:
    """Each file, and its folder in the bundle."""
    resources = [
        (str(path), str(path.parent.relative_to(RESOURCES.parent)))
        for path in RESOURCES.rglob("*")
        if path.is_file() and path.suffix not in (".py", ".pyc")
    ]
    return [*resources, (str(ROOT / "docs"), f"{RESOURCES.name}/docs")]


def is_wanted(target: str, source: str) -> bool:
    """Whether to bundle the file `source`, which would become `target` in the frozen folder."""
    target = Path(target).as_posix()
    if _QT_PLUGIN.search(target):
        return bool(_USED_QT_PLUGIN.search(target))
    if _SYSTEM_LIBRARY.fullmatch(source):
        return bool(_CARRIED_LIBRARY.match(target))
    return not _UNUSED_FILES.search(target)
