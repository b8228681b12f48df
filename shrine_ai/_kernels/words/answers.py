"""What a host may ask of a game, dealt or told, for one reader. Each answer is JSON."""

from shrine_ai._jit.decorators import compact
from shrine_ai._kernels.belief.knowledge import ACCEPTED, ILLEGAL_MOVE, check_move
from shrine_ai._kernels.core.items import ALL_SEEING, SPECTATOR
from shrine_ai._kernels.core.moves import Move
from shrine_ai._kernels.core.state import State, player, unknown_cards
from shrine_ai._kernels.game import templates
from shrine_ai._kernels.game.awaiting import put_awaited
from shrine_ai._kernels.game.events import new_state, put_deal, put_events
from shrine_ai._kernels.game.game import Game, mover_of, refuse_item, table_of
from shrine_ai._kernels.game.history import put_position
from shrine_ai._kernels.game.notation import tidy
from shrine_ai._kernels.game.rules import put_rules
from shrine_ai._kernels.game.spelling import RESULT_NAMES
from shrine_ai._kernels.game.tables import put_next, put_result, put_table
from shrine_ai._kernels.game.templates import BAD_POSITION, BAD_REQUEST, REFUSED, refuse, write
from shrine_ai._kernels.text.reading import next_word, word_among
from shrine_ai._kernels.text.text import Text
from shrine_ai._kernels.text.writing import put, put_comma
from shrine_ai._kernels.words.offers import list_offer, list_offers
from shrine_ai._kernels.words.phrases import put_phrase, put_phrases
from shrine_ai._kernels.words.picks import Picks, are_among, new_picks, read_picks
from shrine_ai._kernels.words.prompts import say_prompt
from shrine_ai._kernels.words.reader import Reader
from shrine_ai._kernels.words.seeing import see, viewer_for
from shrine_ai._kernels.words.speech import hush, new_speech, say
from shrine_ai._kernels.words.steps import list_details, list_step, next_step, open_walk
from shrine_ai._kernels.words.story import new_walk
from shrine_ai._kernels.words.titles import END_NAMES, say_outcome, say_title
from shrine_ai._kernels.words.why_not import say_why_not


@compact
def put_offers(out: Text, reader: Reader, game: Game, cards: Text) -> int:
    """Those that use all of these cards, which may be none. A spectator is offered nothing."""
    state, picks = new_state(), new_picks()
    if read_picks(out, picks, cards) == REFUSED:
        return REFUSED
    see(out, state, game, viewer_for(reader, game))
    put(out, "[")
    if reader.player != SPECTATOR:
        list_offers(out, reader, state, picks)
    put(out, "]")
    return 0


@compact
def put_offer(out: Text, reader: Reader, game: Game, move: Move) -> int:
    """The move may be one from an unseen hand."""
    state = new_state()
    see(out, state, game, viewer_for(reader, game))
    verdict = check_move(state, move) if mover_of(state) else ILLEGAL_MOVE
    if verdict != ACCEPTED:
        return refuse_item(out, game, move, verdict)
    list_offer(out, reader, state, move)
    return 0


@compact
def put_title(out: Text, reader: Reader, game: Game, move: Move) -> None:
    said = new_speech()
    hush(said)
    say_title(said, table_of(game), move)
    put_phrase(out, reader, said, 0)


@compact
def put_prompt(out: Text, reader: Reader, game: Game) -> None:
    state = new_state()
    see(out, state, game, viewer_for(reader, game))
    _put_prompt(out, reader, state, True)


@compact
def put_why_not(out: Text, reader: Reader, game: Game, cards: Text) -> int:
    return _put_reasons(out, reader, game, cards, new_state(), new_picks())


@compact
def put_steps(out: Text, reader: Reader, game: Game, since: int, until: int) -> None:
    """From the one that holds item `since`, those that begin before item `until`."""
    walk, viewer = new_walk(), viewer_for(reader, game)
    open_walk(out, walk, game.history, viewer, since)
    put(out, "[")
    while next_step(walk, game.history, viewer) and walk.item < until:
        put_comma(out)
        put(out, "{")
        list_step(out, reader, walk)
        list_details(out, reader, walk, game.history, viewer)
        put(out, "}")
    put(out, "]")


