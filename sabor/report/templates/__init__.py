"""What sabor's web pages share: their look, and the safe way to inline data and scripts."""

import base64
import hashlib
import json
from importlib.resources import files

from jinja2 import Environment, StrictUndefined, Template


def asset(package: str, name: str) -> str:
    return files(package).joinpath(name).read_text("utf-8")


def template(package: str, name: str) -> Template:
    """One that escapes all it is given."""
    jinja = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return jinja.from_string(asset(package, name))


BASE_STYLE = asset(__name__, "base.css")


def stylesheet(package: str, name: str) -> str:
    """A page's own rules, after those that all pages have."""
    return BASE_STYLE + asset(package, name)


def inline_json(value: object) -> str:
    """With `<` escaped, nothing that a user wrote can end the script element."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def policy_hash(text: str) -> str:
    """How a Content-Security-Policy names the one inline script or style that it allows."""
    return f"sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}"
