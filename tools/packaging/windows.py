"""The installer and the portable zip, built on Windows or, on Debian, under Wine."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from product import CONSOLE, HERE, NAME, RUNTIME, VERSION, WINDOWED
from steps import (
    BUILD,
    REQUIREMENTS,
    freeze,
    install_from_debian,
    package_path,
    publish,
    python_with,
    require,
    run,
)

SYSTEM = "windows-x64"
WORK = BUILD / "windows"
PYTHON = WORK / "python"
PYTHON_VERSION = "3.11"
NATIVE = os.name == "nt"
FROM_DEBIAN = ("binutils-mingw-w64-x86-64", "nsis", "python3-venv", "wine", "wine64", "xvfb")


def build() -> None:
    """Freeze the program with Windows Python, pack it, and self-test it."""
    if not NATIVE:
        install_from_debian(*FROM_DEBIAN)
    require("makensis", "Install NSIS, and put it on the PATH.")
    _install_python()
    if NATIVE:
        folder = freeze([PYTHON / "python.exe"], WORK)
        installer = _make_installer(folder)
        # Installing here would replace the builder's own copy.
        run(folder / f"{CONSOLE}.exe", "self-test")
    else:
        with _wine():
            folder = freeze(["wine", PYTHON / "python.exe"], WORK)
            installer = _make_installer(folder)
            # The installed copy must not lean on the Python that built it.
            del os.environ["WINEPATH"]
            run("wine", installer, "/S", f"/D=C:\\{NAME}")
            run("wine", f"C:\\{NAME}\\{CONSOLE}.exe", "self-test")
    stem = package_path(SYSTEM, "-portable")
    portable = Path(shutil.make_archive(str(stem), "zip", folder.parent, folder.name))
    publish(SYSTEM, folder / RUNTIME, [installer, portable])


def _make_installer(folder: Path) -> Path:
    installer = package_path(SYSTEM, "-setup.exe")
    names = {"NAME": NAME, "VERSION": VERSION, "CONSOLE": CONSOLE, "WINDOWED": WINDOWED}
    icon = WORK / "analysis" / "build" / "icon.ico"
    paths = {"RUNTIME": RUNTIME, "FOLDER": folder, "ICON": icon, "OUTPUT": installer}
    # NSIS for Windows makes only 32-bit installers, and this Wine runs only 64-bit programs.
    target = {"TARGET": "x86-unicode" if NATIVE else "amd64-unicode"}
    defines = [f"-D{key}={value}" for key, value in {**names, **paths, **target}.items()]
    _sign(*folder.glob("*.exe"))
    run("makensis", "-V2", *defines, HERE / "installer.nsi")
    _sign(installer)
    return installer


def _install_python() -> None:
    """conda-forge's Python for Windows, which can be unpacked from any system."""
    if not PYTHON.exists():
        micromamba = require("micromamba", "Install it, and put it on the PATH.")
        source = "--platform", "win-64", "--override-channels", "--channel", "conda-forge"
        run(micromamba, "create", "-qy", "--prefix", PYTHON, *source, f"python={PYTHON_VERSION}")
    # Unlike pip, uv can choose packages for another system.
    uv = python_with(WORK / "uv", "uv"), "-m", "uv", "pip", "install", "--quiet", "--system-certs"
    system = "--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON_VERSION
    target = "--target", PYTHON / "Lib" / "site-packages", "--link-mode", "copy"
    run(*uv, *system, *target, "-r", REQUIREMENTS)
    libraries = [str(PYTHON), str(PYTHON / "Library" / "bin")]
    search = "PATH" if NATIVE else "WINEPATH"
    os.environ[search] = ";".join(filter(None, [*libraries, os.environ.get(search)]))


@contextmanager
def _wine() -> Iterator[None]:
    """A private Windows 10 on a private screen."""
    prefix = WORK / "wine"
    xvfb = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(xvfb, stdout=subprocess.PIPE, text=True) as screen:
        assert screen.stdout
        os.environ.update(
            DISPLAY=f":{screen.stdout.readline().strip()}",
            WINEPREFIX=str(prefix),
            WINEARCH="win64",
            WINEDEBUG="-all",
            WINEDLLOVERRIDES="mscoree,mshtml=;winedbg.exe,winemenubuilder.exe=d;ucrtbase=n,b",
        )
        try:
            if not prefix.exists():
                subprocess.run(["wine", "winecfg", "-v", "win10"], check=True)
            _supply_libraries(prefix / "drive_c" / "windows" / "system32")
            # Started now, Wine's services cannot hold a later command's pipe open.
            subprocess.run(["wineserver", "--wait"], check=True)
            subprocess.run(["wineserver", "--persistent"], check=True)
            subprocess.run(["wine", "wineboot"], check=True)
            yield
        finally:
            subprocess.run(["wineserver", "--kill"])
            screen.terminate()


def _supply_libraries(system: Path) -> None:
    """Windows 10 has these. Wine's own C library lacks functions that NumPy needs."""
    shutil.copy(PYTHON / "ucrtbase.dll", system)
    stand_in = HERE / "hooks" / "bcryptprimitives.def"
    output = system / f"{stand_in.stem}.dll"
    run("x86_64-w64-mingw32-ld", "--shared", "--entry=0", stand_in, "-o", output)


def _sign(*programs: Path) -> None:
    """With the certificate of this thumbprint in the user's store, if one is named."""
    if thumbprint := os.environ.get("WINDOWS_SIGNING_THUMBPRINT"):
        signtool = require("signtool", "Install the Windows SDK, and put it on the PATH.")
        server = os.environ.get("WINDOWS_TIMESTAMP_URL")
        stamp = ["/tr", server, "/td", "sha256"] if server else []
        run(signtool, "sign", "/sha1", thumbprint, "/fd", "sha256", *stamp, *programs)
