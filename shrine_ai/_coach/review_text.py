"""The reports of a game and of a player, laid out for a terminal."""

from collections.abc import Iterator
from textwrap import indent
from typing import Any

from shrine_ai._base.errors import excerpt
from shrine_ai._explain.picture import picture
from shrine_ai._game.game import Game
from shrine_ai._game.rules import DEFAULT_RULES, Rules

_GRAPH_WIDTH = 70
_GRAPH_HEIGHT = 9
_HABITS = 5
_INDENT = " " * 4
_POINT = "A point is 1% of winning chance, if both sides play their best from there on."
_PAST_100 = "A game's losses can pass 100 points, since luck and the opponent give chances back."
_MAKERS = {"table": "the table", "opening": "the opening", "earlier": "an earlier player"}
_TERMS = {
    "start": "Start",
    "deal": "The deal",
    "luck": "Luck",
    "own_mistakes": "Own mistakes",
    "their_mistakes": "The opponent's mistakes",
    "other_mistakes": "Moves that others made",
    "ending": "The early end",
    "rest": "The rest",
    "result": "Result",
}

Json = dict[str, Any]


def review_text(report: Json, every_move: bool) -> str:
    moves, players = report["moves"], report["players"]
    parts = (
        [report["outcome"]],
        [line for player in players for line in _finest(player, moves)],
        _graph([move for move in moves if move["player"] == 1]),
        _moves(report, every_move),
        [] if any(move["mistake"] for move in moves) else ["No mistake was found."],
        [line for player in players for line in _habits(player)],
        _totals(players),
        _accounts([player["account"] for player in players]),
    )
    return "\n\n".join(filter(None, ("\n".join(part).strip("\n") for part in parts)))


def player_review_text(report: Json) -> str:
    return "\n".join(_player_lines(report))


def _finest(player: Json, moves: list[Json]) -> Iterator[str]:
    for move in (moves[index] for index in player["finest"][:1]):
        yield "Player {player}'s best find, in turn {turn}: {text}".format_map(move)
        yield from _good(move["good"])


def _habits(player: Json) -> Iterator[str]:
    for habit in player["habits"][:_HABITS]:
        yield habit["text"] + (f" (docs/playing-well.md#{habit['rule']})" if habit["rule"] else "")


def _graph(moves: list[Json]) -> Iterator[str]:
    if not moves:
        return
    width = min(_GRAPH_WIDTH, len(moves))
    chances = [moves[(len(moves) - 1) * x // max(width - 1, 1)]["winrate"] for x in range(width)]
    last = moves[-1]["turn"]
    yield f"Player 1's winning chance with best play, as they saw it, up to turn {last}:"
    top = _GRAPH_HEIGHT - 1
    for row in range(top, -1, -1):
        label = f"{100 * row // top}%" if 2 * row % top == 0 else ""
        blank = "-" if 2 * row == top else " "
        marks = "".join("*" if round(chance * top) == row else blank for chance in chances)
        yield f"{label:>4} |{marks}".rstrip()


def _moves(report: Json, every_move: bool) -> Iterator[str]:
    for move in report["moves"]:
        if move["take_over"]:
            yield f"In turn {move['turn']} the game was taken over, and played on from there."
        if not (every_move or move["mistake"] or move["good"] or move["swings"]):
            continue
        maker = excerpt(move["maker"] or _MAKERS.get(move["made_by"], ""), 40)
        note = "" if move["made_by"] == "player" or move["forced"] else f" (Chosen by {maker}.)"
        yield f"Turn {move['turn']:<3} {100 * move['winrate']:5.1f}%  {move['text']}{note}"
        yield from (_INDENT + it["text"] for it in move["swings"] if it["cause"] != "mistake")
        if move["good"]:
            yield from _good(move["good"])
        if move["mistake"]:
            yield from _mistake(move["mistake"], report["rules"])
            yield ""


def _good(good: Json) -> Iterator[str]:
    gap = f"{100 * good['gain']:.1f} ± {100 * good['margin']:.1f} points"
    yield f"{_INDENT}The only good move. The next best is worse by {gap}: {good['rival_text']}."
    yield from (_INDENT + reason["text"] for reason in good["reasons"])


def _mistake(mistake: Json, options: Json) -> Iterator[str]:
    """What was better and why, the table as the player saw it, and lines to paste."""
    gap = f"{100 * mistake['loss']:.1f} ± {100 * mistake['margin']:.1f} points"
    chances = f"{mistake['better_winrate']:.1%} against {mistake['winrate']:.1%}"
    grade, better = mistake["grade"].title(), mistake["better_text"]
    yield f"{_INDENT}{grade}. Better by {gap}: {better}, with {chances}."
    for phrase in filter(None, (*mistake["reasons"], mistake["answer"])):
        yield _INDENT + phrase["text"]
    view = Game.from_position(mistake["position"], Rules.from_options(options))
    yield indent(picture(view.table(), view.mover or 1), 2 * _INDENT)
    for name, value in options.items():
        if value != DEFAULT_RULES.options()[name]:
            yield f"setoption name {name} value {value}"
    yield f"position {mistake['position']}"


def _totals(players: list[Json]) -> Iterator[str]:
    names = [f"Player {seat}: {excerpt(each['name'], 40)}" for seat, each in enumerate(players, 1)]
    width = max(map(len, names))
    yield f"{'':{width}}  Choices  Mistakes  Points lost    Luck"
    for name, each in zip(names, players, strict=True):
        counts = f"{each['choices']:9}{each['mistakes']:10}"
        yield f"{name:{width}}{counts}{100 * each['loss']:13.1f}{100 * each['luck']:+8.1f}"
    if any(each["loss"] > 1 for each in players):
        yield _PAST_100


def _accounts(accounts: list[Json]) -> Iterator[str]:
    yield f"{'The chance, as each saw it':28}Player 1  Player 2"
    for term, title in _TERMS.items():
        if term in ("other_mistakes", "ending") and not any(it[term] for it in accounts):
            continue
        sign = "" if term in ("start", "result") else "+"
        yield f"{title:26}" + "".join(f"{100 * it[term]:{sign}10.1f}" for it in accounts)
    yield f"{_POINT}\nThe rest is what the other hand hid, and losses too small to prove."


def _player_lines(report: Json) -> Iterator[str]:
    games = max(report["games"], 1)
    yield (
        f"{excerpt(report['player'])}: {report['mistakes']} mistakes in {report['choices']} "
        f"choices of {report['games']} games cost {100 * report['loss'] / games:.1f} points a game"
    )
    if report["level"] is None:
        yield "These are too few choices to tell a level."
    else:
        yield "That is the play of level {level} ± {level_margin}, of 10.".format_map(report)
    if not report["mistakes"]:
        return
    yield ", ".join(f"{grade}: {count}" for grade, count in report["grades"].items()) + "\n"
    yield from _habits(report)
    yield f"\n{'Kind':<32}Mistakes  Points a game"
    for kind in report["kinds"]:
        played, better = kind["played"], kind["better"]
        words = f"the wrong {played}" if played == better else f"{played} instead of {better}"
        yield f"{words:<32}{kind['mistakes']:8}{100 * kind['loss'] / games:15.2f}"
    yield "\nThe worst, each with what the player had seen:"
    for each in report["worst"]:
        yield "\nGame {game}, turn {turn}: {move}. {text}".format_map(each)
        yield from _mistake(each, each["rules"])
    yield f"\n{_POINT}\n{_PAST_100}"
