"""What the engine says of a position with forgotten cards: its findings in each filling, pooled."""

from collections import Counter
from math import sqrt
from statistics import fmean, stdev

from shrine_ai._engine.engine import Engine, Line, SearchResult
from shrine_ai._game.fillings import FILLINGS, Fillings, unseen_cards
from shrine_ai._game.move import Move

_STUDENT = 2.13  # the 95% margin of a mean of 16, in standard errors


def pooled_search(
    fillings: Fillings,
    engine: Engine,
    nodes: int | None,
    movetime: float | None,
    moves: list[Move] | None = None,
) -> SearchResult:
    """The limits are shared among the fillings. A margin includes how much they disagree."""
    if len(fillings.games) == 1:
        return engine.search(fillings.game, nodes=nodes, movetime=movetime, moves=moves)
    nodes, movetime = nodes and max(1, nodes // FILLINGS), movetime and movetime / FILLINGS
    results = [
        engine.search(game, nodes=nodes, movetime=movetime, moves=moves) for game in fillings.games
    ]
    by_move: dict[Move, list[Line]] = {}
    for line in (line for result in results for line in result.lines):
        by_move.setdefault(line.move, []).append(line)
    ranked = sorted(by_move.values(), key=lambda lines: -sum(line.winrate for line in lines))
    lines = [_pooled(each, ranked[0]) for each in ranked]
    seconds = sum(result.seconds for result in results)
    return SearchResult(tuple(lines), sum(line.nodes for line in lines), seconds)


def pooled_odds(fillings: Fillings, engine: Engine) -> dict[str, dict[str, float]]:
    """By zone, as `Engine.odds`; and "grave" for the forgotten cards, while there are any."""
    games = [fillings.loose] if fillings.loose and fillings.wanted is None else fillings.games
    odds: dict[str, dict[str, float]] = {"hand": {}, "deck": {}, "buried": {}}
    for zone, means in odds.items():
        for game in games:
            for card, mean in engine.odds(game, zone).items():
                means[card] = means.get(card, 0) + mean / len(games)
    if not fillings.forgotten:
        return odds
    # Until a shuffle a forgotten card is as unseen as one of the deck, so the two places share
    # alike, which is exact where a count over the fillings would be rough.
    table = fillings.table()
    share = len(fillings.forgotten) / (len(fillings.forgotten) + table.deck_size)
    if not fillings.loose:
        elsewhere = Counter(odds["hand"]) + Counter(odds["buried"])
        unseen = unseen_cards(table)
        odds["deck"] |= {card: max(0, many - elsewhere[card]) for card, many in unseen.items()}
    odds["grave"] = {card: mean * share for card, mean in odds["deck"].items() if card != "X"}
    odds["deck"] = {card: mean - odds["grave"].get(card, 0) for card, mean in odds["deck"].items()}
    return odds


def _pooled(lines: list[Line], leader: list[Line]) -> Line:
    """One move's lines and the best move's, each in the order of the fillings."""
    winrates = [line.winrate for line in lines]
    gaps = [best.winrate - line.winrate for best, line in zip(leader, lines, strict=True)]
    margin = _margin_of_mean(winrates, [line.margin for line in lines])
    gap_margin = _margin_of_mean(gaps, [line.gap_margin for line in lines])
    move, nodes = lines[0].move, sum(line.nodes for line in lines)
    return Line(move, fmean(winrates), margin, nodes, (move,), gap_margin)


def _margin_of_mean(values: list[float], margins: list[float]) -> float:
    """Only what scatters averages out. The rest of a margin is the nets' error, which all share."""
    scatter, each = _STUDENT * stdev(values), fmean(margin**2 for margin in margins)
    shared = max(0.0, each - scatter**2)
    return sqrt(shared + scatter**2 / len(values))
