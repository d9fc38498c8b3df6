"""Rank foreign words: borrowed or code-switched?

  sabor rank tweets.conll --native SPA --foreign ENG --output ranking.tsv
  sabor rank tweets.txt --native Spanish --foreign English --output ranking.csv

POSTS is CoNLL (a word, a tab and its tag on each line, and a blank line between posts), JSON Lines
({"author": ..., "tokens": [...], "tags": [...]} or {"author": ..., "text": ...}), or plain text
with a post on each line. Untagged posts are tagged first.

A high SCORE says that a word mostly stands alone inside native clauses, as borrowings do.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from sabor.console import command
from sabor.options import add_force


def register(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("posts", type=Path, metavar="POSTS")
    for side in ("native", "foreign"):
        meaning = f"the tag of {side} words (several: A,B); in untagged text, their language"
        add(f"--{side}", required=True, metavar="TAG", help=meaning)
    add("--output", type=Path, required=True, metavar="FILE", help="a .tsv or .csv file")
    add_force(parser)
    add("--format", choices=("conll", "jsonl", "text"), default="", help="default: found out")
    add("--train", type=Path, metavar="POSTS", help="tagged posts from which to tag untagged ones")
    add("--words", type=Path, metavar="FILE", help="rank only these words, one a line")
    add("--min-uses", type=int, default=1, metavar="N", help="rank words used at least N times")
    add("--clusters", type=int, metavar="K", help="of context vectors (default: by the elbow)")

    add = parser.add_argument_group("frequency baseline").add_argument
    add("--pairs", type=Path, metavar="TABLE", help="WORD, TRANSLATION and TRANSLITERATION")
    add("--press", type=Path, metavar="TEXT", help="newspaper text in which to count the pairs")

    add = parser.add_argument_group("comparison with speakers").add_argument
    add("--judgements", type=Path, metavar="TABLE", help="WORD, CHOICE or LPF, and AGE or GROUP")
    add("--agreement", type=Path, metavar="FILE", help="write all scores, also by bucket")


@command
def run(args: Namespace) -> None:
    from sabor.text.rank.job import perform

    perform(args)
