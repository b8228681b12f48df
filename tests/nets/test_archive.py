import tracemalloc
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from match_support import invoke

from shrine_ai import Engine, OptionError
from shrine_ai._engine.archive import ArchiveError, read_archive, write_archive


def header(descr="'<i2'", shape="(4,)"):
    return f"{{'descr': {descr}, 'fortran_order': False, 'shape': {shape}}}"


def write_with_header(path, text, data=bytes(8)):
    """The checksums are right, so only the header can be refused."""
    write_archive(path, "net", 1, {}, compress=False)
    start = b"\x93NUMPY\1\0" + len(text).to_bytes(2, "little")
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("rows.npy", start + text.encode("latin-1") + data)
    return path


def test_a_sound_header_is_read(tmp_path):
    path = write_with_header(tmp_path / "net.npz", header())
    assert read_archive(path, "net", 1)["rows"].tolist() == [0] * 4


@pytest.mark.parametrize("data", [b"", bytes(8)], ids=["empty", "filled"])
@pytest.mark.parametrize(
    "text",
    [
        header()[:-3],
        "{[]: 1}",
        header(descr="()"),
        header(descr="',,'"),
        header(descr="'|O'", shape="(1,)"),
        header(descr="'|V0'", shape="(1000000, 1000000)"),
        header(descr="'|S1000000000'", shape="()"),
        *(header(shape=it) for it in [(10**9,), (10**30,), (10**15, 0), (-2, -2), (2**32, 2**32)]),
    ],
)
def test_a_bad_header_is_refused_with_nothing_allocated(tmp_path, text, data):
    path = write_with_header(tmp_path / "net.npz", text, data)
    tracemalloc.start()
    try:
        with pytest.raises(OptionError, match="it is damaged"):
            Engine(eval_file=path)
        assert tracemalloc.get_traced_memory()[1] < 4 << 20
    finally:
        tracemalloc.stop()


@pytest.mark.filterwarnings("ignore")
@given(where=st.integers(0, len(header()) - 1), sign=st.characters(max_codepoint=127))
def test_a_changed_header_is_refused_or_fits_its_data(tmp_path_factory, where, sign):
    text = header()[:where] + sign + header()[where + 1 :]
    path = write_with_header(tmp_path_factory.getbasetemp() / "header.npz", text)
    try:
        arrays = read_archive(path, "net", 1)
    except ArchiveError:
        return
    assert arrays["rows"].nbytes == 8


def test_a_damaged_checkpoint_gets_one_line(tmp_path):
    write_with_header(tmp_path / "checkpoint.npz", header()[:-3])
    outcome = invoke("train", tmp_path)
    [line] = outcome.stderr.splitlines()
    assert (outcome.exit_code, "it is damaged" in line) == (1, True)


def test_every_version_up_to_the_newest_is_read(tmp_path):
    def read(version):
        write_archive(tmp_path / "net.npz", "net", version, {"rows": np.ones(2)}, compress=True)
        return read_archive(tmp_path / "net.npz", "net", 3)["version"]

    assert [read(1), read(2), read(3)] == [1, 2, 3]
    for version in 0, 4:
        with pytest.raises(ArchiveError, match=f"version {version}, and this release reads 1 to 3"):
            read(version)
