"""A dealt game knows every card. None that its mover has not seen may reach the search."""

import random
from collections import Counter

import pytest

from shrine_ai import Engine, Game, Rules
from shrine_ai._game.game import knowledge_of

DECISIONS = {
    *("start", "action", "reply", "counter"),
    *("steal_discard", "limit_discard", "match_discard"),
}


def decisions(seeds):
    for seed in seeds:
        rng = random.Random(seed)
        rules = Rules(fizzle=("hand", "three")[seed % 2], balance=("off", "recycle")[seed % 3 > 0])
        game = Game.from_seed(seed, rules)
        while game.mover:
            yield game
            legal = game.legal_moves()
            hoards = seed % 5 == 0 and rng.random() < 0.7  # else few hands pass seven cards
            game.play(legal[0] if hoards else rng.choice(legal))


@pytest.fixture(scope="module")
def choices():
    """Four real choices of each kind for each player."""
    found = {(phase, mover): [] for phase in DECISIONS for mover in (1, 2)}
    for game in decisions(range(16)):
        if len(game.legal_moves()) > 1:
            found[game.table().phase, game.mover].append(game.copy())
    return [game for some in found.values() for game in random.Random(0).sample(some, 4)]


@pytest.mark.parametrize("evaluator", ["net", "playout"])
def test_a_dealt_game_is_searched_as_its_movers_view_is(choices, evaluator):
    engine = Engine(evaluator=evaluator)
    for game in choices:
        told = Game.from_position(game.position(game.mover), game.rules)
        assert knowledge_of(game).tobytes() == knowledge_of(told).tobytes()
        assert engine.search(game, nodes=60).lines == engine.search(told, nodes=60).lines
        assert engine.odds(game, "hand") == engine.odds(told, "hand")


def test_the_comparison_would_notice_a_peek(choices):
    engine = Engine()
    peeking = [Game.from_position(game.position(), game.rules) for game in choices]
    assert any(
        engine.odds(game, "hand") != engine.odds(full, "hand")
        for game, full in zip(choices, peeking, strict=True)
    )


@pytest.mark.parametrize("player", [1, 2])
def test_a_view_hides_just_what_the_player_has_not_seen(player):
    other = 2 - player  # an index
    for seed in range(9):
        *_, game = decisions([seed])
        replay = Game.from_position(game.position().partition(" moves")[0], game.rules)
        view = Game.from_position(game.position(player).partition(" moves")[0], game.rules)
        assert view.table().hands[other] == ("?",) * 5
        shown = Counter()  # the other's cards that came to the hand in the open
        for item, seen in zip(game.history(), game.history(player), strict=True):
            before = replay.table()
            replay.play(item)
            view.play(seen)
            after, visible = replay.table(), view.table()
            gained = Counter(after.hands[other]) - Counter(before.hands[other])
            drawn = bool(gained) and before.phase in ("draw_card", "match_draw")
            assert seen == ("+?" if drawn else item)
            shown -= Counter(before.hands[other]) - Counter(after.hands[other])
            shown += Counter() if drawn else gained
            assert Counter(card for card in visible.hands[other] if card != "?") == shown
            assert visible.hands[player - 1] == after.hands[player - 1]
            assert visible.shrines == after.shrines
