"""Work split by language, through joblib."""

import warnings
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass
from itertools import chain
from typing import TypeVar

from joblib import Parallel, delayed, effective_n_jobs
from threadpoolctl import threadpool_limits

from sabor._util.progress import progress
from sabor.errors import SaborError

K = TypeVar("K")
T = TypeVar("T")
LARGE = 50_000  # words from which processes repay the seconds that they take to start
_BATCHES = 40  # for each job; the tasks of a batch share one copy of a donor


def _one_thread() -> threadpool_limits:
    """The matrices are small: more threads only spin, and change the order of the sums."""
    return threadpool_limits(1, user_api="blas")


def _run(work: Callable[..., T], batch: list[tuple]) -> list[T]:
    # Having freed one block of this size, glibc reuses the memory of smaller ones (mallopt(3)).
    # A fresh worker would otherwise spend a twentieth of its time getting pages for its arrays.
    bytes(30_000_000)
    with _one_thread():
        return [work(*arguments) for arguments in batch]


@dataclass(frozen=True)
class Workers:
    """Threads or processes, unless joblib is set to another back end."""

    jobs: int
    processes: bool

    def map(
        self, work: Callable[..., T], items: Collection[K], task: Callable[[K], tuple], what: str
    ) -> Iterator[tuple[K, T]]:
        """Each item with `work(*task(item))`, in order.

        Tasks are made as they are needed and results come as they are ready, so that what the
        caller does for one language runs beside the work on the others.
        """
        order = list(items)
        jobs = max(min(effective_n_jobs(self.jobs), len(order)), 1)
        size = len(order) // (_BATCHES * jobs) + 1
        batches = (list(map(task, order[at : at + size])) for at in range(0, len(order), size))
        # An empty batch has each worker start up while the first tasks are being made.
        idle: list[list[tuple]] = [[]] * jobs
        run = Parallel(
            jobs,
            prefer="processes" if self.processes else "threads",
            return_as="generator",
            batch_size=1,
            max_nbytes=None,  # mapped arrays are read-only, which would compile the kernels again
        )
        with _one_thread():
            done = run(delayed(_run)(work, batch) for batch in chain(idle, batches))
            try:
                results = progress(chain.from_iterable(done), what, len(order))
                yield from zip(order, results, strict=True)
            except BrokenExecutor:
                raise SaborError(
                    "a worker process was killed, most likely for lack of memory; use fewer --jobs"
                ) from None
            finally:
                with warnings.catch_warnings(action="ignore"):  # of results unused after Ctrl-C
                    done.close()
