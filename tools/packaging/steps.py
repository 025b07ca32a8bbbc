"""The steps that every system's build takes."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from subprocess import PIPE, STDOUT

from product import HERE, NAME, ROOT, VERSION

BUILD = ROOT / "build"
DIST = ROOT / "dist"
REQUIREMENTS = HERE / "requirements.txt"

Command = Sequence[str | Path]


def run(*command: str | Path) -> None:
    """Output is relayed through a pipe, the only kind of handle that Python under Wine accepts."""
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=STDOUT, cwd=ROOT) as process:
        assert process.stdin and process.stdout
        process.stdin.close()
        for line in process.stdout:
            sys.stdout.buffer.write(line)
            sys.stdout.flush()
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)


def require(program: str, advice: str) -> str:
    """A program's path. Without it, the build stops with the advice."""
    return shutil.which(program) or sys.exit(f"This build needs {program}. {advice}")


def install_from_debian(*packages: str) -> None:
    """Install those of the packages that are missing."""
    require("apt-get", "Build on Debian or Ubuntu.")
    install = ["apt-get", "install", "-qqy", "--no-install-recommends", "--no-upgrade", *packages]
    plan = subprocess.run([*install, "--simulate"], capture_output=True, text=True)
    if plan.returncode or "Inst " in plan.stdout:
        sudo = [] if os.geteuid() == 0 else ["sudo"]
        as_root = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive"]
        run(*as_root, "apt-get", "update", "-qq")
        run(*as_root, *install)


def emptied(folder: Path) -> Path:
    """The folder, made afresh."""
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


def python_with(folder: Path, *requirements: str | Path) -> Path:
    """The Python of a private environment."""
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    run(sys.executable, "-m", "venv", folder)
    run(python, "-m", "pip", "install", "--quiet", *requirements)
    return python


def freeze(python: Command, work: Path) -> Path:
    """The folder of the two programs."""
    # Relative paths mean the same inside Wine.
    place = work.relative_to(ROOT)
    paths = "--workpath", place / "analysis", "--distpath", place / "frozen"
    run(*python, "-m", "PyInstaller", "--noconfirm", *paths, "build.spec")
    return work / "frozen" / NAME


def package_path(system: str, ending: str) -> Path:
    """Where a system's finished package goes."""
    DIST.mkdir(exist_ok=True)
    return DIST / f"subtypist-{VERSION}-{system}{ending}"


def publish(system: str, runtime: Path, packages: Sequence[Path]) -> None:
    """Put the component list, the notices and the checksums beside the packages."""
    files = list(packages)
    for paper in sorted((runtime / "licences").iterdir()):
        files.append(shutil.copyfile(paper, package_path(system, f"-{paper.name}")))
    lines = [f"{hashlib.sha256(each.read_bytes()).hexdigest()}  {each.name}\n" for each in files]
    package_path(system, ".sha256").write_text("".join(lines), encoding="utf-8", newline="\n")
    for each in files:
        print(f"{each.stat().st_size / 1e6:7.1f} MB  {each}")
