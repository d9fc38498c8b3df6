"""Install sabor as a stranger would, and use it: empty venv, read-only, offline, cold caches.

    python scripts/check_install.py          from a wheel built here
    python scripts/check_install.py --git    from this repository's URL, as last committed

Needs only Python and git, on Linux or macOS. The cldfbench step needs SABOR_MIRROR. Where
SABOR_CACHE is set, the lexicons' indexes are copied there afterwards, for the tests to use.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from scratch import ROOT, copy_checkout

# Ends any process of the venv that reaches for a network, before it gets there.
OFFLINE = """\
import os, sys

def refuse(event, arguments):
    connects = event == "socket.connect" and isinstance(arguments[1], tuple)
    if connects or event in ("socket.getaddrinfo", "socket.gethostbyname"):
        print("reached for the network:", arguments, file=sys.stderr, flush=True)
        os._exit(97)

sys.addaudithook(refuse)
"""
# Root writes anywhere unless it gives up the right to.
AS_USER = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]


def check(holds: object, claim: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {claim}")
    print(f"ok: {claim}", flush=True)


def build_wheel(pip: Path, folder: Path) -> Path:
    source = copy_checkout(folder / "source")
    wanted = {p.relative_to(source).as_posix() for p in source.glob("sabor/**/*") if p.is_file()}
    subprocess.run([pip, "wheel", "-qq", "--no-deps", "--wheel-dir", folder, source], check=True)
    shutil.rmtree(source)
    (wheel,) = folder.glob("sabor-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        missing = sorted(wanted - set(archive.namelist()))
    check(not missing, f"the wheel holds all {len(wanted)} files of the package {missing or ''}")
    return wheel


def snapshot(folder: Path) -> dict[Path, int]:
    return {path: path.lstat().st_mtime_ns for path in folder.rglob("*")}


class Stranger:
    """Someone with a new home folder, who cannot write to the venv."""

    def __init__(self, venv: Path, home: Path) -> None:
        home.mkdir()
        self.home = home
        self.environment = {"HOME": str(home), "PATH": f"{venv}/bin{os.pathsep}{os.defpath}"}
        self.environment["SABOR_OFFLINE"] = "1"
        self.prefix = []
        if os.geteuid() == 0 and shutil.which("setpriv"):
            self.prefix = AS_USER if subprocess.run([*AS_USER, "true"]).returncode == 0 else []

    def run(self, line: str, status: int = 0) -> str:
        """What the command said on standard error."""
        done = subprocess.run(
            [*self.prefix, "sh", "-c", line],
            cwd=self.home,
            env=self.environment,
            capture_output=True,
            text=True,
        )
        if done.returncode != status:
            sys.exit(f"FAILED: `{line}` exited with {done.returncode}\n{done.stderr[-3000:]}")
        return done.stderr

    def run_twice_at_once(self, line: str) -> None:
        with ThreadPoolExecutor() as pool:
            list(pool.map(self.run, (line.format(name) for name in "ab")))


def hand_on_indexes(home: Path) -> None:
    """An index is named after what it was made from, so it serves any copy of the same code."""
    if cache := os.environ.get("SABOR_CACHE"):
        for name in ("indexes", "closeness"):
            (built,) = home.rglob(f"sabor/{name}")
            shutil.copytree(built, Path(cache, name), dirs_exist_ok=True)


def use(venv: Path, folder: Path, source: str) -> None:
    user = Stranger(venv, folder / "home")
    if user.prefix or os.geteuid():
        user.run(f"! touch '{venv}/probe'")
    user.run('python -c \'import sys; sys.audit("socket.gethostbyname", "")\'', 97)

    shutil.copy(ROOT / "examples" / "words.csv", user.home)
    user.run_twice_at_once("sabor detect words.csv --donor Spanish --output {}.xlsx")
    one, other = ((user.home / f"{name}.xlsx").read_bytes() for name in "ab")
    check(one == other, "two first runs of detect at once write the same workbook")
    hand_on_indexes(user.home)

    user.run("sabor track add news.db https://example.org/rss --language es")
    advice = user.run("sabor track run news.db", 1)
    check(f'pip install "sabor[text] @ {source}' in advice, "a missing extra names its command")

    if not os.environ.get("SABOR_MIRROR"):
        print("skipped: cldfbench sabor.classifier needs SABOR_MIRROR")
        return
    user = Stranger(venv, folder / "another home")
    user.environment["SABOR_MIRROR"] = str(Path(os.environ["SABOR_MIRROR"]).resolve())
    # cldfbench imports LingPy before it reaches sabor, and two first imports break each other.
    user.run("cldfbench sabor.classifier --help")
    user.run_twice_at_once("cldfbench sabor.classifier --label {}")
    stored = [path.read_bytes() for path in user.home.glob("store/*.tsv")]
    check(
        len(stored) == 2 and stored[0] == stored[1] and stored[0].count(b"\n") > 12_000,
        "two first runs of cldfbench sabor.classifier at once judge the bundled list alike",
    )


def main(from_git: bool) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        venv, pip = folder / "venv", folder / "venv" / "bin" / "pip"
        subprocess.run([sys.executable, "-m", "venv", venv], check=True)
        source = f"git+{ROOT.as_uri()}" if from_git else build_wheel(pip, folder).as_uri()
        subprocess.run([pip, "install", "-qq", source], check=True)
        (packages,) = venv.glob("lib/python*/site-packages")
        (packages / "offline.py").write_text(OFFLINE)
        (packages / "offline.pth").write_text("import offline\n")
        subprocess.run([venv / "bin" / "python", "-m", "compileall", "-q", packages / "offline.py"])
        subprocess.run(["chmod", "-R", "a-w", venv], check=True)
        before = snapshot(venv)
        use(venv, folder, source)
        check(snapshot(venv) == before, "nothing was written into the venv")


if __name__ == "__main__":
    main("--git" in sys.argv[1:])
