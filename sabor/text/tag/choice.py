"""Where a tagger comes from: a file, a corpus, the cache, or word frequencies alone."""

from dataclasses import replace
from pathlib import Path

from filelock import FileLock

from sabor import __version__
from sabor._util.files import cache_dir
from sabor.datasets.sources import RELEASES, fetch
from sabor.errors import SaborError, require
from sabor.text.lines import name_of
from sabor.text.tag.corpus import read_corpus
from sabor.text.tag.features import COLUMNS
from sabor.text.tag.lexicon import has_frequencies, language_code, language_name, lexicon
from sabor.text.tag.model import FORMAT, Model, corpus_free_model, load_model, save_model
from sabor.text.tag.tagger import Tagger
from sabor.text.tag.training import main_donor, train

HEADLINES = "lazaro-headlines"


def get_tagger(language: str, *, model: Path | None = None, donor: str | None = None) -> Tagger:
    """The saved `model`, else the headline tagger for Spanish, else the corpus-free one."""
    if model:
        return saved_tagger(model, language)
    if language_code(language) == "es" and language_code(donor or "en") == "en":
        credit = RELEASES[HEADLINES].credit
        return Tagger(_headline_model(), f"a tagger trained on Spanish headlines ({credit})")
    return corpus_free_tagger(language, donor)


def saved_tagger(path: Path, language: str | None = None) -> Tagger:
    model = load_model(path)
    if language and language_code(language) != model.language:
        raise SaborError(
            f"{path}: this tagger is for {language_name(model.language)}, not {language}"
        )
    if not has_frequencies(model.donor):
        raise SaborError(f"{path}: this tagger needs word frequencies for {model.donor!r}")
    return Tagger(model, f"the tagger saved in {path.name}")


def train_tagger(corpus: Path, language: str, donor: str | None = None) -> Tagger:
    """A tagger fitted to a CoNLL file with BIO tags. The language need not be one of wordfreq's."""
    require("text", "pycrfsuite")
    code = language_code(language)
    donor = donor and _donor_code(code, donor)
    examples = read_corpus(corpus, code)
    try:
        model = train(examples, code, _donor_code(code, donor or main_donor(examples, code)))
    except SaborError as error:
        raise SaborError(f"{name_of(corpus)}: {error}") from None
    return Tagger(model, f"a tagger trained on {corpus.name}")


def corpus_free_tagger(language: str, donor: str | None = None) -> Tagger:
    """Finds the words of one donor: English unless named, and French in English text."""
    code = language_code(language)
    lexicon(code)  # refuses a language that wordfreq lacks
    donor = _donor_code(code, donor)
    model = corpus_free_model()
    return Tagger(
        replace(model, language=code, donor=donor, sources=[language_name(donor)]),
        f"word frequencies and spelling alone, with no {language_name(code)} corpus",
    )


def _donor_code(language: str, donor: str | None) -> str:
    code = language_code(donor) if donor else "fr" if language == "en" else "en"
    if code == language:
        raise SaborError(f"{language_name(code)} cannot be its own donor")
    lexicon(code)
    return code


def _headline_model() -> Model:
    made_from = RELEASES[HEADLINES].pin[:8], __version__, FORMAT.version, len(COLUMNS)
    path = cache_dir("taggers") / f"es-{'-'.join(map(str, made_from))}.tagger"
    with FileLock(f"{path}.lock"):
        try:
            return load_model(path)
        except (SaborError, FileNotFoundError):
            model = train(read_corpus(_headline_corpus()), "es", "en")
            save_model(model, path)
            return model


def _headline_corpus() -> Path:
    try:
        require("text", "pycrfsuite")
        return fetch(HEADLINES) / "data/conll/training.conll"
    except SaborError as error:
        raise SaborError(f"{error} (`sabor tag --corpus-free` works without)") from None
