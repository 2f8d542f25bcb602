"""Runs one function over a stream of tasks in several processes, and keeps the tasks' order."""

import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

# Enough that one slow task does not leave the other processes idle at once.
_TASKS_AHEAD_FOR_EACH_PROCESS = 4

_work: Callable[[Any], Any]
"""In a worker process, the function that it runs."""


def map_in_processes(work: Callable[[_Task], _Result], tasks: Iterable[_Task], processes: int) -> Iterator[_Result]:
    """Yield `work(task)` for each task, in order. Only a few tasks are read ahead, so there can be any number.

    Each process gets `work` once: by inheritance if it is forked, and otherwise pickled.
    """
    pool = ProcessPoolExecutor(processes, initializer=_start, initargs=(work,))
    running: deque[Future[_Result]] = deque()
    try:
        for task in tasks:
            running.append(pool.submit(_run, task))
            if len(running) >= processes * _TASKS_AHEAD_FOR_EACH_PROCESS:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    except BrokenProcessPool:
        raise ChildProcessError("a worker process was ended, perhaps for lack of memory: use fewer jobs") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    # Ctrl-C reaches the whole process group. A worker ends at once, without a traceback of its own.
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def _run(task: object) -> Any:
    return _work(task)
