"""Find loanwords in word lists and running text. docs/api.md describes the names below.

Each is imported on first use, so that commands start quickly; __init__.pyi lists them.
"""

__version__ = "1.0.0"


def __getattr__(name: str) -> object:
    """Even lazy_loader waits to be needed: Ctrl-C during this import would give a traceback."""
    import lazy_loader

    find, _, names = lazy_loader.attach_stub(__name__, __file__)
    return names if name == "__all__" else find(name)


def __dir__() -> object:
    return __getattr__("__all__")
