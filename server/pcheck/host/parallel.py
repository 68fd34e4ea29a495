"""Spreads work over the machine's cores, in copies of this process."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_MOST_WORKERS = 8
_FEWEST_ITEMS_FOR_A_WORKER = 6
_BATCHES_FOR_A_WORKER = 6
"""Items differ in cost. With several batches each, the workers finish at about the same time."""
_inherited: dict[str, Callable[[Any], Any]] = {}


@contextmanager
def in_batches(
    work: Callable[[Sequence[_Item]], _Result], items: Sequence[_Item]
) -> Iterator[Iterator[_Result]]:
    """Gives a result for each batch. Only the results are pickled: the workers inherit all the rest.

    They are started on entry, so that the caller can then start a thread, as a spinner does.
    """
    workers = min(_usable_cores(), _MOST_WORKERS, len(items) // _FEWEST_ITEMS_FOR_A_WORKER)
    if workers < 2:
        yield (work(batch) for batch in [items])
        return
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    size = -(-len(items) // (workers * _BATCHES_FOR_A_WORKER))
    batches = [items[start : start + size] for start in range(0, len(items), size)]
    _inherited["work"] = lambda number: work(batches[number])
    try:
        pool = ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _start_worker)
        futures = [pool.submit(_do, number) for number in range(len(batches))]
    except (OSError, NotImplementedError):  # Some sandboxes allow no semaphores, or no more processes.
        yield (work(batch) for batch in [items])
        return

    def results() -> Iterator[_Result]:
        for batch, future in zip(batches, futures, strict=True):
            try:
                yield future.result()
            except BrokenExecutor:
                yield work(batch)

    try:
        yield results()
    finally:
        pool.shutdown(cancel_futures=True)
        _inherited.clear()


def _usable_cores() -> int:
    """Copying a process is safe only on Linux, and only while it has one thread. So the language server never does."""
    if sys.platform != "linux" or threading.active_count() > 1:
        return 1
    return len(os.sched_getaffinity(0))


def _start_worker() -> None:
    """It ends at once on Ctrl+C, and does not outlive a parent that was killed."""
    import multiprocessing

    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()


def _do(number: int) -> Any:
    return _inherited["work"](number)
