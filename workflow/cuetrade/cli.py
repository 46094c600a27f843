"""The `cuetrade` command. Each subcommand imports what it needs, so that --help answers at once."""

import argparse
import io
import sys
from pathlib import Path
from typing import Any

from cuetrade import __version__
from cuetrade.errors import CuetradeError

TARGETS = (
    "check, align, cues, weighting, simulations, classifiers, recognition, asynchrony, trading, "
    "stimuli, continua, report, all (the default)"
)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # Windows gives a pipe a code page without IPA
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = _parser()
    options, others = parser.parse_known_args()
    if others and options.command is not _run:
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    options.others = others
    try:
        options.command(options)
    except (CuetradeError, OSError) as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit("Stopped.")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cuetrade", description="From a speech corpus to how much each acoustic cue counts."
    )
    parser.add_argument("--version", action="version", version=f"cuetrade {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    init = commands.add_parser("init", help="inspect a corpus and write a config for it")
    init.add_argument("corpus", type=Path, metavar="CORPUS", help="the folder of recordings")
    init.add_argument("--language", help="a code such as en or nl")
    init.add_argument(
        "--output", type=Path, default=Path("study.yaml"), metavar="FILE", help="(study.yaml)"
    )
    init.set_defaults(command=_init)

    run = commands.add_parser(
        "run",
        help="run the pipeline, with results under the current folder",
        usage="cuetrade run [TARGET ...] [--configfile FILE] [--cores N] [Snakemake's options]",
        description=f"Targets: {TARGETS}. All cores are used unless --cores says otherwise.",
        allow_abbrev=False,
    )
    run.add_argument("--profile", help="slurm, or a Snakemake profile of your own")
    run.add_argument("--verbose", action="store_true", help="show all that Snakemake prints")
    run.set_defaults(command=_run)

    review = commands.add_parser("review", help="prepare tokens for correction in Praat")
    _add_review_options(review)
    review.set_defaults(command=_review)

    for command in (run, review):
        command.add_argument(
            "--configfile",
            type=Path,
            action="append",
            default=[],
            metavar="FILE",
            help="the study's config; without one, the demo corpus. Repeat it to add another",
        )
    return parser


def _add_review_options(review: argparse.ArgumentParser) -> None:
    review.add_argument("--doubtful", type=int, metavar="N", help="least confident tokens (20)")
    review.add_argument("--random", type=int, metavar="N", help="random tokens (30)")
    review.add_argument("--rater", metavar="NAME", help="give the same tokens to a further rater")
    listed: dict[str, Any] = {"nargs": "+", "action": "extend", "default": []}
    choice = review.add_argument_group(
        "choosing tokens", "All that fit are taken, unless --random or --doubtful gives a number."
    )
    choice.add_argument("--speaker", **listed)
    choice.add_argument("--word", **listed)
    choice.add_argument("--status", **listed, help="such as mismatched; excluded: all unusable")
    choice.add_argument("--token", **listed, help="as in the column token")
    choice.add_argument("--where", **listed, metavar="CONDITION", help='such as "vot_ms > 100"')
    tiers = review.add_argument_group("importing your own labels instead")
    tiers.add_argument("--import", dest="folder", type=Path, help="a folder of TextGrids")
    tiers.add_argument("--tier", default="vot", help="the tier to import (vot)")
    tiers.add_argument("--labels", **listed, metavar="LABEL", help='only these, such as "vot*"')


def _init(options: argparse.Namespace) -> None:
    from cuetrade.commands.init import run

    run(options.corpus, options.output, options.language)


def _run(options: argparse.Namespace) -> None:
    from cuetrade.commands.run import run
    from cuetrade.settings.files import read_configs

    config = read_configs(options.configfile)
    sys.exit(run(config, options.others, options.profile, verbose=options.verbose))


def _review(options: argparse.Namespace) -> None:
    from cuetrade.commands import review
    from cuetrade.review.choosing import Choice
    from cuetrade.settings.files import read_configs
    from cuetrade.settings.study import load_study

    study = load_study(read_configs(options.configfile))
    choice = Choice(*(getattr(options, name) for name in Choice._fields))
    if not options.folder:
        if options.labels:
            raise CuetradeError("--labels goes with --import")
        review.run(study, options.doubtful, options.random, choice, options.rater)
    elif any(choice) or (options.doubtful, options.random) != (None, None):
        raise CuetradeError("--import takes only --tier, --labels and --rater")
    else:
        review.run_import(study, options.folder, options.tier, options.labels, options.rater)
