"""The `palace` command. Each part imports what it needs late, so that `palace check` starts quickly."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from companion import __version__
from companion.output import prepare_output
from companion.problems import Problem

DEFAULT_PORT = 8550
FAILED = 2
# What a shell reports for a command ended by SIGINT or SIGPIPE.
INTERRUPTED = 130
PIPE_CLOSED = 141
_ANSWERS = {
    "--cells": ("losses wins places", "what bare numbers stand for"),
    "--dates": ("dmy mdy ymd", "the order of day, month and year"),
    "--players": ("all day row", "who played, if unsaid: everyone, or those named that day or in that row"),
    "--cross": ("absent played one", "what an x among numbers stands for"),
    "--running": ("yes no", "whether numbers that only grow are running totals"),
    "--turn": ("yes no", "whether the words down the side are the players"),
    "--twice": ("two", "that a name which stands twice in a row is two people"),
    "--overlap --same-day": (
        "replace add skip keep",
        "for scores that look like some that are here; keep is skip",
    ),
    "--removals": ("accept keep", "for what a backup has deleted, moved, merged or corrected"),
}
_CORRECTIONS = {
    "--row": ("N=count|skip", "count a row, or leave it out"),
    "--column": ("C=ROLE", "what a column holds, by its letter or heading: skip, player, date, loser, …"),
    "--mark": ("WORD=absent|played|lost|won", "what a word among the scores stands for"),
    "--name": ("NAME=PLAYER", "which player a name in the sheet is, or new"),
}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    prepare_output()
    try:
        options = command_line().parse_args(arguments)
        status: int = options.run(options)
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more on the way out, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except KeyboardInterrupt:
        return INTERRUPTED
    except Problem as problem:
        _complain(problem)
        return FAILED
    except MemoryError:
        _complain("There is not enough memory. Close other programs, or use a computer with more.")
        return FAILED
    except OSError as error:
        _complain(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or error)
        return FAILED
    return status


def command_line() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="palace",
        description="Referee, scorekeeper and house-rules wizard for the card game Palace. "
        "Without a command, it serves the app and opens it in your browser.",
    )
    parser.add_argument("--version", action="version", version=f"palace {__version__}")
    parser.add_argument("--host", metavar="H", help="address to listen on (default: 127.0.0.1)")
    parser.add_argument(
        "--port",
        metavar="N",
        type=_port,
        default=DEFAULT_PORT,
        help="port to listen on, or 0 for any free one (default: %(default)s)",
    )
    _add_data_option(parser, default=None)
    parser.add_argument("--no-browser", action="store_true", help="do not open the browser")
    parser.add_argument(
        "--lan", action="store_true", help="let phones on the local network join, and print a QR code"
    )
    parser.set_defaults(run=_serve)
    commands = parser.add_subparsers(title="commands", metavar="[COMMAND]", prog="palace")

    def command(name: str, summary: str, epilog: str | None = None) -> argparse.ArgumentParser:
        description = f"{summary[0].upper()}{summary[1:]}."
        return commands.add_parser(name, help=summary, description=description, epilog=epilog)

    check = command(
        "check",
        "referee written records of rounds",
        "Exit status: 0 if no entry was refused, 1 if one was, 2 if a file could not be read.",
    )
    check.add_argument("--json", action="store_true", help="print one JSON object for each entry")
    check.add_argument("files", metavar="FILE", nargs="+", help="a record, or - for standard input")
    check.set_defaults(run=_check)

    export = command("export", "write a backup of all players, rule sets and sessions")
    export.add_argument("file", metavar="FILE", type=Path, help="the file to write")
    export.add_argument("--csv", action="store_true", help="write the results as a spreadsheet instead")
    export.add_argument("--group", metavar="NAME", help="write only this group")
    _add_data_option(export)
    export.set_defaults(run=_export)

    restore = command("import", "bring in a backup, a group's file or a sheet of scores")
    source = restore.add_mutually_exclusive_group(required=True)
    source.add_argument(
        "file", metavar="FILE", type=Path, nargs="?", help="a backup, or a CSV, TSV or xlsx file"
    )
    source.add_argument("--undo", action="store_true", help="take back the last import")
    restore.add_argument("--dry-run", action="store_true", help="show what would change, and store nothing")
    restore.add_argument(
        "--group",
        metavar="NAME",
        action="append",
        help="the group that gets it, which is made if need be; once for each of a backup's unknown groups",
    )
    restore.add_argument("--worksheet", metavar="NAME", help="which of a workbook's sheets to read")
    restore.add_argument("--year", help="the year of totals or dates that have none")
    for flags, (choices, meaning) in _ANSWERS.items():
        restore.add_argument(*flags.split(), choices=choices.split(), help=meaning)
    for flag, (form, meaning) in _CORRECTIONS.items():
        restore.add_argument(flag, metavar=form, type=_pair, action="append", default=[], help=meaning)
    restore.add_argument(
        "--bring-back", action="store_const", const="yes", help="also restore what was deleted here"
    )
    _add_data_option(restore)
    restore.set_defaults(run=_import)

    build = command("build-web", "build the offline app as a folder of static files")
    build.add_argument(
        "target",
        metavar="DIR",
        type=Path,
        help="the folder to write, or a name that ends in .zip for one file",
    )
    build.add_argument(
        "--base",
        metavar="PATH",
        default="",
        help="tie the site to this URL path (default: it works from any folder)",
    )
    build.set_defaults(run=_build_web)
    return parser


def _add_data_option(parser: argparse.ArgumentParser, default: str | None = argparse.SUPPRESS) -> None:
    # A command's own default would overwrite a --data given before the command.
    parser.add_argument(
        "--data",
        metavar="DIR",
        default=default,
        help="data folder (default: palace in your user data folder)",
    )


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _pair(text: str) -> tuple[str, str]:
    which, _, said = text.rpartition("=")
    if not (which and said):
        raise argparse.ArgumentTypeError(f"“{text}” lacks a = between two words")
    return which, said


def _serve(options: argparse.Namespace) -> int:
    from companion.hosts.address import Address
    from companion.hosts.data_folder import held_store

    with (
        held_store(_folder(options)) as (store, claim),
        Address(options.host, options.port, lan=options.lan) as address,
    ):
        from companion.hosts.server import serve

        return 0 if serve(store, claim, address, open_browser=not options.no_browser) else FAILED


def _check(options: argparse.Namespace) -> int:
    from companion.check import check

    return check(options.files, options.json)


def _export(options: argparse.Namespace) -> int:
    from companion.hosts.data_folder import export_file

    print(export_file(_folder(options), options.file, options.group, as_csv=options.csv))
    return 0


def _import(options: argparse.Namespace) -> int:
    from companion.hosts.import_command import run_import

    topics = ("--worksheet", "--year", "--bring-back", *(flags.split()[0] for flags in _ANSWERS))
    said = {flag[2:]: answer for flag in topics if (answer := getattr(options, flag[2:].replace("-", "_")))}
    if said.get("overlap") == "keep":
        said["overlap"] = "skip"
    said |= {f"{flag[2:]}={which}": to for flag in _CORRECTIONS for which, to in getattr(options, flag[2:])}
    print(run_import(_folder(options), options.file, said, options.group or [], dry_run=options.dry_run))
    return 0


def _build_web(options: argparse.Namespace) -> int:
    from companion.hosts.web_build import BuildError, build_web

    try:
        build_web(options.target, options.base, lambda line: print(line, flush=True))
    except BuildError as error:
        _complain(error)
        return FAILED
    return 0


def _folder(options: argparse.Namespace) -> Path:
    from platformdirs import user_data_dir

    folder = options.data or user_data_dir("palace", appauthor=False)
    return Path(folder).expanduser().resolve()


def _complain(cause: object) -> None:
    print(f"palace: {cause}", file=sys.stderr)
