"""A rule option is declared once, and every interface follows the declaration."""

import numpy as np
import pytest

from shrine_ai import Game, Rules
from shrine_ai._game.game import state_of
from shrine_ai._game.rules import RULE_OPTIONS
from shrine_ai._kernels.core.state import RULES
from shrine_ai._protocol.options import OPTIONS, read_value


def test_the_core_has_a_field_for_each_option():
    assert sorted(option.core_field for option in RULE_OPTIONS) == sorted(RULES.names)


@pytest.mark.parametrize("option", RULE_OPTIONS, ids=lambda option: option.name)
def test_an_option_reaches_the_protocol_and_the_core(option):
    [declared] = [each for each in OPTIONS if each.name == option.name]
    values = list(option.choices) or [option.default, *option.bounds]
    assert declared.default == values[0]
    for index, value in enumerate(values):
        rules = Rules.from_options({option.name: read_value(declared, str(value))})
        code = state_of(Game.from_seed(0, rules))["rules"][option.core_field]
        assert code == (index if option.choices else value)


def test_a_table_knows_its_triads_and_limits():
    fields = "fen hand1 - hand2 - shrine1 9r shrine2 9b field1 Kr,Qb,Jb field2 Kb,Qr"
    table = Game.from_position(fields).table()
    assert (table.triads, table.shrine_limits) == ((True, False), (7, 5))


def test_a_numpy_integer_is_kept_as_a_plain_one():
    assert repr(Rules(turn_limit=np.int64(9))) == repr(Rules(turn_limit=9))
