import copy
import hashlib
import importlib
import pickle
import random
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

from shrine_ai import Game, IllegalMoveError, Move, OptionError, PositionError, Rules
from shrine_ai._game.move import code_of
from shrine_ai._match.check.cases import load_cases

pyspiel = pytest.importorskip("pyspiel")
importlib.import_module("shrine_ai.openspiel")
actions = importlib.import_module("shrine_ai._openspiel.actions")

VARIANT = {"heal": "sum", "fizzle": "three", "balance": "recycle", "turn_limit": 60}
DEAL = "Ar Kr 9b 5b 3r {} 9r 5r {}"


def advance(state, rng):
    if state.is_chance_node():
        cards, chances = zip(*state.chance_outcomes(), strict=True)
        state.apply_action(rng.choices(cards, chances)[0])
    else:
        state.apply_action(rng.choice(state.legal_actions()))


def random_states(params, seed):
    """One state, yielded after the deal and after every later step."""
    state, rng = pyspiel.load_game("shrine", params).new_initial_state(), random.Random(seed)
    while not state.is_terminal():
        advance(state, rng)
        if len(state.history()) >= 20:
            yield state


def dealt(hand2="2b 2r 4b 4r 6b", buried="7b 7b 7r 7r 8b 8b 8r 8r", moves=""):
    state = pyspiel.load_game("shrine").new_initial_state()
    for word in [f"+{card}" for card in DEAL.format(hand2, buried).split()] + moves.split():
        state.apply_action(state.string_to_action(word))
    return state


@pytest.mark.parametrize("params", [{"turn_limit": 30}, VARIANT | {"turn_limit": 30}])
def test_openspiels_own_test_passes(params):
    game = pyspiel.load_game("shrine", params)
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)


@pytest.mark.parametrize("params", [{}, VARIANT])
def test_it_plays_the_same_game_as_the_api(params):
    for seed in range(6):
        for state in random_states(params, seed):
            if (player := state.current_player()) >= 0:
                view = Game.from_position(state.information_state_string(), Rules(**params))
                assert view.mover == player + 1
                spelt = map(state.action_to_string, state.legal_actions())
                assert sorted(spelt) == sorted(map(str, view.legal_moves()))
        whole = Game.from_position(str(state), Rules(**params))
        assert state.returns() == {"p1win": [1, -1], "p2win": [-1, 1], "draw": [0, 0]}[whole.result]
        for player in range(2):
            assert state.information_state_string(player) == whole.position(player + 1)


def test_every_move_of_the_conformance_cases_has_an_id():
    for case in load_cases():
        for move in map(Move.parse, case["moves"] or ()):
            if move.kind != "fizzle" or case["options"]["Fizzle"] == "three":
                assert code_of(move) in actions.ACTION_OF, move


def test_action_ids_never_change():
    spelt = " ".join(str(Move(code)) for code in actions.MOVES)
    assert pyspiel.load_game("shrine").num_distinct_actions() == 41733
    assert hashlib.sha256(spelt.encode()).hexdigest()[:16] == "04dfd725656a2632"


def test_a_whole_hand_fizzle_is_one_action():
    one, other = (
        dealt(hand, moves="draw +Tb attack:5b") for hand in ("2b 2r 4b 4r 6b", "Jb Jr 4b 4r 6r")
    )
    assert one.legal_actions() == other.legal_actions()
    assert one.action_to_string(one.legal_actions()[-1]) == "fizzle:6b,4b,4r,2b,2r"


def test_a_player_cannot_tell_hidden_cards_apart():
    one = dealt(moves="draw +Tb pass draw +Qb")
    other = dealt("Jb Jr 4b 4r 6r", "7b 7b 7r 7r 8b 8b Ab Ab", "draw +Tb pass draw +Qr")
    for observe in ("information_state_string", "observation_string", "observation_tensor"):
        assert getattr(one, observe)(0) == getattr(other, observe)(0)
        assert getattr(one, observe)(1) != getattr(other, observe)(1)
    twins = [state.resample_from_infostate(0, lambda: 0.25) for state in (one, other)]
    assert pickle.dumps(twins[0].world) == pickle.dumps(twins[1].world)
    assert twins[0].history() == twins[1].history()


def test_the_observation_shows_the_table():
    from open_spiel.python.observation import make_observation

    state = dealt(moves="draw +Tb dagger:Ar/3r@shrine")
    observation = make_observation(state.get_game())
    observation.set_from(state, 1)
    parts = observation.dict
    assert parts["hand_sizes"].tolist() == [5, 4]
    assert parts["hands"].sum(axis=1).tolist() == [5, 0]
    assert parts["shrines"][1, :5].argmax(axis=1).tolist() == [11, 26, 26, 26, 26]
    assert [parts[name].argmax() for name in ("table", "grave_top", "target")] == [1, 23, 4]
    assert state.observation_string(1) == (
        "hand1 ?,?,?,? hand2 6b,4b,4r,2b,2r shrine1 ?,?,?,?,9r shrine2 ?,?,?,?,5r field1 - field2 -"
        " grave 3r turn 1 table Ar phase reply p2 action dagger:Ar/3r@shrine"
    )


