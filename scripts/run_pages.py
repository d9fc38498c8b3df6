"""Run the commands that Markdown pages show, each page in a scratch copy of the checkout.

    python scripts/run_pages.py README.md docs/walkthrough.md

A command is a line that starts with `$ ` in a `console` block; a backslash continues it. A line in
an `sh` block that starts by making a venv counts too. Of commands joined by `&&`, those that
install sabor or run its tests are passed over, since .ci/run does that. SABOR_MIRROR must hold the
data sets, and the catalogs under catalogs/.
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from scratch import copy_checkout

BLOCK = re.compile(r"^```(console|sh)\n(.*?)^```", re.DOTALL | re.MULTILINE)
COMMANDS = {
    "console": re.compile(r"^\$ ((?:.*\\\n)*.*)", re.MULTILINE),
    "sh": re.compile(r"^python3? -m venv .*", re.MULTILINE),
}
OUTPUT = re.compile(r"--output[ =]([^\s$\"']+)")
SET_UP = re.compile(
    r"git clone |cd sabor$|python3? -m venv |(source|\.) \.venv/|pip install |pytest\b"
    r"|export (CATALOGS|SABOR_MIRROR)="
)


def script_of(page: Path) -> str:
    lines = []
    for kind, block in BLOCK.findall(page.read_text("utf-8")):
        for command in (c for line in COMMANDS[kind].findall(block) for c in line.split(" && ")):
            if not SET_UP.match(command):
                lines += [f"echo {shlex.quote(f'$ {command}')}", command]
                # cldfbench exits 0 on some failures, so the status alone proves too little.
                lines += [f"ls -d {name} >/dev/null" for name in OUTPUT.findall(command)]
    return "\n".join(lines)


def main(pages: list[str]) -> None:
    if not os.environ.get("SABOR_MIRROR"):
        sys.exit("set SABOR_MIRROR")
    mirror = Path(os.environ["SABOR_MIRROR"]).resolve()
    environment = os.environ | {"SABOR_MIRROR": str(mirror), "CATALOGS": str(mirror / "catalogs")}
    for page in pages:
        if not (script := script_of(Path(page))):
            sys.exit(f"{page} shows no command")
        with tempfile.TemporaryDirectory() as folder:
            words = ["bash", "-e", "-o", "pipefail", "-c", script]
            if subprocess.run(words, cwd=copy_checkout(Path(folder)), env=environment).returncode:
                sys.exit(f"{page}: the last command above failed")


if __name__ == "__main__":
    main(sys.argv[1:])
