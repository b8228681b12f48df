"""A review that is done, as JSON. docs/review.md describes the keys."""

import math

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.memory import array_over, clear_record, stack_record
from shrine_ai._kernels.coach.account import ACCOUNT, CAUSE_NAMES, TERM_NAMES, draw_up
from shrine_ai._kernels.coach.grades import CERTAIN, GRADE_NAMES, POINT
from shrine_ai._kernels.coach.habits import HABIT_NAMES, new_tally, put_habits
from shrine_ai._kernels.coach.level import list_level
from shrine_ai._kernels.coach.reasons import list_reasons
from shrine_ai._kernels.coach.verdicts import (
    MAKER_NAMES,
    PLAYER,
    TABLE,
    Review,
    Verdict,
    gap_of,
    is_mistake,
    loss_of,
    prospect_of,
    verdict_at,
)
from shrine_ai._kernels.core.items import ALL_SEEING
from shrine_ai._kernels.core.moves import cards_of
from shrine_ai._kernels.game.game import Game
from shrine_ai._kernels.game.history import put_position_at
from shrine_ai._kernels.game.rules import put_rules
from shrine_ai._kernels.game.spelling import RESULT_NAMES, played_cards
from shrine_ai._kernels.game.tables import put_string
from shrine_ai._kernels.game.templates import write
from shrine_ai._kernels.text.text import Text
from shrine_ai._kernels.text.writing import put, put_comma, put_decimal, put_name
from shrine_ai._kernels.words.codes import coded, with_name
from shrine_ai._kernels.words.phrases import put_phrase, put_phrases, put_text
from shrine_ai._kernels.words.reader import Reader
from shrine_ai._kernels.words.speech import Speech, hush, new_speech, say, say_code
from shrine_ai._kernels.words.steps import list_step, next_step, open_walk
from shrine_ai._kernels.words.story import Walk, new_walk
from shrine_ai._kernels.words.titles import say_outcome, say_title

_HIGHLIGHTS = 3
_MOST_LOSS = 10 * POINT  # in a form, or one blunder would outweigh a game's other choices

_new_account, _terms_of = stack_record(ACCOUNT), array_over("i8")


@compact
def put_review(out: Text, reader: Reader, review: Review, game: Game) -> None:
    walk, history = new_walk(), game.history
    hush(walk.said)
    say_outcome(walk.said, review.recorded_winner, review.end)
    put(out, '{"result":')
    put_string(out, RESULT_NAMES, review.recorded_winner)
    _list_phrase(out, reader, walk.said, ',"outcome":', ',"outcome_phrase":')
    put(out, ',"rules":')
    put_rules(out, history.fields.rules)
    for seat in range(2):
        put(out, "," if seat else ',"players":[')
        _put_player(out, reader, review, seat)
    put(out, '],"moves":[')
    open_walk(out, walk, history, ALL_SEEING, 0)
    index = 0
    while index < review.count and next_step(walk, history, ALL_SEEING):
        if verdict_at(review, index).item == walk.item:
            _put_move(out, reader, walk, verdict_at(review, index))
            _list_mark(out, reader, walk, verdict_at(review, index), game)
            index += 1
    put(out, "]}")


@compact
def _put_player(out: Text, reader: Reader, review: Review, seat: int) -> None:
    account, tally = _new_account(), new_tally()
    clear_record(tally)
    choices = mistakes = good = lost = 0
    stake = 0.0
    for index in range(review.count):
        move = verdict_at(review, index)
        if move.seat == seat and move.made_by == PLAYER:
            choices, mistakes = choices + (not move.forced), mistakes + is_mistake(move)
            tally.mistakes[move.habit] += is_mistake(move)
            tally.loss[move.habit] += loss_of(move)
            good += move.is_good
            # A check's figure counts whether proven or not, since proof depends on the nodes.
            lost += min(max(gap_of(move), 0), _MOST_LOSS) * move.is_checked
        # The table's moves are the easy ones. Without them a player would seem to lose more.
        if move.seat == seat and move.made_by in (PLAYER, TABLE) and not move.forced:
            stake += 2 * math.sqrt(prospect_of(move) * (CERTAIN - prospect_of(move))) / CERTAIN
    draw_up(account, review, seat)
    counts = '{"name":"Player <number>","choices":<number>,"mistakes":<number>'
    write(out, counts, seat + 1, choices, mistakes)
    write(out, ',"good_moves":<number>', good)
    _list_chance(out, ',"loss":', -account.own_mistakes)
    _list_chance(out, ',"luck":', account.luck)
    for term in range(len(_terms_of(account))):
        put(out, ',"' if term else ',"account":{"')
        put_name(out, TERM_NAMES, term)
        _list_chance(out, '":', _terms_of(account)[term])
    _list_highlights(out, '},"costliest":[', review, seat, False)
    _list_highlights(out, '],"finest":[', review, seat, True)
    put(out, '],"habits":')
    put_habits(out, reader, tally, seat + 1)
    _list_chance(out, ',"form":{"lost":', lost)
    _list_chance(out, ',"stake":', int(stake * CERTAIN))
    put(out, "},")
    list_level(out, lost / CERTAIN, stake)
    put(out, "}")


