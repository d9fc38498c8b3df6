"""Work split by language."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from joblib import Parallel, delayed

from sabor.progress import progress

T = TypeVar("T")


def in_parallel(work: Callable[..., T], tasks: Sequence[tuple], what: str, jobs: int) -> list[T]:
    """Threads by default, since the kernels release the interpreter; any joblib back end works."""
    run = Parallel(n_jobs=jobs, prefer="threads", return_as="generator")
    return list(progress(run(delayed(work)(*task) for task in tasks), what, len(tasks)))
