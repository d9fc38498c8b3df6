"""Work split by language."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from joblib import Parallel, delayed
from threadpoolctl import threadpool_limits

from sabor.progress import progress

T = TypeVar("T")
_LARGE = 50_000  # words from which processes repay the seconds that they take to start


@dataclass(frozen=True)
class Workers:
    """Threads for a small list and processes for a large one, unless joblib is set otherwise."""

    jobs: int
    words: int

    def map(self, work: Callable[..., T], tasks: Sequence[tuple], what: str) -> list[T]:
        run = Parallel(
            n_jobs=self.jobs,
            prefer="processes" if self.words > _LARGE else "threads",
            return_as="generator",
            batch_size=len(tasks) // 40 + 1,  # the tasks of a batch share one copy of a donor
            max_nbytes=None,  # mapped arrays are read-only, which would compile the kernels again
        )
        # The matrices are small: more threads only spin, and change the order of the sums.
        with threadpool_limits(1):
            return list(progress(run(delayed(work)(*task) for task in tasks), what, len(tasks)))
