"""Mark unadapted borrowings in running text.

  sabor tag news.txt --language es --output news.html
  sabor tag --language eu --train corpus.conll --save basque.tagger
  cat posts.txt | sabor tag --model basque.tagger

For Spanish a tagger is trained, once, on a corpus of headlines. Other languages are tagged from
word frequencies and spelling alone, unless you give a corpus or a saved tagger.
"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

from sabor._util.guard import check_output, writing
from sabor._util.progress import progress
from sabor.console import command, say
from sabor.errors import SaborError
from sabor.options import add_force, number_within

if TYPE_CHECKING:
    from sabor.text.tag import Tagger


def register(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "file",
        nargs="?",
        type=Path,
        help="a sentence or paragraph a line (default: standard input)",
    )
    add("--language", help="of the text, by name or code: Spanish, es")
    add("--conll", action="store_true", help="the input is CoNLL, as a .conll file is taken to be")
    add(
        "--output",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="a .tsv, .jsonl, .html or .conll file; can be repeated (default: standard output)",
    )
    add(
        "--format",
        choices=("tsv", "jsonl", "html", "conll"),
        help="of standard output (default: tsv)",
    )
    add(
        "--threshold",
        type=number_within(0.05, 1),
        metavar="P",
        help="least probability to mark (default: 0.5)",
    )
    add("--donor", help="the language to look for (default: English, or a corpus's commonest)")
    add("--save", type=Path, metavar="FILE", help="keep the tagger, for --model")
    add_force(parser)
    choice = parser.add_mutually_exclusive_group().add_argument
    choice("--train", type=Path, metavar="CONLL", help="train on a corpus with BIO tags")
    choice("--model", type=Path, metavar="FILE", help="use a saved tagger")
    choice("--corpus-free", action="store_true", help="use word frequencies and spelling alone")


@command
def run(args: Namespace) -> None:
    from sabor.text.lines import STANDARD_INPUT

    _check(args)
    if args.save and not (args.file or args.output or args.format):
        _save(_tagger(args), args)
        return
    path = args.file or STANDARD_INPUT
    if not args.file and sys.stdin.isatty():
        raise SaborError("name a file to tag, or pipe text in; `sabor tag -` reads what you type")
    if path != STANDARD_INPUT:
        path.stat()  # a wrong name should not cost the wait for training
    tagger = _tagger(args)
    if args.save:
        _save(tagger, args)
    say(_tag(path, tagger, args))


def _check(args: Namespace) -> None:
    from sabor.text.tag.output import writer_for

    if not (args.language or args.model):
        raise SaborError("name the language of the text with --language, such as es or Spanish")
    if args.donor and args.model:
        raise SaborError("a saved tagger keeps the donor that it was made for; leave out --donor")
    for output in args.output:
        writer_for(output)
        check_output(output, args.file, args.train, args.model, force=args.force)
    if args.save:
        check_output(args.save, args.file, args.train, args.model, force=args.force)
        if args.save.resolve() in map(Path.resolve, args.output):
            raise SaborError(f"{args.save}: named for both --save and --output")


def _tagger(args: Namespace) -> "Tagger":
    from sabor.text.tag import corpus_free_tagger, get_tagger, saved_tagger, train_tagger

    if args.model:
        tagger = saved_tagger(args.model, args.language)
    elif args.train:
        tagger = train_tagger(args.train, args.language, args.donor)
    elif args.corpus_free:
        tagger = corpus_free_tagger(args.language, args.donor)
    else:
        tagger = get_tagger(args.language, donor=args.donor)
    tagger.threshold = args.threshold or tagger.threshold
    say(f"Using {tagger.description}.")
    return tagger


def _save(tagger: "Tagger", args: Namespace) -> None:
    from sabor.text.tag.model import save_model

    with writing(args.save, force=args.force) as scratch:
        save_model(tagger.model, scratch)


def _tag(path: Path, tagger: "Tagger", args: Namespace) -> str:
    from sabor.text.conll import read_conll
    from sabor.text.lines import name_of, read_lines
    from sabor.text.tag.output import WRITERS, Job, write_tagged, writer_for

    job = Job(
        Path(name_of(path)).name, tagger, args.conll or path.suffix.lower().startswith(".conll")
    )
    if job.tokenized:
        sentences = read_conll(path, tagged=False, language=tagger.language)
        lines: Iterator[str] = (" ".join(sentence.words) for sentence in sentences)
    else:
        lines = read_lines(path, tagger.language)
    first = list(islice(lines, 1))  # what is no text is refused before anything is written
    with ExitStack() as stack:
        writers = []
        for output in args.output:
            scratch = stack.enter_context(writing(output, args.file, force=args.force))
            stream = scratch.open("w", encoding="utf-8", errors="replace", newline="\n")
            writers.append(writer_for(output)(stack.enter_context(stream), job))
        if args.format or not writers:
            writers.append(WRITERS[args.format or "tsv"](sys.stdout, job))
        summary = write_tagged(progress(chain(first, lines), "Tagging"), tagger, writers)
        for writer in writers:
            writer.stream.flush()  # a full disk shows before any output is put in place
    return summary