@compact
def _list_highlights(out: Text, key: str, review: Review, seat: int, are_good: bool) -> None:
    """The indexes of a player's good moves or mistakes with the largest gaps."""
    put(out, key)
    count = review.count
    last = (CERTAIN + 1) * count
    for _ in range(_HIGHLIGHTS):
        best = -1  # by the gap, and then the earlier
        for index in range(count):
            move = verdict_at(review, index)
            rank = abs(gap_of(move)) * count + count - 1 - index
            is_marked = move.is_good != 0 if are_good else is_mistake(move)
            if is_marked and move.seat == seat and move.made_by == PLAYER and best < rank < last:
                best = rank
        if best >= 0:
            put_comma(out)
            write(out, "<number>", count - 1 - best % count)
        last = best


@compact
def _put_move(out: Text, reader: Reader, walk: Walk, move: Verdict) -> None:
    """It is left open."""
    put_comma(out)
    write(out, '{"turn":<number>,', walk.before.turn)
    list_step(out, reader, walk)
    write(out, ',"cards":<list>,"forced":<bool>,"made_by":', cards_of(move.move), move.forced)
    put_string(out, MAKER_NAMES, move.made_by)
    write(out, ',"maker":"Player <number>","take_over":false', walk.player)
    _list_chance(out, ',"before":', prospect_of(move))
    _list_chance(out, ',"winrate":', move.chance)
    if move.has_luck:
        _list_chance(out, ',"luck":', move.luck)
    put(out, ',"swings":[' if move.has_luck else ',"luck":null,"swings":[')
    for index in range(move.swing_count):
        swing, said = move.swings[index], new_speech()
        player, points = swing.seat + 1, (abs(swing.change) + POINT // 2) // POINT
        hush(said)
        say(
            said, "swing.rose" if swing.change > 0 else "swing.fell", "player total", player, points
        )
        code = with_name(coded("swing."), CAUSE_NAMES, swing.cause)
        say_code(said, code, "player opponent cards", player, 3 - player, played_cards(move.move))
        put_comma(out)
        write(out, '{"player":<number>,"cause":', player)
        put_string(out, CAUSE_NAMES, swing.cause)
        _list_chance(out, ',"change":', swing.change)
        put(out, ',"text":')
        put_text(out, reader, said, 0, said.count)
        put(out, ',"phrases":')
        put_phrases(out, reader, said)
        put(out, "}")
    put(out, "]")


@compact
def _list_mark(out: Text, reader: Reader, walk: Walk, move: Verdict, game: Game) -> None:
    """The members `mistake` and `good`, and the end of the move."""
    hush(walk.said)
    say_title(walk.said, walk.before, move.rival)
    if is_mistake(move):
        write(out, ',"good":null,"mistake":{"better":"<item>","grade":', move.rival)
        put_string(out, GRADE_NAMES, move.grade)
        put(out, ',"habit":')
        put_string(out, HABIT_NAMES, move.habit)
        _list_phrase(out, reader, walk.said, ',"better_text":', ',"better_phrase":')
        _list_chance(out, ',"better_winrate":', move.rival_chance)
        _list_chance(out, ',"loss":', gap_of(move))
    elif move.is_good:
        write(out, ',"mistake":null,"good":{"rival":"<item>"', move.rival)
        _list_phrase(out, reader, walk.said, ',"rival_text":', ',"rival_phrase":')
        _list_chance(out, ',"rival_winrate":', move.rival_chance)
        _list_chance(out, ',"gain":', -gap_of(move))
    else:
        put(out, ',"mistake":null,"good":null}')
        return
    _list_chance(out, ',"winrate":', move.chance)
    _list_chance(out, ',"margin":', move.margin)
    put(out, ',"position":"')
    put_position_at(out, game.history, walk.player, move.item)
    put(out, '",')
    list_reasons(out, reader, move.reasons, walk.before, True)
    put(out, "}}")


@compact
def _list_phrase(out: Text, reader: Reader, said: Speech, text_key: str, key: str) -> None:
    put(out, text_key)
    put_text(out, reader, said, 0, 1)
    put(out, key)
    put_phrase(out, reader, said, 0)


@compact
def _list_chance(out: Text, key: str, chance: int) -> None:
    put(out, key)
    put_decimal(out, chance / CERTAIN, 4)
