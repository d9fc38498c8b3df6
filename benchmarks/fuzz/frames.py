"""DataFrames with odd cells, headings and indexes, read, given back as a frame and read again."""

import datetime
import random

import numpy as np
import pandas as pd
from lists import LONG, WIDE, all_loans, check

ODD = (
    *(None, pd.NA, pd.NaT, float("nan"), float("inf"), True, 0, -1.5, 10**30, np.float32(615)),
    *("", " ", "\n", "\0", "\ud800", "#", "Form", "DETECTED", b"\xff", [], ["a", None], {"a": 1}),
    *(np.array(["k", "a"]), np.array(1), datetime.date(2020, 1, 1), pd.Timedelta(1)),
)


def frame_of(data, delimiter):
    rows = [line.split(delimiter) for line in data.decode(errors="ignore").splitlines()] or [[]]
    width, chance = max(map(len, rows)), random.Random(data)
    cells = np.full((len(rows), width), None, object)
    for number, row in enumerate(rows):
        cells[number, : len(row)] = row
    for _ in range(chance.randint(0, 3) if width else 0):
        cells[chance.randrange(len(rows)), chance.randrange(width)] = chance.choice(ODD)
    headings = [h if pd.api.types.is_hashable(h) else str(h) for h in cells[0]]
    frame = pd.DataFrame(cells[1:], columns=pd.Index(headings, object), dtype=object)
    if width and chance.random() < 0.3:
        frame = frame.iloc[:, 1:].set_axis(pd.Index(cells[1:, 0], object, name=headings[0]))
    return frame


def round_trip(frame):
    wordlist = check(frame)
    analysis = all_loans(wordlist)
    analysis._repr_html_().encode()
    again = check(analysis.to_dataframe())
    assert [(f.id, f.sounds, f.label) for f in again] == [
        (f.id, f.sounds, f.label) for f in wordlist
    ]


TARGETS = [
    (lambda data: round_trip(frame_of(data, "\t")), [LONG.partition("\n")[2]]),
    (lambda data: round_trip(frame_of(data, ";")), [WIDE.partition("\n")[2]]),
]
