"""The steps of `sabor rank`: check and read the small files first, then rank and report."""

from argparse import Namespace
from collections.abc import Collection, Iterable, Iterator
from typing import NoReturn

from sabor._util.guard import writing
from sabor._util.progress import progress
from sabor._util.wording import SOME, counted, listed
from sabor.console import say
from sabor.errors import SaborError
from sabor.text.lines import read_lines
from sabor.text.rank import identify, sheets, summary
from sabor.text.rank.agreement import EVERYONE, FEWEST_WORDS, preferences
from sabor.text.rank.baseline import press_counts
from sabor.text.rank.posts import Post
from sabor.text.rank.ranking import Ranking, rank
from sabor.text.rank.reading import TagSet, read_posts
from sabor.text.rank.usage import count_usage
from sabor.text.rows import check_table_path, show_table, write_table
from sabor.text.tag.lexicon import language_code

_SHOWN = summary.AGREEMENT.index("MICRO") + 1  # columns that fit a terminal


def perform(args: Namespace) -> None:
    _check(args)
    language = language_code(args.native)  # for files saved as "ANSI"; a mere tag means cp1252
    only = sheets.read_words(args.words, language) if args.words else None
    judged = preferences(sheets.read_votes(args.judgements, language)) if args.judgements else None
    press = _press(args, language)
    tags = TagSet(args.native, args.foreign)
    posts = read_posts(
        args.posts, tags, lambda untagged: _tag(untagged, args, language), args.format, language
    )
    usage = count_usage(progress(posts, "posts"))
    if args.train and tags.seen:
        raise SaborError(f"{args.posts}: these posts have tags already; leave out --train")
    ranking = rank(usage, only=only, min_uses=args.min_uses, press=press, clusters=args.clusters)
    if not ranking.words:
        left_out = " that --words and --min-uses allow" if usage.words else ""
        raise SaborError(f"{args.posts}: there is no foreign word{left_out}")
    agreement = list(summary.agreement_rows(ranking, judged or {}))
    if judged and not agreement:
        raise SaborError(f"{args.judgements}: fewer than {FEWEST_WORDS} of these words are ranked")

    with writing(args.output, force=args.force) as scratch:
        write_table(scratch, ranking.header(), ranking.rows(), numeric=ranking.header()[1:])
    if args.agreement:
        with writing(args.agreement, force=args.force) as scratch:
            write_table(scratch, summary.AGREEMENT, agreement, numeric=summary.AGREEMENT[1:])
    show_table(summary.CLASSES, summary.class_rows(usage))
    if agreement:
        print()
        show_table(summary.AGREEMENT[:_SHOWN], (row[:_SHOWN] for row in agreement))
    if others := tags.others():
        say(f"Tags counted as neither language: {listed(others, SOME)}.")
    say(*summary.remarks(usage, ranking))
    _name_unranked(ranking, {*(only or ()), *(press or ()), *(judged[EVERYONE] if judged else ())})
    say(f"Ranked {counted(len(ranking.words), 'word')} in {args.output}.")


def _check(args: Namespace) -> None:
    for flag, needed in (("press", "pairs"), ("agreement", "judgements")):
        if getattr(args, flag) and not getattr(args, needed):
            raise SaborError(f"--{flag} needs --{needed}")
    if args.clusters is not None and args.clusters < 1:
        raise SaborError("--clusters must be at least 1")
    if args.agreement and args.agreement.resolve() == args.output.resolve():
        raise SaborError("--output and --agreement name the same file")
    inputs = args.posts, args.train, args.words, args.pairs, args.press, args.judgements
    for output in filter(None, (args.output, args.agreement)):
        check_table_path(output, *inputs, force=args.force)


def _press(args: Namespace, language: str) -> dict[str, tuple[int, int]] | None:
    if args.press:
        pairs = sheets.read_pairs(args.pairs, language)
        return press_counts(pairs, progress(read_lines(args.press, language), "press"))
    return sheets.read_press_counts(args.pairs, language) if args.pairs else None


def _tag(posts: Iterable[Post], args: Namespace, language: str) -> Iterator[Post]:
    def refuse(_: Iterable[Post]) -> NoReturn:
        raise SaborError(f"{args.train}: --train needs posts with a tag for each word")

    if args.train:
        sample = read_posts(
            args.train, TagSet(args.native, args.foreign), refuse, language=language
        )
        identifier = identify.by_example(sample)
    else:
        identifier = identify.by_frequencies(args.native, args.foreign)
    yield from identifier.tag(posts)
    say(f"The posts had no tags; they were tagged by {identifier.description}.")


def _name_unranked(ranking: Ranking, asked: Collection[str]) -> None:
    if missing := sorted(set(asked).difference(ranking.words)):
        say(f"Not among the ranked words, so left out: {listed(missing, SOME)}.")
