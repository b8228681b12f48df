"""Where a winning chance went, as each player saw it: to the deal, to luck, or to mistakes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from shrine_ai._coach.judging import Verdict
from shrine_ai._coach.makers import Maker
from shrine_ai._explain.steps import Step, played_cards
from shrine_ai._explain.vocabulary import listed, sentence

START = 0.5
LARGE_SWING = 0.10

# {swing} is "your chance fell 23 points", and {player} is "you".
_CAUSES = {
    "deal": "{swing} by the deal, and by who moves first",
    "mistake": "{swing} by this move",
    "unproven": "{swing} by this move, though the search could not prove it a mistake",
    "luck": "{swing} by the luck of the cards that followed",
    "their_mistake": "{swing}, which this move gave away",
    "their_mistake_and_hand": "{swing}: this move gave some away, and it showed a weak hand",
    "shown": "{swing}: {player} could not count on {cards} being in the other hand",
    "stronger_hand": "{swing}: the play showed that the other hand was stronger than expected",
    "weaker_hand": "{swing}: the play showed that the other hand was weaker than expected",
}


@dataclass
class JudgedMove:
    step: Step
    verdict: Verdict
    maker: Maker
    luck: float | None = None  # of the chance that followed, for the mover

    @property
    def is_marked(self) -> bool:
        """Only a proven mistake is, and an opening's moves are nobody's choice."""
        return bool(self.verdict.grade) and self.maker.role != "opening"

    @property
    def loss(self) -> float:
        return self.verdict.loss if self.is_marked else 0.0


def points_of(result: str | None, seat: int) -> float | None:
    return None if result is None else 0.5 if result == "draw" else float(result == f"p{seat}win")


def count_luck(moves: list[JudgedMove], result: str | None) -> None:
    """Luck is how the cards changed a winning chance, both ends seen by the same player."""
    coming = {seat: points_of(result, seat) for seat in (1, 2)}
    for move in reversed(moves):
        if move.step.chance and (after := coming[move.step.player]) is not None:
            move.luck = round(after - move.verdict.winrate, 4)
        coming[move.step.player] = move.verdict.prospect


def account(
    moves: list[JudgedMove], seat: int, played_out: str | None, recorded: str | None
) -> dict[str, float]:
    """Terms that add up to `result`. A game that was not played out may yet have a result."""

    def gain(move: JudgedMove, amount: float) -> float:
        return amount if move.step.player == seat else -amount

    own = [move for move in moves if move.step.player == seat]
    last = points_of(played_out, seat)
    if last is None:
        last = own[-1].verdict.winrate if own else START
    result = points_of(recorded, seat)
    result = last if result is None else result
    # What the other player did before this one's first decision is counted under its own heads.
    first = own[0].step.item if own else 0
    before = sum(gain(it, (it.luck or 0) - it.loss) for it in moves if it.step.item < first)
    players = [move for move in moves if move.maker.role == "player"]
    terms = {
        "start": START,
        "deal": own[0].verdict.prospect - START - before if own else 0,
        "luck": sum(gain(move, move.luck or 0) for move in moves),
        "own_mistakes": -sum(move.loss for move in players if move.step.player == seat),
        "their_mistakes": sum(move.loss for move in players if move.step.player != seat),
        "other_mistakes": -sum(gain(it, it.loss) for it in moves if it.maker.role != "player"),
        "ending": result - last,
    }
    terms |= {"rest": result - sum(round(term, 4) for term in terms.values()), "result": result}
    return {name: round(term, 4) + 0.0 for name, term in terms.items()}


def swings(
    moves: list[JudgedMove], result: str | None, reader: int | None
) -> dict[int, list[dict[str, Any]]]:
    """The large changes in either player's chance, by the item of the move that caused each."""
    found: dict[int, list[dict[str, Any]]] = {}
    for seat in (1, 2):
        name = "you" if seat == reader else "the opponent" if reader else f"Player {seat}"
        whose = "your" if seat == reader else f"{name}'s"
        for change, move, cause in _large_changes(moves, seat, points_of(result, seat)):
            size = f"{'rose' if change > 0 else 'fell'} {100 * abs(change):.0f} points"
            text = _CAUSES[cause].format(
                swing=f"{whose} chance {size}",
                player=name,
                cards=listed(played_cards(move.step.move)),
            )
            found.setdefault(move.step.item, []).append(
                {"player": seat, "change": round(change, 4), "cause": cause, "text": sentence(text)}
            )
    return found


def _large_changes(
    moves: list[JudgedMove], seat: int, result: float | None
) -> Iterator[tuple[float, JudgedMove, str]]:
    """Each steep stretch of one player's line in the graph, with its chief cause."""
    chance, since = START, list[JudgedMove]()  # from the player's latest move on
    for move in moves:
        if move.step.player == seat:
            if abs(change := move.verdict.prospect - chance) >= LARGE_SWING:
                has_begun = any(it.step.player == seat or it.loss for it in since)
                yield change, *(_cause(change, since, seat) if has_begun else (move, "deal"))
            if move.verdict.loss >= LARGE_SWING:
                yield -move.verdict.loss, move, "mistake" if move.verdict.grade else "unproven"
            chance, since = move.verdict.winrate, []
        since.append(move)
    if result is not None and since and abs(result - chance) >= LARGE_SWING:
        yield result - chance, *_cause(result - chance, since, seat)


def _cause(change: float, moves: list[JudgedMove], seat: int) -> tuple[JudgedMove, str]:
    theirs = [move for move in moves if move.step.player != seat]
    if not theirs or (moves[0].step.player == seat and moves[0].luck is not None):
        return moves[0], "luck"
    worst = max(theirs, key=lambda move: move.loss)
    if change > 0 and worst.loss:
        is_all = change - worst.loss < LARGE_SWING / 2
        return worst, "their_mistake" if is_all else "their_mistake_and_hand"
    # A card that they draw is unseen, so it cannot move this player's line until it is played.
    for move in theirs:
        if move.step.move.kind != "draw" and -(move.luck or 0) / change > 0.5:
            return move, "luck"
    if change < 0 and (shown := [move for move in theirs if played_cards(move.step.move)]):
        return shown[0], "shown"
    return theirs[-1], "weaker_hand" if change > 0 else "stronger_hand"
