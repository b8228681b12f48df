"""A batch in the processes that people train with."""

import multiprocessing
import pickle
import threading

import numpy as np
import pytest

from shrine_ai import rl


def stepped(batch):
    for _ in range(20):
        batch.step(batch.masks.argmax(axis=1))
    return batch.observations.copy()


@pytest.mark.parametrize("opponent", [None, 2])
def test_a_batch_whose_arrays_come_read_only_steps(tmp_path, opponent):
    """As joblib.Parallel hands large arrays to its workers."""
    joblib, batch = pytest.importorskip("joblib"), rl.Batch(8, opponent=opponent)
    joblib.dump(batch, tmp_path / "batch")
    mapped = joblib.load(tmp_path / "batch", mmap_mode="r")
    assert np.array_equal(stepped(mapped), stepped(batch))


def test_a_batch_does_not_step_in_the_buffers_that_it_was_unpickled_from():
    buffers = []
    pickled = pickle.dumps(rl.Batch(8), protocol=5, buffer_callback=buffers.append)
    shared = [bytearray(buffer.raw()) for buffer in buffers]
    first, second = (pickle.loads(pickled, buffers=shared) for _ in range(2))
    assert np.array_equal(stepped(first), stepped(second))


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_fork_while_another_thread_steps_gets_a_whole_batch():
    batch, stop = rl.Batch(4096), threading.Event()
    stepped(batch)

    def keep_stepping():
        while not stop.is_set():
            stepped(batch)

    thread = threading.Thread(target=keep_stepping)
    thread.start()
    try:
        for _ in range(8):
            child = multiprocessing.get_context("fork").Process(target=stepped, args=[batch])
            child.start()
            child.join(60)
            child.kill()
            assert child.exitcode == 0
    finally:
        stop.set()
        thread.join()
