"""One player over many games: their level, their habits, and their worst mistakes."""

from collections import Counter
from collections.abc import Callable
from typing import IO, Any, NamedTuple

from shrine_ai._base.errors import excerpt, quote
from shrine_ai._coach.comparison import compare_moves
from shrine_ai._coach.grades import GRADES
from shrine_ai._coach.habits import habits
from shrine_ai._coach.level import Form, level_of, total
from shrine_ai._coach.loading import NumberedGame, numbered
from shrine_ai._coach.makers import full_name
from shrine_ai._coach.review import Review
from shrine_ai._explain.words import Words
from shrine_ai._game.game import Game
from shrine_ai._game.move import Move
from shrine_ai._game.records import GameRecord, Player, RecordError, TornRecordError
from shrine_ai._game.rules import Rules

NODES_A_GAME = 20_000
WORST = 10

Json = dict[str, Any]


class Appearance(NamedTuple):
    number: int  # of the game in its file, from 1
    record: GameRecord
    seats: list[int]


class Findings(NamedTuple):
    """Of one player in one game."""

    choices: int
    form: Form
    mistakes: list[Json]


def games_of(
    player: str, stream: IO[bytes], name: str, on_notice: Callable[[str], None]
) -> list[Appearance]:
    """The games of the player of that name, or else of the engine that this command started."""
    found: list[NumberedGame] = []
    known: dict[str, set[str]] = {}  # each name, and the others that its players go by
    try:
        for game in numbered(stream, name):
            for each in game.record.players:
                known.setdefault(each.name, set()).update(_names(each))
            if any(player in _names(each) for each in game.record.players):
                found.append(game)
    except TornRecordError as error:
        on_notice(f"{error}, and is left out")
    if not known:
        raise RecordError(f"{name} holds no games")
    meant = [player] if player in known else [it for it in known if player in known[it]]
    if len(meant) != 1:
        listed = excerpt(", ".join(f"'{each}'" for each in meant or known), 1000)
        problem = "several players" if meant else "no player"
        raise RecordError(f"{name} has {problem} {quote(player)}; it has {listed}")
    appearances = []
    for game in found:
        seated = enumerate(game.record.players, 1)
        if seats := [seat for seat, it in seated if it.name in meant and player in _names(it)]:
            appearances.append(Appearance(game.number, game.checked(name), seats))
    return appearances


def _names(player: Player) -> set[str]:
    return {player.name, full_name(player), player.command or player.name}


def findings_in(record: GameRecord, seats: list[int], nodes: int = NODES_A_GAME) -> Findings:
    """Of the choices made in this game itself, and not in one that it was played on from."""
    review = Review(record, nodes)
    review.confine(seats)
    for _ in review.run():
        pass
    report = review.report()
    mistakes = [
        {key: move[key] for key in ("turn", "item", "player", "move", "text")}
        | {"rules": report["rules"]}
        | move["mistake"]
        for move in report["moves"]
        if move["mistake"] and move["made_by"] == "player"
    ]
    players = [report["players"][seat - 1] for seat in seats]
    form = total(Form(**player["form"]) for player in players)
    return Findings(sum(player["choices"] for player in players), form, mistakes)


class PlayerReview:
    """Holds the totals and the worst mistakes of the games added so far."""

    def __init__(self, player: str) -> None:
        self._player = player
        self._games = self._choices = 0
        self._form = Form()
        self._mistakes: list[Json] = []  # without their positions, which are long
        self._worst: list[Json] = []

    def add(self, number: int, findings: Findings) -> None:
        self._games += 1
        self._choices += findings.choices
        self._form = total((self._form, findings.form))
        for mistake in findings.mistakes:
            kind = Move.parse(mistake["move"]).kind, Move.parse(mistake["better"]).kind
            kept = {key: mistake[key] for key in ("grade", "habit", "loss")}
            self._mistakes.append(kept | {"kind": kind})
            self._worst.append({"game": number} | mistake)
        self._worst = sorted(self._worst, key=lambda each: -each["loss"])[:WORST]

    def report(self) -> Json:
        """docs/review.md describes the keys."""
        grades = Counter(mistake["grade"] for mistake in self._mistakes)
        level, margin = level_of(self._form) or (None, None)
        return {
            "player": self._player,
            "games": self._games,
            "choices": self._choices,
            "mistakes": len(self._mistakes),
            "loss": round(sum(mistake["loss"] for mistake in self._mistakes), 4),
            "level": level,
            "level_margin": margin,
            "grades": {grade: grades[grade] for grade in reversed(GRADES)},
            "habits": habits(self._mistakes, Words(names=(excerpt(self._player),) * 2)),
            "kinds": self._kinds(),
            "worst": list(map(_with_reasons, self._worst)),
        }

    def _kinds(self) -> list[Json]:
        kinds: dict[tuple[str, str], list[float]] = {}
        for mistake in self._mistakes:
            kinds.setdefault(mistake["kind"], []).append(mistake["loss"])
        return [
            {"played": played, "better": better, "mistakes": len(it), "loss": round(sum(it), 4)}
            for (played, better), it in sorted(kinds.items(), key=lambda pair: -sum(pair[1]))
        ]


def _with_reasons(mistake: Json) -> Json:
    view = Game.from_position(mistake["position"], Rules.from_options(mistake["rules"]))
    told = compare_moves(view, mistake["move"], mistake["better"], words=Words()).to_json()
    return mistake | {"reasons": told["reasons"], "answer": told["answer"]}
