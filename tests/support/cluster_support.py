"""A real Dask scheduler and two workers, each a process of its own, on loopback only.

with running_cluster(tmp_path) as cluster:
    ...  # connect to cluster.address; cluster.workers[0].kill()
"""

import contextlib
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

import pytest

# Even without a dashboard each serves a status page, by default on every interface.
SCHEDULER = """
import asyncio, sys, distributed
async def main():
    async with distributed.Scheduler(
        host="127.0.0.1", port=0, dashboard=False, dashboard_address="127.0.0.1:0",
        scheduler_file=sys.argv[1], local_directory=sys.argv[2],
    ) as scheduler:
        await scheduler.finished()
asyncio.run(main())
"""
WORKER = """
import asyncio, sys, distributed
async def main():
    async with distributed.Worker(
        sys.argv[1], host="127.0.0.1", nthreads=1, dashboard=False, dashboard_address="127.0.0.1:0",
        local_directory=sys.argv[2], memory_limit=0, death_timeout=120,
    ) as worker:
        await worker.finished()
asyncio.run(main())
"""
PATIENCE = 120  # seconds


@dataclass
class Cluster:
    address: str
    scheduler: subprocess.Popen
    workers: list[subprocess.Popen]
    add_worker: Callable[[], None]


@contextlib.contextmanager
def running_cluster(folder, workers=2):
    """Skips the test without Dask. The processes' output goes to cluster.log in `folder`."""
    distributed = pytest.importorskip("distributed")
    with contextlib.ExitStack() as stack:
        log = stack.enter_context(open(folder / "cluster.log", "ab"))

        environment = os.environ | {"OMP_NUM_THREADS": "1"}  # as `dask worker` sets it

        def start(code, argument):
            command = [sys.executable, "-c", code, str(argument), str(folder)]
            process = subprocess.Popen(command, stdout=log, stderr=log, env=environment)
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process

        scheduler = start(SCHEDULER, folder / "scheduler.json")
        address = _await_address(folder / "scheduler.json", scheduler)
        started = [start(WORKER, address) for _ in range(workers)]
        cluster = Cluster(
            address, scheduler, started, lambda: started.append(start(WORKER, address))
        )
        if workers:
            with distributed.Client(address, timeout=PATIENCE, set_as_default=False) as client:
                client.wait_for_workers(workers, timeout=PATIENCE)
        yield cluster


def _await_address(path, scheduler):
    deadline = time.monotonic() + PATIENCE
    while scheduler.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(OSError, ValueError):
            return json.loads(path.read_text())["address"]
        time.sleep(0.05)
    pytest.fail(f"the scheduler did not start; see {path.parent / 'cluster.log'}")