@compact
def put_outcome(out: Text, reader: Reader, ending: Text) -> int:
    """Of a record's result and end, such as "p1win resignation". An unfinished game has neither."""
    said = new_speech()
    if tidy(out, ending) == REFUSED:
        return REFUSED
    winner = word_among(ending, RESULT_NAMES) if next_word(ending) else -1
    end = word_among(ending, END_NAMES) if next_word(ending) else 0
    if (winner < 0 and ending.size) or (end < 0 and winner < 2):
        return refuse(out, BAD_REQUEST, "an ending is written like p1win resignation")
    hush(said)
    say_outcome(said, winner, end)
    put_phrase(out, reader, said, 0)
    return 0


@compact
def put_state(out: Text, reader: Reader, game: Game, since: int, with_steps: int) -> int:
    """The service's `state`. A told game too is cut to the player's view."""
    walk, viewer = new_walk(), reader.player
    if game.is_dealt and viewer == ALL_SEEING:
        return refuse(out, BAD_REQUEST, "`player` is missing: a dealt game is seen by one player")
    is_deciding = viewer == ALL_SEEING or 0 < viewer == mover_of(table_of(game))
    _open_state(out, reader, game, viewer, since, is_deciding)
    put(out, ',"deal":[]' if since else ',"deal":')
    if not since:
        put_deal(out, game, viewer)
    if with_steps:
        open_walk(out, walk, game.history, viewer, since)
        put(out, ',"steps":[')
        while next_step(walk, game.history, viewer):
            put_comma(out)
            put(out, "{")
            list_step(out, reader, walk)
            put(out, "}")
    put(out, "]}" if with_steps else "}")
    return 0


@compact
def put_view(out: Text, reader: Reader, view: Game, since: int, is_deciding: int) -> None:
    """As `state` begins, of all that a game shows."""
    _open_state(out, reader, view, ALL_SEEING, since, is_deciding != 0)
    put(out, "}")


@compact
def put_why(out: Text, reader: Reader, game: Game, cards: Text) -> int:
    """The service's `why`."""
    state, picks = new_state(), new_picks()
    put(out, '{"reasons":')
    if _put_reasons(out, reader, game, cards, state, picks) == REFUSED:
        return REFUSED
    put(out, ',"moves":[')
    list_offers(out, reader, state, picks)
    put(out, "]}")
    return 0


@compact
def _open_state(
    out: Text, reader: Reader, game: Game, viewer: int, since: int, is_deciding: bool
) -> None:
    state, picks = new_state(), new_picks()
    see(out, state, game, viewer)
    put(out, '{"position":"')
    put_position(out, game.history, viewer)
    put(out, '","rules":')
    put_rules(out, state.rules)
    put(out, ',"table":')
    put_table(out, state)
    put(out, ',"next":"')
    put_next(out, state)
    put(out, '","result":')
    put_result(out, state)
    write(out, ',"items":<number>,"prompt":', game.history.count)
    _put_prompt(out, reader, state, is_deciding)
    put(out, ',"moves":[')
    if is_deciding and reader.player != SPECTATOR:
        picks.count = picks.group = 0
        list_offers(out, reader, state, picks)
    put(out, '],"events":')
    put_events(out, game, viewer, since)


@compact
def _put_prompt(out: Text, reader: Reader, state: State, is_wanted: bool) -> None:
    said = new_speech()
    hush(said)
    if not (is_wanted and mover_of(state)):
        put(out, "null")
        return
    if reader.player == SPECTATOR:
        say(said, "prompt.waiting", "player", mover_of(state))
    else:
        say_prompt(said, state)
    put_phrase(out, reader, said, 0)


@compact
def _put_reasons(
    out: Text, reader: Reader, game: Game, cards: Text, state: State, picks: Picks
) -> int:
    """It fills in the table that the reader sees, and the picks."""
    if read_picks(out, picks, cards) == REFUSED:
        return REFUSED
    see(out, state, game, viewer_for(reader, game))
    said, own, mover = new_speech(), player(state, state.mover), mover_of(state)
    if not mover:
        refuse(out, templates.ILLEGAL_MOVE, "no cards can be played: ")
        put_awaited(out, state)
        return REFUSED
    if not picks.count or not are_among(picks, own.hand):
        return refuse(out, templates.ILLEGAL_MOVE, "pick one or more cards of your hand")
    if unknown_cards(own):
        return refuse(out, BAD_POSITION, "p<number>'s hand is not known in full", mover)
    hush(said)
    say_why_not(said, state, picks)
    put_phrases(out, reader, said)
    return 0
