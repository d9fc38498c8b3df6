"""The errors that users are meant to read."""

from importlib.util import find_spec


class SaborError(Exception):
    """A problem that the user can mend. The message is one line and names the cause."""


def require(extra: str, *modules: str) -> None:
    """Refuse, with the command that installs it, where an optional extra is missing."""
    if missing := [module for module in modules if find_spec(module) is None]:
        raise SaborError(
            f"this needs the '{extra}' extra ({', '.join(missing)} missing); "
            f'in your copy of sabor, run: pip install ".[{extra}]"'
        )
