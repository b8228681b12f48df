"""One player's mistakes over many games: their kinds, and the worst of them."""

from collections.abc import Callable, Iterator
from typing import IO, Any, NamedTuple

from shrine_ai._base.errors import ShrineError, excerpt, quote
from shrine_ai._game.move import Move
from shrine_ai._game.records import GameRecord, RecordError, TornRecordError, scan_records
from shrine_ai._game.rules import DEFAULT_RULES
from shrine_ai._review.loading import check_record
from shrine_ai._review.review import GRADES, Review

NODES_A_GAME = 20_000
WORST = 10


class Appearance(NamedTuple):
    number: int  # of the game in its file, from 1
    record: GameRecord
    seats: list[int]


def games_of(
    player: str, stream: IO[bytes], name: str, on_notice: Callable[[str], None]
) -> list[Appearance]:
    """The player's games, checked so that they can be reviewed."""
    found, names = [], dict[str, None]()
    try:
        for number, (line, record) in enumerate(scan_records(stream, name), 1):
            names |= dict.fromkeys(each.name for each in record.players)
            seats = [seat for seat, each in enumerate(record.players, 1) if each.name == player]
            if seats:
                try:
                    check_record(record)
                except ShrineError as error:
                    raise RecordError(f"{name}, line {line}: {error}") from None
                found.append(Appearance(number, record, seats))
    except TornRecordError as error:
        on_notice(f"{error}, and is left out")
    if not names:
        raise RecordError(f"{name} holds no games")
    if not found:
        known = excerpt(", ".join(f"'{each}'" for each in names), 1000)
        raise RecordError(f"{name} has no player {quote(player)}; it has {known}")
    return found


class PlayerReview:
    """Holds the totals and the worst mistakes of the games added so far."""

    def __init__(self, player: str, nodes: int = NODES_A_GAME) -> None:
        self._player, self._nodes = player, nodes
        self._games = self._choices = 0
        self._grades = dict.fromkeys(GRADES, 0)
        self._kinds: dict[tuple[str, str], list[float]] = {}  # the losses, by played and better
        self._worst: list[dict[str, Any]] = []

    def add(self, game: Appearance) -> None:
        record = game.record
        given = record.opening.items if record.opening else 0  # an opening's moves are nobody's
        review = Review(
            record,
            self._nodes,
            judged=lambda step: step.player in game.seats and step.item >= given,
        )
        for _ in review.run():
            pass
        self._games += 1
        for step, move in zip(review.steps, review.report()["moves"], strict=True):
            self._choices += review.is_judged(step)
            if mistake := move["mistake"]:
                kind = step.move.kind, Move.parse(mistake["better"]).kind
                self._kinds.setdefault(kind, []).append(mistake["loss"])
                self._grades[mistake["grade"]] += 1
                place = {key: move[key] for key in ("turn", "player", "move", "text")}
                scene = {
                    "rules": record.rules.options(),
                    "position": _view(record, step.item, step.player),
                }
                self._worst.append({"game": game.number, **place, **mistake, **scene})
        self._worst = sorted(self._worst, key=lambda each: -each["loss"])[:WORST]

    def report(self) -> dict[str, Any]:
        """docs/review.md describes the keys."""
        ranked = sorted(self._kinds.items(), key=lambda pair: -sum(pair[1]))
        return {
            "player": self._player,
            "games": self._games,
            "choices": self._choices,
            "mistakes": sum(self._grades.values()),
            "loss": round(sum(map(sum, self._kinds.values())), 4),
            "grades": self._grades,
            "kinds": [
                {
                    "played": played,
                    "better": better,
                    "mistakes": len(losses),
                    "loss": round(sum(losses), 4),
                }
                for (played, better), losses in ranked
            ],
            "worst": self._worst,
        }


def _view(record: GameRecord, items: int, player: int) -> str:
    """The position after so many items, as that player had seen it."""
    fields, _, moves = record.game().position(player).partition(" moves ")
    return " ".join([fields, "moves", *moves.split()[:items]]) if items else fields


def player_review_text(report: dict[str, Any]) -> str:
    return "\n".join(_lines(report))


def _lines(report: dict[str, Any]) -> Iterator[str]:
    games = max(report["games"], 1)
    yield (
        f"{excerpt(report['player'])}: {report['mistakes']} mistakes in {report['choices']} "
        f"choices of {report['games']} games cost {100 * report['loss'] / games:.1f} points a game"
    )
    if not report["mistakes"]:
        return
    yield ", ".join(f"{grade}: {count}" for grade, count in report["grades"].items())
    yield f"\n{'Kind':<32}Mistakes  Points a game"
    for kind in report["kinds"]:
        played, better = kind["played"], kind["better"]
        words = f"the wrong {played}" if played == better else f"{played} instead of {better}"
        yield f"{words:<32}{kind['mistakes']:8}{100 * kind['loss'] / games:15.2f}"
    yield "\nThe worst, each with what the player had seen:"
    for each in report["worst"]:
        gap = f"{100 * each['loss']:.1f} ± {100 * each['margin']:.1f} points"
        place = "Game {game}, turn {turn}".format_map(each)
        yield f"\n{place}: {each['move']}. Better by {gap}: {each['better']}."
        for name, value in each["rules"].items():
            if value != DEFAULT_RULES.options()[name]:
                yield f"setoption name {name} value {value}"
        yield f"position {each['position']}"
    yield "\nA point is 1% of winning chance."
