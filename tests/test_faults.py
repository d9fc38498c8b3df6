"""A command that is stopped leaves earlier work whole and says so, under both programs."""

import logging
import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from sabor import cli
from sabor.sounds.classes import import_lingpy

TESTS = Path(__file__).parent
PROGRAMS = ["sabor", "cldfbench"]
LIST = ["list.tsv", "--donor", "Lendish"]
COMMANDS = {
    "detect": [*LIST, "--output", "loans.xlsx"],
    "closest": ["--file", *LIST],
    "splitdata": ["--file", "list.tsv", "--k", "2", "--force"],
    "tag": ["list.tsv", "--model", f"{TESTS}/stored/tagger-1.tagger", "--output", "tagged.html"],
}
STATUSES = {"full disk": 1, "SIGINT": 130, "SIGTERM": 143, "SIGKILL": -9}

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals, limits and permissions")


@pytest.fixture(scope="module")
def call():
    import_lingpy()  # before pylexibank does, which two test processes cannot do at once
    from cldfbench.__main__ import main

    def run(program, name, *words):
        if program == "sabor":
            return cli.main([name, *words])
        return main(["--no-config", f"sabor.{name}", *words], log=logging.getLogger(__name__))

    return run


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working directory, with a list and a reviewed workbook in it."""
    work = tmp_path / "work"
    work.mkdir()
    monkeypatch.chdir(work)
    shutil.copy(TESTS / "data" / "invented.tsv", "list.tsv")
    shutil.copy(TESTS / "stored" / "workbook-1.xlsx", "reviewed.xlsx")
    return work


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def with_fault(fault, call, *words):
    """In a child process: meet the fault just before the new output would take its place."""
    import resource

    signal.signal(signal.SIGINT, signal.default_int_handler)
    if fault == "full disk":
        resource.setrlimit(resource.RLIMIT_FSIZE, (600, 600))
    else:
        os.fsync = lambda _: signal.raise_signal(signal.Signals[fault])
    sys.exit(call(*words))


@posix
@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.parametrize("program", PROGRAMS)
def test_a_stopped_command_leaves_earlier_output_whole(call, folder, capfd, program, name):
    assert call(program, name, *COMMANDS[name]) == 0
    listed = folder / "list.tsv"
    listed.write_bytes(b"".join(listed.read_bytes().splitlines(keepends=True)[:-1]))
    before = contents(folder)
    for fault, status in STATUSES.items():
        capfd.readouterr()
        child = multiprocessing.get_context("fork").Process(
            target=with_fault, args=(fault, call, program, name, *COMMANDS[name])
        )
        child.start()
        child.join()
        said = capfd.readouterr().err
        for scratch in list(folder.rglob(".sabor-*")) if fault == "SIGKILL" else ():
            shutil.rmtree(scratch, ignore_errors=True)  # one may lie inside another
        assert (fault, child.exitcode, contents(folder)) == (fault, status, before)
        assert "Traceback" not in said
        assert fault != "full disk" or ("too large" in said and ".sabor-" not in said)


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_reviewed_workbook_is_never_replaced(call, folder, capsys, program):
    before = contents(folder)
    for source, cause in (("list.tsv", "input lacks"), ("reviewed.xlsx", "replace the input")):
        assert call(program, "detect", source, "--output", "reviewed.xlsx") == 1
        assert cause in capsys.readouterr().err
    assert contents(folder) == before


@pytest.fixture
def as_user():
    """The words before a command that make it heed permissions, as root does not."""
    if os.geteuid():
        return []
    words = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
    if not shutil.which("setpriv") or subprocess.run([*words, "true"]).returncode:
        pytest.skip("root needs setpriv to be refused a folder")
    return words


@posix
@pytest.mark.parametrize("program", [["sabor", "detect"], ["cldfbench", "sabor.detect"]])
def test_an_unwritable_folder_is_refused(call, folder, as_user, program):
    shutil.copy("list.tsv", "loans.tsv")
    before = contents(folder)
    folder.chmod(0o555)
    words = [*as_user, sys.executable, "-m", *program, *LIST, "--output", "loans.tsv"]
    done = subprocess.run(words, capture_output=True, text=True)
    folder.chmod(0o755)
    assert (done.returncode, contents(folder)) == (1, before)
    assert done.stderr.endswith("cannot be written to\n")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_results_that_find_no_room_are_a_failure(folder):
    with open("/dev/full", "w") as full:
        words = [sys.executable, "-m", "sabor", "check", "list.tsv"]
        done = subprocess.run(words, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert done.stderr.count("\n") == 1 and "No space left" in done.stderr


def test_results_are_utf_8_in_any_locale(folder):
    words = [sys.executable, "-m", "sabor", "check", "reviewed.xlsx", "--words"]
    done = subprocess.run(
        words, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert done.returncode == 0 and "k a w a ʎ u" in done.stdout.decode()


@posix
def test_a_pipe_is_not_replaced_by_a_file(sabor):
    os.mkfifo("out.tsv")
    done = sabor("detect", TESTS / "data" / "invented.tsv", "--output", "out.tsv")
    assert done.status == 1 and "name a file" in done.err
    assert Path("out.tsv").is_fifo()


@pytest.mark.parametrize("program", PROGRAMS)
@pytest.mark.parametrize(
    "words",
    [
        ["track", "query", "news.db", "podcast", "--outlet=--"],
        ["detect", "list.tsv", "--output=--"],
        ["crossvalidate", "2", "--method=--"],
        ["track", "query", "--", "news.db", "--"],
    ],
)
def test_two_dashes_are_no_value(call, folder, capsys, monkeypatch, program, words):
    if program == "cldfbench":
        monkeypatch.setattr(sys, "argv", [program, *words])
    assert call(program, *words) == 1
    said = capsys.readouterr().err
    assert said.count("\n") == 1 and "-- is no" in said


@posix
@pytest.mark.parametrize("module", ["argparse", "sabor.options", "datetime", "numba"])
def test_ctrl_c_during_an_import_is_one_line(folder, module):
    script = f"""
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
class Impatient:
    def find_spec(self, name, *_):
        if name == {module!r}:
            signal.raise_signal(signal.SIGINT)
sys.meta_path.insert(0, Impatient())
from sabor.cli import main
sys.exit(main())
"""
    words = [sys.executable, "-c", script, "closest", *COMMANDS["closest"]]
    done = subprocess.run(words, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "sabor: interrupted\n")


@pytest.mark.parametrize("program", PROGRAMS)
@pytest.mark.parametrize("name", cli.COMMANDS)
def test_every_command_explains_itself(call, capsys, program, name):
    with pytest.raises(SystemExit) as stop:
        call(program, name, "--help")
    said = capsys.readouterr()
    assert (stop.value.code, said.err) == (0, "")
    assert name in said.out.splitlines()[0]
