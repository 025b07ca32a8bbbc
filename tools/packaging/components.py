"""Trace every bundled file to the component that it came from, and write their licences."""

import json
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from product import HERE, NAME, ROOT, VERSION

# Qt's wheels offer a choice of licences, and hold the text of none.
QT = ("pyside6_essentials", "shiboken6")
QT_NOTICES = tuple(HERE / "licences" / f"{name}.txt" for name in ("Qt", "LGPL-3.0", "GPL-3.0"))
# Libraries that a wheel holds without their notice.
HELD_WITHIN = {"uharfbuzz": (HERE / "licences" / "HarfBuzz.txt",)}
# Its start-up code is under the GPL with an exception that lets any program ship it.
GPL_WITH_EXCEPTION = ("pyinstaller", "pyinstaller-hooks-contrib")
# It offers a choice, of which this is the one taken.
CHOSEN = {"fastcluster": "BSD-2-Clause"}
_NOTICE = re.compile(r"licen[sc]e|copying|notice", re.IGNORECASE)
_GPL = re.compile(r"(?<!L)GPL|GNU (Affero )?General")


@dataclass(frozen=True, order=True)
class Component:
    name: str
    version: str
    licence: str
    notices: tuple[Path, ...]


def write_licences(sources: Iterable[str], folder: Path) -> list[Path]:
    """Stop the build at a file of unknown origin, a missing notice, or a component under GPL."""
    owners = {_key(file): each for each, files in (*_conda(), *_wheels()) for file in files}
    found = {owners.get(_key(source)) or _other_owner(Path(source)) for source in sources}
    components = sorted(filter(None, found))
    rows, notices = ["component\tversion\tlicence"], [f"Components of {NAME} {VERSION}"]
    for each in components:
        if not each.notices:
            raise SystemExit(f"{each.name} has no licence notice to ship.")
        if _GPL.search(each.licence) and each.name.lower() not in GPL_WITH_EXCEPTION:
            raise SystemExit(f"{each.name} cannot ship: it is under {each.licence}.")
        rows.append(f"{each.name}\t{each.version}\t{each.licence}")
        notices.append(f"{'=' * 79}\n{each.name} {each.version}\n{'=' * 79}")
        notices += [path.read_text(encoding="utf-8", errors="replace") for path in each.notices]
    papers = {"components.tsv": "\n".join(rows), "notices.txt": "\n\n".join(notices)}
    for name, text in papers.items():
        (folder / name).write_text(text + "\n", encoding="utf-8")
    return [folder / name for name in papers]


def _key(path: str | Path) -> str:
    return os.path.normcase(os.path.abspath(path))  # noqa: PTH100 (resolving links is slow)


def _wheels() -> Iterator[tuple[Component, list[Path]]]:
    for wheel in metadata.distributions():
        files = [Path(str(file.locate())) for file in wheel.files or ()]
        if wheel.name.lower().replace("-", "_") in QT:
            yield Component(wheel.name, wheel.version, "LGPL-3.0-only", QT_NOTICES), files
            continue
        notices = (
            file
            for file in files
            if (_NOTICE.search(file.name) or "licenses" in file.parts[-3:])
            and file.suffix not in (".py", ".pyc")
        )
        licence = CHOSEN.get(wheel.name) or _licence_of(wheel)
        held = HELD_WITHIN.get(wheel.name, ())
        yield Component(wheel.name, wheel.version, licence, (*notices, *held)), files


def _licence_of(wheel: metadata.Distribution) -> str:
    classifiers = wheel.metadata.get_all("Classifier", [])
    classified = [each.rpartition(" :: ")[2] for each in classifiers if each.startswith("License")]
    stated = wheel.metadata.get_all("License-Expression") or classified
    return "; ".join(stated or wheel.metadata.get_all("License", ["See its notice"])).split("\n")[0]


def _conda() -> Iterator[tuple[Component, list[Path]]]:
    prefix = Path(sys.base_prefix)
    for path in prefix.glob("conda-meta/*.json"):
        record = json.loads(path.read_text(encoding="utf-8"))
        folder = Path(record["extracted_package_dir"], "info", "licenses")
        notices = tuple(sorted(each for each in folder.rglob("*") if each.is_file()))
        component = Component(record["name"], record["version"], record["license"], notices)
        yield component, [prefix / file for file in record["files"]]


def _other_owner(source: Path) -> Component | None:
    """None for Subtypist's own files."""
    library = Path(sysconfig.get_path("stdlib"))
    if source.is_relative_to(library) or source.name.lower().startswith(("libpython", "python")):
        notice = library / "LICENSE.txt"
        return Component("Python", platform.python_version(), "PSF-2.0", (notice,))
    if source.is_relative_to(ROOT) and not source.is_relative_to(sys.prefix):
        return None
    if shutil.which("dpkg-query"):
        package = _dpkg("--search", f"*/{source.parent.name}/{source.name}").partition(":")[0]
        version = _dpkg("--show", package).split()[1]
        notice = Path("/usr/share/doc", package, "copyright")
        return Component(package, version, "See its notice", (notice,))
    if source.is_relative_to(sys.base_prefix):
        return _other_owner(library)
    raise SystemExit(f"{source} would ship, but belongs to no known component.")


def _dpkg(*arguments: str) -> str:
    return subprocess.check_output(["dpkg-query", *arguments], text=True)
