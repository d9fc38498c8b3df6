"""Fit the model behind detect on your own labels

Learns from each language and donor that the list's labels name. The model holds no word forms
and is not tied to those languages: give it to `sabor detect --model`.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from sabor import options
from sabor._util.guard import check_output, writing
from sabor.console import command, say


def register(parser: ArgumentParser) -> None:
    options.add_input(parser)
    parser.add_argument("--output", type=Path, required=True, metavar="FILE", help="the model")
    options.add_force(parser)
    options.add_lexicon(parser)
    options.add_jobs(parser)


@command
def run(args: Namespace) -> None:
    from sabor.detect import fit_model

    check_output(args.output, args.wordlist, args.profile, *args.lexicon, force=args.force)
    wordlist = options.get_wordlist(args)
    model, notices = fit_model(wordlist, lexicon=options.get_lexicon(args), jobs=args.jobs)
    say(*notices)
    with writing(args.output, force=args.force) as scratch:
        model.save(scratch)
    print(f"Fitted on {', '.join(model.contacts)}", f"Written to {args.output}", sep="\n")
