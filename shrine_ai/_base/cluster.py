"""Connecting to a Dask scheduler. Dask is imported only when one is asked for."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from typing import Any

from shrine_ai._base.errors import ShrineError

CONNECT_TIMEOUT = 10.0  # seconds
WORKER_TIMEOUT = 30.0
_RECOUNT_INTERVAL = 1.0


class ClusterError(ShrineError):
    """Dask is missing, or the cluster cannot be reached or used."""


@contextlib.contextmanager
def connect(
    address: str, timeout: float = CONNECT_TIMEOUT, worker_timeout: float = WORKER_TIMEOUT
) -> Iterator[Any]:
    """A `distributed.Client` of a scheduler that has at least one worker."""
    try:
        import distributed
    except ImportError:
        raise ClusterError("a scheduler needs Dask: pip install 'shrine-ai[cluster]'") from None
    if not address.strip():
        raise ClusterError("the scheduler's address is empty")
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=timeout, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise ClusterError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    try:
        try:
            client.wait_for_workers(1, timeout=worker_timeout)
        except TimeoutError:
            message = f"the scheduler at {address} has had no worker for {worker_timeout:g} s"
            raise ClusterError(message) from None
        yield client
    finally:
        client.close()


@contextlib.contextmanager
def watch_workers(client: Any, on_notice: Callable[[str], None]) -> Iterator[Callable[[], int]]:
    """Gives the workers' threads as last counted, and says when none is left and when one joins."""
    threads, ended = 1, threading.Event()

    def recount() -> None:
        nonlocal threads
        with contextlib.suppress(Exception):  # a lost scheduler is reported where tasks are awaited
            before, threads = threads, sum(client.nthreads().values())
            if before and not threads:
                on_notice("The cluster has lost its last worker. Waiting for one to join...")
            elif threads and not before:
                on_notice("A worker has joined the cluster, and the work goes on.")

    def watch() -> None:
        while not ended.wait(_RECOUNT_INTERVAL):
            recount()

    recount()
    threading.Thread(target=watch, daemon=True).start()
    try:
        yield lambda: threads
    finally:
        ended.set()


def worker_variables() -> list[str]:
    """The environment variables that Dask sets for a worker's own sake, such as OMP_NUM_THREADS."""
    import dask

    nanny = dask.config.get("distributed.nanny")
    return [*nanny["pre-spawn-environ"], *nanny["environ"], "PYTHONHASHSEED"]


def result_of(future: Any) -> Any:
    """A task's result. Our own errors pass; any other failure becomes a ClusterError."""
    try:
        return future.result()
    except ShrineError:
        raise
    except Exception as error:
        raise ClusterError(
            f"the cluster failed ({type(error).__name__}: {error}). The scheduler must stay up, "
            "and it and every worker need this version of shrine-ai"
        ) from error
