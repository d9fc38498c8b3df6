"""Find loanwords in word lists and running text. docs/api.md describes the names below.

Each is imported on first use, so that commands start quickly; __init__.pyi lists them.
"""

import lazy_loader

__version__ = "1.0.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
