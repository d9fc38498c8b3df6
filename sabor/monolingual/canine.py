"""CANINE (Clark et al. 2022), fine-tuned to tell loans as in Ali et al. (2024)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any

import numpy as np

from sabor._util.progress import progress
from sabor.errors import SaborError, require
from sabor.monolingual.detector import MonolingualDetector, Verdicts
from sabor.monolingual.donor import LEAST_PAIRS
from sabor.monolingual.folds import Folds
from sabor.monolingual.guessing import guess_all

CHECKPOINT = "google/canine-c"
BATCH = 48  # the paper's 4, at a rate of 2e-5, would leave a CPU mostly updating weights
RATE = 1e-4
LONGEST = 128  # characters


@dataclass(kw_only=True)
class Canine(MonolingualDetector):
    """A pretrained encoder of characters reads the word or, `with_guess`, also its guessed source.

    `checkpoint` is a name on the Hugging Face hub, or a folder.
    """

    with_guess: bool = False
    checkpoint: str = CHECKPOINT
    epochs: int = 2

    def judge(self, language: Folds) -> Verdicts:
        require("neural", "torch", "transformers")
        from sabor.monolingual.training import repeatable

        scores = np.zeros(len(language.words))
        for taught, asked in language:
            texts = self._texts(language, taught)
            with repeatable():
                tokeniser, model = _load(self.checkpoint)
                self._tune(model, tokeniser, [texts[at] for at in taught], language.loan[taught])
            scores[asked] = _log_odds(model, tokeniser, [texts[at] for at in asked])
        return Verdicts(
            scores > 0, "CANINE, tuned on the labelled words, takes it for a loan.", scores
        )

    def _texts(self, language: Folds, taught: np.ndarray) -> Sequence[Any]:
        words = ["".join(word) for word in language.words]
        if not self.with_guess:
            return words
        if not self.donor or not self.donor.can_guess(language):
            raise SaborError(
                f"guessing sources needs --donor and at least {LEAST_PAIRS} loans from it with "
                "their source word under DONOR_VALUE"
            )
        guesses = guess_all(language, self.donor, taught)
        return [(word, found.word) for word, found in zip(words, guesses, strict=True)]

    def _tune(self, model: Any, tokeniser: Any, texts: Sequence[Any], loan: np.ndarray) -> None:
        import torch

        rng = np.random.default_rng(0)
        batches = [batch for _ in range(self.epochs) for batch in _batches(texts, rng)]
        optimiser = torch.optim.AdamW(model.train().parameters(), RATE, fused=True)
        for step, batch in enumerate(progress(batches, "Fine-tuning CANINE")):
            done = (step + 0.5) / len(batches)
            optimiser.param_groups[0]["lr"] = RATE * min(done / 0.1, (1 - done) / 0.9)
            logits = _logits(model, tokeniser, [texts[at] for at in batch])
            torch.nn.functional.cross_entropy(
                logits, torch.from_numpy(loan[batch]).long()
            ).backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()


def _load(checkpoint: str) -> tuple[Any, Any]:
    import transformers

    transformers.logging.set_verbosity_error()  # it would warn that the new head is untrained
    transformers.logging.disable_progress_bar()
    classifier: Any = transformers.CanineForSequenceClassification
    try:
        model, loaded = classifier.from_pretrained(checkpoint, output_loading_info=True)
    except (OSError, ValueError, RuntimeError) as error:
        raise SaborError(
            f"cannot load CANINE from {checkpoint}: {str(error).splitlines()[0]}"
        ) from error
    if any(not name.startswith("classifier.") for name in loaded["missing_keys"]):
        raise SaborError(f"cannot load CANINE from {checkpoint}: these are another model's weights")
    # The last encoder serves tasks on single characters; the verdict never reads its output.
    del model.canine.final_char_encoder.layer[:]
    return transformers.CanineTokenizer(), model


def _batches(texts: Sequence[Any], rng: np.random.Generator) -> Iterator[np.ndarray]:
    """Texts of like length go together, since padding costs as much as letters."""
    lengths = np.array([len("".join(text)) for text in texts]) + 4 * rng.random(len(texts))
    batches = np.array_split(np.argsort(lengths), ceil(len(texts) / BATCH))
    return (batches[at] for at in rng.permutation(len(batches)))


def _logits(model: Any, tokeniser: Any, texts: Sequence[Any]) -> Any:
    import torch

    # CANINE reads four characters at a time and drops the last four, so it gets that many spare.
    longest = max(len("".join(text)) for text in texts) + (2 if isinstance(texts[0], str) else 3)
    length = min(4 * ceil(longest / 4), LONGEST) + 4
    inputs = tokeniser(
        list(texts), padding="max_length", max_length=length, truncation=True, return_tensors="pt"
    )
    # Older versions of PyTorch cannot tell what the processor supports.
    capabilities: dict = getattr(torch.cpu, "get_capabilities", dict)()
    with torch.autocast("cpu", enabled=bool(capabilities.get("avx512_bf16"))):
        return model(**inputs).logits.float()


def _log_odds(model: Any, tokeniser: Any, texts: Sequence[Any]) -> np.ndarray:
    import torch

    found = np.zeros(len(texts))
    with torch.no_grad():
        for batch in _batches(texts, np.random.default_rng(0)):
            logits = _logits(model.eval(), tokeniser, [texts[at] for at in batch])
            found[batch] = (logits[:, 1] - logits[:, 0]).numpy()
    return found
