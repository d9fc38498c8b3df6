"""The package as a whole: its names, its imports, and the examples of docs/api.md."""

import ast
import configparser
import json
import pkgutil
import re
import shutil
import subprocess
import sys
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

import sabor as package
from sabor import cli, commands
from sabor.errors import SaborError, require

ROOT = Path(__file__).parents[1]
# cldfbench opens the catalogs through these, and leaves it to a dataset to ask for them.
CATALOGS = {"pyclts", "pyconcepticon", "pyglottolog"}
DATA = {"ety"}  # only its files are read


def canonical(name):
    return name.lower().replace("_", "-")


def imported(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.partition(".")[0]


def test_what_is_imported_is_declared_and_what_is_declared_is_imported():
    setup = configparser.ConfigParser()
    setup.read(ROOT / "setup.cfg", "utf-8")
    extras = setup["options.extras_require"]
    optional = "".join(extras[name] for name in ("text", "neural", "notebook"))
    lines = setup["options"]["install_requires"] + optional
    declared = {canonical(name) for name in re.findall(r"^[\w-]+", lines, re.MULTILINE)}
    sources = [ROOT / "cldfbench_sabor.py", *(ROOT / "sabor").rglob("*.py")]
    modules = {name for path in sources for name in imported(path)}
    homes = packages_distributions()
    outside = modules - {"sabor", *sys.stdlib_module_names}
    assert {canonical(homes.get(name, [name])[0]) for name in outside} == declared - CATALOGS - DATA


def test_the_overview_has_every_command(sabor):
    names = sorted(module.name for module in pkgutil.iter_modules(commands.__path__))
    assert sorted(cli.COMMANDS) == names
    assert sorted(re.findall(r"^  (\w+)  +[A-Z]", sabor().out, re.MULTILINE)) == names


def test_help_imports_nothing_heavy():
    code = "import sys, sabor.cli; sabor.cli.main([]); print(*sys.modules, file=sys.stderr)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert not {"numpy", "lingpy", "pycldf", "pysem", "jinja2"} & set(done.stderr.split())


def test_every_public_name_is_there_and_documented():
    page = (ROOT / "docs" / "api.md").read_text("utf-8")
    assert [n for n in package.__all__ if getattr(package, n) and f"`{n}" not in page] == []


def test_the_examples_of_the_api_page_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples", "examples")
    shutil.copytree(ROOT / "tests" / "data", "tests/data")
    page = (ROOT / "docs" / "api.md").read_text("utf-8")
    names = {}
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(example, names)
    assert "kawallu < Spanish caballo" in capsys.readouterr().out
    assert Path("loans.html").is_file() and Path("closest.xlsx").is_file()
    assert names["counts"].f1 > 0.8


def test_the_readme_s_example_finds_what_it_shows_with_no_dictionaries(sabor):
    assert sabor("detect", ROOT / "examples" / "words.csv", "--output", "loans.tsv").status == 0
    names = ("DOCULECT", "FORM", "CONCEPT", "SOURCE_LANGUAGE", "SOURCE_FORM")
    words = package.read_wordlist("loans.tsv", keep_output=True)
    found = {f"| {' | '.join(word.cells[name] for name in names)} |" for word in words}
    table = (ROOT / "README.md").read_text("utf-8").partition("| Source word |")[2]
    shown = table.partition("\n\n")[0].splitlines()[2:]
    assert shown and found.issuperset(shown)


@pytest.mark.parametrize(
    ("origin", "command"),
    [
        ({"url": "file:///a", "dir_info": {}}, '".[text]"'),
        ({"url": "file:///a.whl", "archive_info": {}}, '"sabor[text] @ file:///a.whl"'),
        (
            {"url": "file:///a", "vcs_info": {"vcs": "git", "commit_id": "1f"}},
            '"sabor[text] @ git+file:///a@1f"',
        ),
    ],
)
def test_a_missing_extra_comes_from_where_sabor_came(tmp_path, monkeypatch, origin, command):
    (tmp_path / "sabor-1.dist-info").mkdir()
    (tmp_path / "sabor-1.dist-info" / "direct_url.json").write_text(json.dumps(origin))
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(SaborError, match=re.escape(f"run: pip install {command}")):
        require("text", "a_module_that_is_not_there")


def test_a_plain_list_is_read_without_the_libraries_of_other_formats():
    code = "import sys, sabor; sabor.read_wordlist(sys.argv[1]); print(*sys.modules)"
    words = [sys.executable, "-c", code, ROOT / "tests" / "data" / "invented.tsv"]
    loaded = set(subprocess.check_output(words, text=True).split())
    assert "sabor.io" in loaded
    assert not {"charset_normalizer", "pycldf", "python_calamine", "scipy", "xlsxwriter"} & loaded
