"""PyInstaller's recipe for every system: one folder with a windowed and a console program.

Run it through tools/build_package.py.
"""

import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(SPECPATH, "tools", "packaging")))

import contents
from components import write_licences
from icons import draw_icon
from product import CONSOLE, FILE_TYPES, HERE, NAME, ROOT, RUNTIME, VERSION, WINDOWED

WORK = Path(workpath).resolve()


def windows_version():
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    texts = dict(
        ProductName=NAME, FileDescription=NAME, ProductVersion=VERSION, FileVersion=VERSION
    )
    english = info.StringTable("040904B0", [info.StringStruct(*each) for each in texts.items()])
    languages = info.VarFileInfo([info.VarStruct("Translation", [0x0409, 0x04B0])])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([english]), languages]
    )


options = {"exclude_binaries": True, "upx": False, "contents_directory": RUNTIME}
hooks = [HERE / "hooks" / "frozen_start.py", HERE / "hooks" / "without_ssl.py"]
if sys.platform == "win32":
    options.update(icon=draw_icon(WORK / "icon.ico"), version=windows_version())
    hooks.append(HERE / "hooks" / "under_wine.py")
elif sys.platform == "darwin":
    options.update(codesign_identity=os.environ.get("MACOS_SIGNING_IDENTITY") or None)

found = Analysis(
    [str(ROOT / "main.py")],
    pathex=[str(ROOT / folder) for folder in ("engine", "gui", "resources")],
    datas=contents.data_files(),
    hiddenimports=["subtypist_resources"],
    excludes=contents.UNUSED_MODULES,
    # The LGPL lets users replace fpdf2, so it ships as its own source files.
    module_collection_mode={"fpdf": "py"},
    hooksconfig={"matplotlib": {"backends": contents.FIGURE_BACK_ENDS}},
    runtime_hooks=[str(hook) for hook in hooks],
)
# PyInstaller's hook would give matplotlib a new cache at every start.
scripts = [entry for entry in found.scripts if entry[0] != "pyi_rth_mplconfig"]
files = [entry for entry in found.binaries + found.datas if contents.is_wanted(*entry[:2])]
sources = [
    source
    for _, source, kind in scripts + found.pure + files
    if kind != "SYMLINK" and source != "-"
]
files += [(f"licences/{path.name}", str(path), "DATA") for path in write_licences(sources, WORK)]

code = PYZ(found.pure)
folder = COLLECT(
    EXE(code, scripts, name=CONSOLE, console=True, **options),
    # On macOS, a file opened from the Finder arrives as an event, which this makes an argument.
    EXE(code, scripts, name=WINDOWED, console=False, argv_emulation=True, **options),
    files,
    name=NAME,
    upx=False,
)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{NAME}.app",
        icon=draw_icon(WORK / "icon.icns"),
        version=VERSION,
        info_plist={
            "CFBundleExecutable": WINDOWED,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": title,
                    "CFBundleTypeExtensions": [ending],
                    "CFBundleTypeRole": "Editor",
                }
                for ending, title in FILE_TYPES.items()
            ],
        },
    )
