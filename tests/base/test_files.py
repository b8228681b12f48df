import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from file_support import mode_of, posix, room_for, usual_umask

from shrine_ai._base import files
from shrine_ai._base.files import append_whole, make_private, open_file, replace_file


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


@posix
@usual_umask()
def test_a_new_file_is_private_if_asked_and_an_old_one_keeps_its_mode(tmp_path):
    usual, secret = tmp_path / "usual", tmp_path / "secret"
    replace_file(usual, b"old")
    replace_file(secret, b"old", private=True)
    assert (mode_of(usual), mode_of(secret)) == (0o644, 0o600)
    replace_file(usual, b"new", private=True)
    replace_file(secret, b"new")
    assert (mode_of(usual), mode_of(secret)) == (0o644, 0o600)
    assert [make_private(path) for path in (usual, secret, tmp_path / "no")] == [True, False, False]
    assert mode_of(usual) == 0o600


@posix
def test_a_link_stays_a_link_and_a_pipe_a_pipe(tmp_path):
    link, pipe = tmp_path / "link", tmp_path / "pipe"
    link.symlink_to("file")
    replace_file(link, b"new")
    assert (link.is_symlink(), (tmp_path / "file").read_bytes()) == (True, b"new")
    os.mkfifo(pipe)
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        replace_file(pipe, b"new")
        assert (pipe.is_fifo(), reader.read()) == (True, b"new")


def test_an_append_that_runs_out_of_room_is_taken_back(tmp_path):
    with open_file(tmp_path / "games", "ab") as file:
        append_whole(file, b"old")
        with room_for(5), pytest.raises(OSError, match="too large"):
            append_whole(file, b"more than fits")
        append_whole(file, b"er")
    assert (tmp_path / "games").read_bytes() == b"older"


def test_a_rename_waits_for_a_reader_where_the_system_needs_that(tmp_path, monkeypatch):
    refusals, rename = [PermissionError()] * 2, files.Path.replace

    def reluctant(draft, target):
        if refusals:
            raise refusals.pop()
        rename(draft, target)

    monkeypatch.setattr(files, "_READER_WAITS", (0, 0))
    monkeypatch.setattr(files.Path, "replace", reluctant)
    replace_file(tmp_path / "game", b"new")
    assert (tmp_path / "game").read_bytes() == b"new"
