"""Two deals that look the same to the player give the same replies, errors included."""

from dataclasses import replace
from itertools import islice

from gui_support import EVERY_OPTION, PLAYERS, STANDARD, decisions
from hypothesis import HealthCheck, Phase, assume, given, settings
from hypothesis import strategies as st

from shrine_ai import Game, GameRecord, ShrineError

_OWN_TO_A_DEAL = ("id", "revision", "commitment")
_WRONG_MOVES = ["draw", "take", "allow", "steal", "+Ab", "+?", "attack:Kb", "discard:2r", "jump"]


def with_another_card(game, hidden_seat, card):
    """The game with that card for one that was dealt to the engine and has never been seen."""
    words = game.position().split()
    place = words.index(f"hand{hidden_seat}") + 1
    hand = words[place].split(",")
    for index in range(len(hand)):
        words[place] = ",".join([*hand[:index], card, *hand[index + 1 :]])
        try:
            other = Game.from_position(" ".join(words), game.rules)
        except ShrineError:
            continue
        looks_alike = other.position(3 - hidden_seat) == game.position(3 - hidden_seat)
        if looks_alike and other.table().hands != game.table().hands:
            return other
    return None


def replies(client, host, game, seat, seed, cards):
    """All that the routes say of a game that goes on from there, with the rest dealt by `seed`."""
    person = replace(PLAYERS[0], options={"TookOverAt": str(game.item_count)})
    players = (person, PLAYERS[1]) if seat == 1 else (PLAYERS[1], person)
    host.load(GameRecord.from_game(game, players, seed=seed))
    view = host.session.view.position()

    def post(route, **body):
        return client.post(f"/api/game/{route}", json={"revision": host.revision, **body})

    def get(route, **query):
        return client.get(f"/api/game/{route}", query_string={"revision": host.revision, **query})

    legal = [str(move) for move in host.session.view.legal_moves()] if game.mover == seat else []
    answers = [client.get("/api/game"), client.get(f"/api/games/{host.game_id}/record")]
    answers += [get("odds"), get("hint"), get("why", cards=cards), post("undo")]
    answers += [post("resignation", accept=True), post("move", move=f"fizzle:{cards},X")]
    answers += [post("move", move=move) for move in _WRONG_MOVES if move not in legal]
    if legal:
        answers.append(get("compare", move=legal[0], better=legal[-1]))
        answers.append(post("move", move=legal[-1], auto_allow=True))
    said = [
        (it.status_code, {key: it.json[key] for key in it.json if key not in _OWN_TO_A_DEAL})
        for it in answers
    ]
    return said, view, host.session.view.position()


@settings(
    max_examples=25,
    derandomize=True,
    phases=[Phase.generate],  # shrinking a deal takes a minute, and makes it no plainer
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.filter_too_much],
)
@given(
    seed=st.integers(0, 1000),
    rules=st.sampled_from([STANDARD, EVERY_OPTION]),
    moves=st.integers(1, 25),
    seat=st.sampled_from([1, 2]),
    card=st.sampled_from(["Ab", "Kr", "Jb", "9r", "5b", "2r"]),
)
def test_two_deals_that_look_alike_get_the_same_replies(
    client, host, monkeypatch, seed, rules, moves, seat, card
):
    monkeypatch.setattr("shrine_ai._gui.hints.HINT_MOVETIME", 0)  # the same work each time
    *_, dealt = islice(decisions(seed, rules), moves)
    game = Game.from_position(dealt.position(), rules)
    other = with_another_card(game, 3 - seat, card)
    assume(game.mover and other)
    assume(game.mover != seat or len(game.legal_moves()) > 1)
    one, start, end = replies(client, host, game, seat, 1, card)
    two, other_start, other_end = replies(client, host, other, seat, 2, card)
    assert start == other_start
    if end != other_end:  # the last move brought a card to light
        del one[-1], two[-1]
    assert one == two
