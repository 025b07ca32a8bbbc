"""The `subtypist` program: the command line if given a command, else the window."""

import gc
import sys
from pathlib import Path

COMMANDS = ("discover", "export", "classify", "inspect", "self-test")


def main() -> int:
    """Act on the program's arguments, and return the exit status."""
    arguments = sys.argv[1:]
    files = [Path(argument) for argument in arguments]
    # Each side is imported only when used: the command line must run where Qt cannot.
    if not arguments or (arguments[0] not in COMMANDS and all(file.exists() for file in files)):
        # Imports leave little garbage, and the window collects its own.
        gc.disable()
        from subtypist_gui.app import run

        return run(files)
    from subtypist import cli

    return cli.main(arguments)