@pytest.mark.parametrize("params", [{}, VARIANT])
def test_a_resampled_state_looks_the_same_and_plays_on(params):
    rng = random.Random(1)
    for step, state in enumerate(random_states(params, 3)):
        if step % 25 == 0 and (player := state.current_player()) >= 0:
            twin = state.resample_from_infostate(player, rng.random)
            assert twin.information_state_string() == state.information_state_string()
            assert twin.legal_actions() == state.legal_actions()
            while not twin.is_terminal():
                advance(twin, rng)
            assert Game.from_position(twin.information_state_string(player), Rules(**params)).result
            with pytest.raises(PositionError, match="same player"):
                twin.resample_from_infostate(1 - player, rng.random)


def test_the_other_player_of_a_resampled_state_has_a_hand_and_no_past():
    twin = dealt(moves="draw +Tb pass draw +Qb").resample_from_infostate(0, lambda: 0.25)
    twin.apply_action(twin.string_to_action("pass"))
    holding = ",".join(twin.world.hand(1))
    assert twin.information_state_string(1).endswith(f"draw +? pass draw +? holding:{holding} pass")
    assert twin.information_state_string(0).endswith("moves draw +Tb pass draw +? pass")


def test_chance_follows_the_pack():
    outcomes = dict(dealt(moves="draw").chance_outcomes())
    assert Counter(outcomes.values()) == {1 / 32: 12, 2 / 32: 10}


def test_an_illegal_action_is_refused_and_changes_nothing():
    for state, action in ((dealt(), 2), (dealt(moves="draw"), 14), (dealt(moves="draw"), 99)):
        before = str(state), state.history()
        with pytest.raises(IllegalMoveError):
            state.apply_action(action)
        assert (str(state), state.history()) == before


def test_the_seeded_ismcts_bot_repeats_itself():
    from open_spiel.python.algorithms import ismcts, mcts

    def policy():
        rng, state = np.random.RandomState(5), dealt(moves="draw +Tb")
        visits = ismcts.ISMCTSFinalPolicyType.NORMALIZED_VISITED_COUNT
        evaluator = mcts.RandomRolloutEvaluator(1, rng)
        bot = ismcts.ISMCTSBot(state.get_game(), evaluator, 1.4, 25, -1, rng, visits)
        bot.set_resampler(lambda each, player: each.resample_from_infostate(player, rng.uniform))
        return bot.get_policy(state)

    first = policy()
    assert len(first) == 6
    assert policy() == first


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_a_copied_game_is_the_same_game(clone):
    game = pyspiel.load_game("shrine", VARIANT)
    twin = clone(game)
    assert str(twin) == str(game)
    assert twin.new_initial_state().world.rules == Rules(**VARIANT)


def test_a_game_and_a_state_reach_a_process_that_has_imported_nothing():
    state = dealt(moves="draw +Tb")
    code = (
        "import pickle, sys; game, state = pickle.load(sys.stdin.buffer);"
        "print(game.new_initial_state().is_chance_node(), state.legal_actions())"
    )
    sent = pickle.dumps((state.get_game(), state))
    printed = subprocess.check_output([sys.executable, "-c", code], input=sent).decode()
    assert printed.strip() == f"True {state.legal_actions()}"


def test_a_playthrough_can_be_made():
    from open_spiel.python.algorithms import generate_playthrough

    text = generate_playthrough.playthrough("shrine(turn_limit=4)", None, seed=1)
    assert "IsTerminal() = True" in text
    assert 'PrivateObservationString(1) = "hand2 ' in text


def test_a_private_observation_holds_the_own_cards_alone():
    from open_spiel.python.observation import make_observation

    state = dealt(moves="draw +Tb attack:5b allow +8b draw +Qb")
    now, ever = (
        make_observation(
            state.get_game(), pyspiel.IIGObservationType(public_info=False, perfect_recall=recall)
        )
        for recall in (False, True)
    )
    assert now.string_from(state, 0) == "hand1 Ar,Kr,Tb,9b,3r"
    assert ever.string_from(state, 0) == "hand1 Ar,Kr,9b,5b,3r,+Tb"
    now.set_from(state, 0)
    assert (now.dict["hands"][0].sum(), now.tensor.sum()) == (5, 6)


def test_an_information_state_tensor_is_refused():
    state = dealt()
    game = state.get_game()
    for ask in (lambda: state.information_state_tensor(0), game.information_state_tensor_size):
        with pytest.raises(OptionError, match="use observation_tensor"):
            ask()


def test_without_openspiel_the_error_names_the_extra():
    code = "import sys; sys.modules['pyspiel'] = None; import shrine_ai.openspiel"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "shrine-ai[openspiel]" in done.stderr
