"""The project's own data set, drawn from WOLD and KeyPano.

`cldfbench_sabor.py` writes it as CLDF, and `sabor.datasets.bundled` gives its core as a word list.
"""
