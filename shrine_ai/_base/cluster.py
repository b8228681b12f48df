"""Connecting to a Dask scheduler. Dask is imported only when one is asked for."""

import contextlib
from collections.abc import Iterator
from typing import Any

from shrine_ai._base.errors import ShrineError

CONNECT_TIMEOUT = 10.0  # seconds
WORKER_TIMEOUT = 30.0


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
