import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from shrine_ai._base.files import replace_file


@pytest.mark.skipif(os.name == "nt", reason="Windows may refuse one of two renames at once")
def test_writers_at_once_leave_one_whole_file(tmp_path):
    path, contents = tmp_path / ("n" * 250), [bytes([byte]) * 100_000 for byte in range(16)]
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda data: replace_file(path, data), contents))
    assert path.read_bytes() in contents
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("fault", [OSError, KeyboardInterrupt])
def test_a_failed_write_keeps_the_old_file_and_leaves_no_draft(tmp_path, monkeypatch, fault):
    def fail(descriptor):
        raise fault

    replace_file(tmp_path / "net", b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(fault):
        replace_file(tmp_path / "net", b"new", sync=True)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]
