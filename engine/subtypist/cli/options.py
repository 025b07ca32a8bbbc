"""The commands' options. Those of settings are made from the settings' own declarations."""

from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction
from pathlib import Path
from typing import Any

from subtypist import __version__
from subtypist.settings import (
    PUBLISHED,
    BiologySettings,
    DiscoverSettings,
    PrepareSettings,
    ReadSettings,
    SettingsGroup,
    SurvivalSettings,
)
from subtypist.settings.option import numbers


def parser() -> ArgumentParser:
    """For every command. A setting that is not given is absent from the parsed options."""
    top = ArgumentParser(
        "subtypist",
        description="Find molecular subtypes of cancer. With no arguments, opens the window.",
    )
    top.add_argument("--version", action="version", version=f"Subtypist {__version__}")
    commands = top.add_subparsers(dest="command", required=True)

    discover = commands.add_parser("discover", help="find subtypes in a cohort")
    _add_cohort(discover)
    discover.add_argument(
        "--as-published", action="store_true", help="use the paper's own settings"
    )
    discover.add_argument(
        "--preset",
        choices=tuple(PUBLISHED),
        help="use these published settings; elm-cc-gastric keeps genes with a MAD above 1",
    )
    discover.add_argument(
        "--genes",
        type=Path,
        metavar="FILE",
        help="restrict the classifier to these genes, one a line",
    )
    discover.add_argument(
        "--panel",
        type=int,
        metavar="N",
        help="also design a panel of at most N genes, with its model",
    )
    discover.add_argument(
        "--validation",
        type=Path,
        nargs="+",
        action="append",
        default=[],
        metavar="FILE",
        help="a validation cohort's expression, clinical and annotation files; repeatable",
    )
    discover.add_argument(
        "--compare", action="store_true", help="also run and compare every method"
    )
    discover.add_argument(
        "--settings", type=Path, metavar="FILE", help="settings exported from the window"
    )
    _add_settings(discover, "preprocessing", PrepareSettings())
    _add_settings(discover, "discovery", DiscoverSettings())
    _add_settings(discover, "survival", SurvivalSettings())
    _add_settings(discover, "biology", BiologySettings())
    _add_explaining(discover)

    export = commands.add_parser("export", help="write a saved study's results, without a new run")
    export.add_argument("study", type=Path, metavar="STUDY")
    _add_output(export)
    _add_export_all(export)

    classify = commands.add_parser("classify", help="call subtypes with a saved model")
    classify.add_argument("model", type=Path, metavar="MODEL")
    _add_cohort(classify)

    inspect = commands.add_parser("inspect", help="print what a file holds, as JSON")
    inspect.add_argument("file", type=Path, metavar="FILE")
    _add_settings(inspect, "reading", ReadSettings())

    commands.add_parser("self-test", help="check this installation against known results")
    return top


def _add_explaining(command: ArgumentParser) -> None:
    group = command.add_argument_group("report")
    group.add_argument("--gmt", type=Path, metavar="FILE", help="test these gene sets instead")
    group.add_argument("--names", nargs="+", metavar="NAME", help="rename the subtypes, in order")
    group.add_argument("--colours", nargs="+", metavar="#RRGGBB", help="recolour them, in order")
    _add_export_all(command)


def _add_export_all(command: ArgumentParser) -> None:
    command.add_argument(
        "--export-all",
        action="store_true",
        help="also write one workbook, and every figure as PDF, SVG and PNG with its source data",
    )


def _add_output(command: ArgumentParser) -> None:
    command.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="the results folder"
    )
    command.add_argument("--no-report", action="store_true", help="write tables only")


def _add_cohort(command: ArgumentParser) -> None:
    command.add_argument("expression", type=Path, nargs="+", metavar="EXPRESSION")
    for name, text in (("clinical", "a clinical table"), ("annotation", "a probe map, or a CDF")):
        command.add_argument(
            f"--{name}",
            type=Path,
            action="append",
            default=[],
            metavar="FILE",
            help=f"{text}; repeatable",
        )
    _add_output(command)
    _add_settings(command, "reading", ReadSettings())


def _add_settings(command: ArgumentParser, title: str, defaults: SettingsGroup) -> None:
    group = command.add_argument_group(title)
    for name, option in defaults.options().items():
        default = getattr(defaults, name)
        kind: dict[str, Any] = {"type": type(default), "choices": option.choices or None}
        if isinstance(default, bool):
            kind = {"action": BooleanOptionalAction}
        elif option.entry:
            kind, default = {"type": option.entry, "nargs": "+", "action": "extend"}, ""
        elif isinstance(default, tuple):
            kind, default = {"type": numbers}, ",".join(map(str, default))
        text = option.help + (f" Default: {default}." if default != "" else "")
        flag = "--" + name.replace("_", "-")
        group.add_argument(flag, default=SUPPRESS, help=text.replace("%", "%%"), **kind)
