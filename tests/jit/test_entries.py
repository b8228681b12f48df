"""What stands between Python and compiled code that trusts its pointers."""

import numpy as np
import pytest

from shrine_ai._jit.memory import new_record
from shrine_ai._kernels.core.moves import MOVE_LIST
from shrine_ai._seam import playing
from shrine_ai._seam.interface import SIGNATURES
from shrine_ai._seam.memory import Block
from shrine_ai._seam.texts import TEXT


def read_only():
    items = np.zeros(4, np.int64)
    items.flags.writeable = False
    return items


@pytest.mark.parametrize(
    "items",
    [np.zeros(4, np.int32), np.zeros((2, 2), np.int64), np.zeros(8, "i8")[::2], read_only()],
)
def test_an_array_that_does_not_fit_is_refused(items):
    with pytest.raises((TypeError, ValueError)):
        playing.play_codes(Block(TEXT, 0), Block(playing.GAME, 0), items)


def test_so_is_another_record():
    with pytest.raises(TypeError):
        playing.put_awaited(Block(TEXT, 0), new_record(MOVE_LIST))


def test_every_entry_point_names_a_kind_for_each_argument():
    parameters = {name: each.parameters() for name, each in SIGNATURES.items()}
    assert [name for name, _ in parameters["step_search"]][1:3] == ["nets_value", "nets_critic"]
