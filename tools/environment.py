"""Set up a checkout on a machine that has only Python: system libraries, then a private `.venv`."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
QT_ON_DEBIAN = """
    fonts-dejavu-core libdbus-1-3 libegl1 libfontconfig1 libfreetype6 libgl1 libglib2.0-0 libx11-6
    libx11-xcb1 libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0
    libxcb-render-util0 libxcb-render0 libxcb-shape0 libxcb-shm0 libxcb-sync1 libxcb-util1
    libxcb-xfixes0 libxcb-xkb1 libxcb1 libxkbcommon-x11-0 libxkbcommon0
"""


def run_in_environment(arguments: list[str], requirements: str, cwd: Path | None = None) -> int:
    """Install what is missing, run its Python with these arguments, and return the status."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Subtypist needs Python 3.11 or newer.")
    try:
        if shutil.which("apt-get"):
            _install_debian_packages()
        _install_python_packages(ROOT / requirements)
    except subprocess.CalledProcessError as error:
        sys.exit(f"Set-up stopped, because this failed: {' '.join(map(str, error.cmd))}")
    return subprocess.run([PYTHON, *arguments], cwd=cwd).returncode


def _install_debian_packages() -> None:
    wanted = QT_ON_DEBIAN.split()
    if sys.base_prefix == "/usr":
        wanted.append("python3-venv")
    # With Provides, because newer releases renamed some of these (libglib2.0-0t64).
    listing = ["dpkg-query", "-W", "-f", "${db:Status-Status} ${Package} ${Provides}\n"]
    lines = subprocess.run(listing, capture_output=True, text=True, check=True).stdout.splitlines()
    present = {
        name.rstrip(",") for line in lines if line.startswith("installed") for name in line.split()
    }
    if missing := [name for name in wanted if name not in present]:
        print(f"Installing system packages: {' '.join(missing)}", flush=True)
        sudo = [] if os.geteuid() == 0 else ["sudo"]
        apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get"]
        subprocess.run([*apt, "update", "-qq"], check=True)
        subprocess.run([*apt, "install", "-qqy", "--no-install-recommends", *missing], check=True)


def _install_python_packages(requirements: Path) -> None:
    declared = requirements.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    stamp = VENV / f"installed-{hashlib.sha256(declared).hexdigest()[:16]}"
    if stamp.exists():
        return
    print(f"Installing Python packages into {VENV}. This happens once.", flush=True)
    subprocess.run([sys.executable, "-m", "venv", VENV], check=True)
    subprocess.run(
        [PYTHON, "-m", "pip", "install", "-q", "-r", requirements, "-e", ROOT], check=True
    )
    stamp.touch()
