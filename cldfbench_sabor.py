"""The Lexibank dataset."""

import pylexibank


class Dataset(pylexibank.Dataset):
    id = "sabor"
