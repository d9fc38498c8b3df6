"""Work split by language, through joblib."""

import os
import signal
import threading
import time
import warnings
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import TypeVar

from threadpoolctl import threadpool_limits

from sabor._util.progress import progress
from sabor.errors import SaborError

K = TypeVar("K")
T = TypeVar("T")
LARGE = 50_000  # words from which processes repay the seconds that they take to start
_WATCH_SECONDS = 0.2


def _one_thread() -> threadpool_limits:
    """The matrices are small: more threads only spin, and change the order of the sums."""
    return threadpool_limits(1, user_api="blas")


def _run(work: Callable[..., T], batch: list[tuple], *, threaded: bool) -> list[T]:
    """Threads are under their parent's limit, and setting it takes some milliseconds."""
    with nullcontext() if threaded else _one_thread():
        return [work(*arguments) for arguments in batch]


def _end_with(parent: int, _settings: dict[str, str]) -> None:
    """Start a worker process off. A parent that is killed outright cannot end its workers."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(_WATCH_SECONDS)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer
    if os.name == "posix":  # elsewhere an orphan keeps its parent's number
        threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    """Processes started here never get Ctrl-C, which would end their imports in a traceback."""
    if os.name != "posix":
        yield
        return
    from multiprocessing.resource_tracker import ensure_running

    ensure_running()  # joblib would start it, and that lets the signal through again
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _quiet_abort() -> Iterator[None]:
    """After Ctrl-C joblib warns of unused results, and its thread may trip on a dropped task."""
    hook, threading.excepthook = threading.excepthook, lambda _: None
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        threading.excepthook = hook


@dataclass(frozen=True)
class Workers:
    """Threads or processes, unless joblib is set to another back end."""

    jobs: int
    processes: bool
    batches: int = 40  # for each job; what the tasks of a batch have in common is sent once
    threads: bool = True  # whether they pay; if not, they are used only where `jobs` asks for some

    def map(
        self, work: Callable[..., T], items: Collection[K], task: Callable[[K], tuple], what: str
    ) -> Iterator[tuple[K, T]]:
        """Each item with `work(*task(item))`, in order.

        Tasks are made as they are needed and results come as they are ready, so that what the
        caller does for one language runs beside the work on the others.
        """
        order = list(items)
        with _one_thread():
            if len(order) < 2:  # not worth the import of joblib
                yield from ((item, work(*task(item))) for item in order)
                return
            with self._started(work, order, task) as results:
                yield from zip(order, progress(results, what, len(order)), strict=True)

    @contextmanager
    def _started(
        self, work: Callable[..., T], order: list[K], task: Callable[[K], tuple]
    ) -> Iterator[Iterator[T]]:
        from joblib import Parallel, delayed, effective_n_jobs
        from joblib.parallel import get_active_backend

        # joblib replaces a worker that has grown, as one that keeps lexicons does. No task is lost.
        warnings.filterwarnings("ignore", "A worker stopped while some jobs", UserWarning)
        jobs = max(min(effective_n_jobs(self.jobs), len(order)), 1)
        prefer = "processes" if self.processes else "threads"
        threaded = getattr(get_active_backend(prefer)[0], "uses_threads", False)
        if threaded and not self.threads and self.jobs < 0:
            jobs = 1
        size = len(order) // (self.batches * jobs) + 1
        batches = (list(map(task, order[at : at + size])) for at in range(0, len(order), size))
        run = Parallel(
            jobs,
            prefer=prefer,
            return_as="generator",
            batch_size=1,
            max_nbytes=None,  # mapped arrays are read-only, which would compile the kernels again
            initializer=_end_with,
            # Workers are reused until these change, and would keep the old cache and mirror.
            initargs=(os.getpid(), {k: v for k, v in os.environ.items() if k.startswith("SABOR_")}),
        )
        # An empty batch has each worker start up while the first tasks are being made.
        idle: list[list[tuple]] = [[]] * jobs
        done = None
        try:
            with _ctrl_c_deferred() if self.processes and jobs > 1 else nullcontext():
                call = partial(_run, work, threaded=threaded or jobs == 1)
                done = run(map(delayed(call), chain(idle, batches)))
            yield chain.from_iterable(done)
        except BrokenExecutor:
            raise SaborError(
                "a worker process was killed, most likely for lack of memory; use fewer --jobs"
            ) from None
        finally:
            if done is not None:
                with _quiet_abort():
                    done.close()
