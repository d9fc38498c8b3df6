"""`sabor NAME`: the commands of `cldfbench sabor.NAME`, without the import of pylexibank.

Until `main` runs, Ctrl-C gives a traceback. So this module imports next to nothing at its top.
"""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType

from sabor import __version__

JOBS = {
    "Find loans in a word list": ("detect", "word", "check", "monolingual", "fit", "donors"),
    "Find borrowings in running text": ("tag", "track", "rank"),
    "Run the published methods": ("closest", "closest_exp", "cognate", "least", "classifier"),
    "Measure": ("evaluate", "crossvalidate", "splitdata", "subsplit", "describe"),
}
COMMANDS = [name for names in JOBS.values() for name in names]


def _module(name: str) -> ModuleType:
    return import_module(f"sabor.commands.{name}")


def _overview() -> str:
    lines = []
    for job, names in JOBS.items():
        lines.append(f"{job}:")
        for name in names:
            summary = (_module(name).__doc__ or "").strip().splitlines()[0]
            lines.append(f"  {name:15}{summary}")
        lines.append("")
    return "\n".join([*lines, "`sabor COMMAND --help` explains a command."])


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command. Without `argv` it is the command line's, and the process is ours."""
    try:
        return _as_program() if argv is None else _run(list(argv))
    except KeyboardInterrupt:
        print("sabor: interrupted", file=sys.stderr)
        return 130  # console.INTERRUPTED, whose import may be what was interrupted


def _as_program() -> int:
    import signal

    from sabor._util.garbage import rare_collections

    # Our matrices are small. Idle threads of NumPy and SciPy would only spin, from import on.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        with rare_collections(final=True):
            return _run(sys.argv[1:])
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # nothing is left to interrupt


def _run(words: list[str]) -> int:
    import argparse

    layout = argparse.RawDescriptionHelpFormatter
    if words and words[0] in COMMANDS:
        module = _module(words[0])
        parser = argparse.ArgumentParser(
            prog=f"sabor {words[0]}", description=module.__doc__, formatter_class=layout
        )
        if hasattr(module, "register"):
            module.register(parser)
        parser.set_defaults(command_line=words)
        return module.run(parser.parse_args(words[1:]))
    parser = argparse.ArgumentParser(
        prog="sabor",
        usage="sabor COMMAND ...",
        description="Find loanwords: which words are borrowed, from where, and how surely.",
        epilog=_overview(),
        formatter_class=layout,
    )
    parser.add_argument("--version", action="version", version=f"sabor {__version__}")
    parser.add_argument("command", nargs="?", choices=COMMANDS, help=argparse.SUPPRESS)
    parser.parse_args(words[:1])
    parser.print_help()
    return 0
