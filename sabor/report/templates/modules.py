"""JavaScript modules joined into one script, since a page that is one file cannot import any.

The modules may use `import { a, b } from "./name.js";`, and `export` before `const` or `function`.
"""

import re
from graphlib import TopologicalSorter

from sabor.report.templates import asset

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./([\w.]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|(?:async )?function) ([\w$]+))", re.MULTILINE)


def bundle(package: str, folder: str, entry: str) -> str:
    """`entry` and all that it imports, each module in a scope of its own."""
    sources, imports, waiting = {}, {}, [entry]
    while waiting:
        if (name := waiting.pop()) not in sources:
            sources[name] = asset(package, f"{folder}/{name}")
            imports[name] = [other for _, other in _IMPORT.findall(sources[name])]
            waiting += imports[name]
    parts = ["const modules = {};"]
    for name in TopologicalSorter(imports).static_order():
        exported = ", ".join(one for _, one in _EXPORT.findall(sources[name]))
        body = _EXPORT.sub(r"\1", _IMPORT.sub(r'const \1 = modules["\2"];', sources[name]))
        parts.append(f'modules["{name}"] = (() => {{\n{body}return {{ {exported} }};\n}})();')
    return "\n".join(parts)
