"""Fit the model behind detect on your own labels

Learns from the labelled words of one list or several. The model holds no word forms
and is not tied to those languages: give it to `sabor detect --model`.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from sabor import options
from sabor._util.guard import check_output, writing
from sabor._util.wording import counted, listed
from sabor.console import command, say

_SHOWN = 10


def register(parser: ArgumentParser) -> None:
    options.add_input(parser, several=True)
    parser.add_argument("--output", type=Path, required=True, metavar="FILE", help="the model")
    options.add_force(parser)
    options.add_lexicon(parser)
    options.add_jobs(parser)


@command
def run(args: Namespace) -> None:
    from sabor.detect import fit_model

    check_output(args.output, *args.wordlist, args.profile, *args.lexicon, force=args.force)
    lists = [options.get_wordlist(Namespace(**vars(args) | {"wordlist": p})) for p in args.wordlist]
    model, notices = fit_model(*lists, lexicon=options.get_lexicon(args), jobs=args.jobs)
    say(*notices)
    with writing(args.output, force=args.force) as scratch:
        model.save(scratch)
    labelled = [form.language for each in lists for form in each if form.label]
    languages = listed(list(dict.fromkeys(labelled)), _SHOWN)
    print(f"Fitted on {counted(len(labelled), 'labelled word')} of {languages}")
    print(f"Written to {args.output}")
