"""The command line: the window's pipeline, for batches and scripts."""

import sys
from collections.abc import Sequence
from io import TextIOWrapper

from subtypist.cli.options import parser
from subtypist.errors import OUT_OF_MEMORY, InputError

FAILED_CHECK = 1
BAD_INPUT = 2
INTERRUPTED = 130


def main(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit status. Bad input gives one line on stderr."""
    _tolerate_any_text()
    options = parser().parse_args(arguments)
    # Imported only now, so that --help and a mistyped option answer at once.
    from subtypist.cli.commands import COMMANDS

    try:
        if options.command == "self-test":
            return _self_test()
        COMMANDS[options.command](options)
    except InputError as error:
        option = f" (option --{error.setting.replace('_', '-')})" if error.setting else ""
        print(f"subtypist: {error}{option}", file=sys.stderr)
        return BAD_INPUT
    except MemoryError:
        print(f"subtypist: {OUT_OF_MEMORY}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


def _tolerate_any_text() -> None:
    """A console that lacks σ, or a name's letters, shows escapes in their place."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def _self_test() -> int:
    from subtypist import self_test

    outcomes = []
    for outcome in self_test.run():
        print(outcome, flush=True)
        outcomes.append(outcome)
    print(self_test.verdict(outcomes))
    return 0 if all(each.passed for each in outcomes) else FAILED_CHECK
