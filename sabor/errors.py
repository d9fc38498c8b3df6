"""The errors that users are meant to read."""

import json
from importlib.util import find_spec


class SaborError(Exception):
    """A problem that the user can mend. The message is one line and names the cause."""


def require(extra: str, *modules: str) -> None:
    """Refuse, with the command that installs it, where an optional extra is missing."""
    if missing := [module for module in modules if find_spec(module) is None]:
        raise SaborError(
            f"this needs the '{extra}' extra ({', '.join(missing)} missing); {_installing(extra)}"
        )


def _installing(extra: str) -> str:
    """From where this copy came: on a package index, the name may be someone else's."""
    from importlib.metadata import distributions

    records = (found.read_text("direct_url.json") for found in distributions(name="sabor"))
    origin = json.loads(next(filter(None, records), "{}"))
    if git := origin.get("vcs_info"):
        url = f"{git['vcs']}+{origin['url']}@{git['commit_id']}"
    elif "archive_info" in origin:
        url = origin["url"]
    else:
        return f'in your copy of sabor, run: pip install ".[{extra}]"'
    return f'run: pip install "sabor[{extra}] @ {url}"'
