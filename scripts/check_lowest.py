"""Install the lowest versions that setup.cfg allows, import every module, and run the commands.

    python scripts/check_lowest.py

Needs uv, which the `dev` extra brings. The `neural` extra is left out for its size. Commands that
work on public data need SABOR_MIRROR.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from scratch import ROOT, copy_checkout

IMPORT_ALL = """
import importlib, pkgutil, sabor
for module in pkgutil.walk_packages(sabor.__path__, "sabor."):
    try:
        module.name == "sabor.__main__" or importlib.import_module(module.name)
    except ModuleNotFoundError as error:
        if error.name not in ("torch", "transformers"):
            raise
"""
PUBLISHED = "--file list.tsv --donor Lendish"
# Between them, these read and write every format and reach every dependency.
COMMANDS = f"""
detect words.csv --donor Spanish --output a.xlsx --output a.html --output a.csv --output a.cldf
check a.xlsx --words
check a.html
check a.cldf
check scripts.csv --words
fit list.tsv --output list.model
detect list.tsv --donor Lendish --model list.model --output b.tsv --output b.tex
detect list.tsv --donor Lendish --cognates --output b.nex
donors Spanish
word kawallu --meaning horse
monolingual list.tsv --donor Lendish --output c.tsv
monolingual list.tsv --method bag-of-sounds --jobs 2 --output d.tsv
evaluate --file c.tsv --donor Lendish
closest {PUBLISHED}
closest_exp {PUBLISHED}
cognate {PUBLISHED}
least {PUBLISHED}
classifier {PUBLISHED} --least dominant
splitdata --file list.tsv --k 2
crossvalidate 2 --donor Lendish --method cm_ned cl_rbf_simple cl_lr_simple
tag text.txt --language es --corpus-free --output tagged.html
rank posts.conll --native es --foreign en --output ranked.csv
track add news.db https://example.org/rss --language es
track feeds news.db
"""
WITH_MIRROR = ["describe", "tag text.txt --language es"]
INPUTS = {
    "scripts.csv": "Concept,Japanese,Mandarin,Russian\nwater,水,水,вода\nbread,パン,面包,хлеб\n",
    "text.txt": "El nuevo podcast habla de marketing y de cocina.\n",
    "posts.conll": "mira\tes\nmi\tes\nblog\ten\nde\tes\ncocina\tes\n\nthis\ten\nis\ten\ngood\ten\n",
}


def install(folder: Path) -> Path:
    """The Python of a new venv."""
    uv, python = [sys.executable, "-m", "uv", "--quiet"], folder / "venv" / "bin" / "python"
    subprocess.run([*uv, "venv", "--python", sys.executable, folder / "venv"], check=True)
    wanted = [
        "--resolution",
        "lowest-direct",
        "--editable",
        f"{copy_checkout(folder / 'code')}[text]",
    ]
    subprocess.run([*uv, "pip", "install", "--python", python, *wanted], check=True)
    return python


def main() -> None:
    lines = COMMANDS.strip().splitlines() + (WITH_MIRROR if os.getenv("SABOR_MIRROR") else [])
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        python = install(folder)
        shutil.copy(ROOT / "examples" / "words.csv", folder)
        shutil.copy(ROOT / "tests" / "data" / "invented.tsv", folder / "list.tsv")
        for file, text in INPUTS.items():
            (folder / file).write_text(text, "utf-8")
        environment = {key: value for key, value in os.environ.items() if key[:6] != "PYTHON"}
        environment |= {"SABOR_CACHE": str(folder / "cache"), "SABOR_OFFLINE": "1"}
        calls = {"import of every module": ["-c", IMPORT_ALL]}
        calls |= {f"sabor {line}": ["-m", "sabor", *line.split()] for line in lines}
        failed = False
        for title, words in calls.items():
            # With the mirror, `detect` would index all dictionaries, which takes minutes.
            mirror = {} if title.removeprefix("sabor ") in WITH_MIRROR else {"SABOR_MIRROR": ""}
            done = subprocess.run(
                [python, *words],
                cwd=folder,
                env=environment | mirror,
                capture_output=True,
                text=True,
            )
            print(f"FAILED: {title}\n{done.stderr[-3000:]}" if done.returncode else f"ok: {title}")
            failed |= bool(done.returncode)
    sys.exit(failed)


if __name__ == "__main__":
    main()
