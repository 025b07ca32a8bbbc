"""The .deb and the tarball. They need the build machine's version of glibc, or a newer one."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from environment import QT_ON_DEBIAN
from product import CONSOLE, FILE_TYPES, NAME, RESOURCES, RUNTIME, SUMMARY, VERSION, WINDOWED
from steps import (
    BUILD,
    REQUIREMENTS,
    emptied,
    freeze,
    install_from_debian,
    package_path,
    publish,
    python_with,
    run,
)

SYSTEM = f"linux-{platform.machine()}"
WORK = BUILD / "linux"
HOME = Path("opt", CONSOLE)


def build() -> None:
    """Freeze the program, pack it both ways, and self-test the unpacked .deb."""
    of_debian_python = ["python3-venv", f"libpython3.{sys.version_info.minor}"]
    install_from_debian(
        "binutils", *QT_ON_DEBIAN.split(), *(of_debian_python if sys.base_prefix == "/usr" else [])
    )
    folder = freeze([python_with(WORK / "python", "-r", REQUIREMENTS)], WORK)
    deb, tarball = package_path(SYSTEM, ".deb"), package_path(SYSTEM, ".tar.gz")
    run("dpkg-deb", "--root-owner-group", "-Zxz", "-z2", "--build", _lay_out(folder), deb)
    run("tar", "--owner=0", "--group=0", "-czf", tarball, "-C", folder.parent, folder.name)

    unpacked = emptied(WORK / "unpacked")
    run("dpkg-deb", "--extract", deb, unpacked)
    run(unpacked / HOME / CONSOLE, "self-test")
    publish(SYSTEM, folder / RUNTIME, [deb, tarball])


def _lay_out(folder: Path) -> Path:
    """The files of the .deb, as they are installed."""
    os.umask(0o022)
    root = emptied(WORK / "deb")
    shutil.copytree(folder, root / HOME, symlinks=True)
    icon = (RESOURCES / "icon.svg").read_text(encoding="utf-8")
    texts = {
        "DEBIAN/control": _control(folder),
        f"usr/share/applications/{CONSOLE}.desktop": _desktop_entry(),
        f"usr/share/mime/packages/{CONSOLE}.xml": _mime_types(),
        f"usr/share/icons/hicolor/scalable/apps/{CONSOLE}.svg": icon,
    }
    for name, text in texts.items():
        (root / name).parent.mkdir(parents=True)
        (root / name).write_text(text, encoding="utf-8")
    links = {
        f"usr/bin/{CONSOLE}": CONSOLE,
        f"usr/share/doc/{CONSOLE}/copyright": f"{RUNTIME}/licences/notices.txt",
    }
    for name, target in links.items():
        (root / name).parent.mkdir(parents=True)
        (root / name).symlink_to("/" / HOME / target)
    return root


def _control(folder: Path) -> str:
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    needs = [f"libc6 (>= {platform.libc_ver()[1]})", "libstdc++6", "zlib1g", *QT_ON_DEBIAN.split()]
    size = sum(path.lstat().st_size for path in folder.rglob("*"))
    return f"""\
Package: {CONSOLE}
Version: {VERSION}
Architecture: {architecture}
Maintainer: {NAME}
Section: science
Priority: optional
Installed-Size: {size // 1024}
Depends: {", ".join(needs)}
Description: {SUMMARY}
 For research use only; not a medical device. It never uses the network.
"""


def _desktop_entry() -> str:
    return f"""\
[Desktop Entry]
Type=Application
Name={NAME}
Comment={SUMMARY}
Exec=/{HOME}/{WINDOWED} %F
Icon={CONSOLE}
StartupWMClass={NAME}
Categories=Science;Biology;
MimeType={"".join(f"application/x-{ending};" for ending in FILE_TYPES)}
"""


def _mime_types() -> str:
    types = "".join(
        f'  <mime-type type="application/x-{ending}"><comment>{title}</comment>'
        f'<icon name="{CONSOLE}"/><glob pattern="*.{ending}"/></mime-type>\n'
        for ending, title in FILE_TYPES.items()
    )
    return f"""\
<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
{types}</mime-info>
"""
