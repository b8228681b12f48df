"""The service's targets, as a game server meets them through a pipe."""

import json
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count, islice, pairwise
from typing import Any

import click
import psutil

from shrine_ai import Game, GameRecord, Player

ITEMS = 400


class Service:
    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self.process = process

    def send(self, **request: Any) -> None:
        self.process.stdin.write(json.dumps(request).encode() + b"\n")
        self.process.stdin.flush()

    def receive(self, line: bytes = b"") -> dict[str, Any]:
        reply = json.loads(line or self.process.stdout.readline())
        if "error" in reply:
            raise click.ClickException(reply["error"])
        return reply

    def time(self, **request: Any) -> float:
        """The milliseconds from sending a request to reading its reply."""
        start = time.perf_counter()
        self.send(id="timed", **request)
        line = self.process.stdout.readline()
        took = 1000 * (time.perf_counter() - start)
        self.receive(line)
        return took

    def time_beside(self, other: dict[str, Any], **request: Any) -> float:
        """The same for a request that is sent just after another, which is then cancelled."""
        self.send(id="other", **other)
        start, took = time.perf_counter(), {}
        self.send(id="timed", **request)
        while len(took) < 3:
            line = self.process.stdout.readline()
            now, id_ = time.perf_counter(), json.loads(line)["id"]
            took[id_] = 1000 * (now - start)
            if id_ == "timed":
                self.receive(line)
                self.send(id="cancel", op="cancel", target="other")
            elif b'"cancelled"' not in line:
                self.receive(line)
        return took["timed"]

    def megabytes(self) -> float:
        return psutil.Process(self.process.pid).memory_info().rss / 1e6


@contextmanager
def start_service() -> Iterator[Service]:
    command, pipe = [sys.executable, "-m", "shrine_ai", "serve", "--threads", "1"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe) as process:
        service = Service(process)
        service.time(op="ping")
        yield service


def long_games() -> Iterator[dict[str, Any]]:
    """Random games of ITEMS items that end at a real choice, with the position a move earlier."""
    for seed in count():
        rng, game, position = random.Random(seed), Game.from_seed(seed), f"fen seed {seed} moves"
        while game.mover:
            before, since, move = position, len(game.history()), rng.choice(game.legal_moves())
            game.play(move)
            position += f" {move}"
            if since >= ITEMS and len(game.legal_moves()) > 1:
                yield {"before": before, "now": position, "since": since, "player": game.mover}
                break


def search_of(game: dict[str, Any]) -> dict[str, Any]:
    return {"op": "search", "position": game["now"], "player": game["player"]}


def reconnect_of(game: dict[str, Any]) -> dict[str, Any]:
    return {"op": "state", "position": game["now"], "player": 1, "steps": True}


def review_of(game: dict[str, Any]) -> dict[str, Any]:
    record = GameRecord.from_game(Game.from_position(game["now"]), (Player("One"), Player("Two")))
    return {"op": "review", "record": json.loads(record.to_line())}


def timed_searches(
    service: Service, games: list[dict[str, Any]], other: Callable[[Any], dict[str, Any]]
) -> Iterator[float]:
    """Searches of 20 ms, each beside other work on the next game."""
    for game, next_game in pairwise(games[:31]):
        yield service.time_beside(other(next_game), **search_of(game), movetime=20)


def state_times(service: Service, games: list[dict[str, Any]], all_events: bool) -> Iterator[float]:
    for game in games:
        asked = {"op": "state", "player": game["player"]}
        service.time(position=game["before"], **asked)
        yield service.time(position=game["now"], since=0 if all_events else game["since"], **asked)


def times_beside_an_endless_search(service: Service, games: list[dict[str, Any]]) -> list[float]:
    service.send(id="endless", **search_of(games[0]), infinite=True)
    time.sleep(0.2)
    times = [service.time(**search_of(game), nodes=200) for game in games]
    service.send(id="cancel", op="cancel", target="endless")
    service.receive(), service.receive()
    return times


def memory(service: Service, games: list[dict[str, Any]]) -> float:
    """The most that is resident while each game is shown to both players, and all are searched."""
    for game in games:
        for player in 1, 2:
            service.time(op="state", position=game["now"], player=player)
    for index, game in enumerate(games):
        service.send(id=index, **search_of(game), nodes=200)
    return max(service.receive() and service.megabytes() for _ in games)


def speed_ratio(service: Service, games: list[dict[str, Any]], nodes: int) -> float:
    """The same searches all at once, against one after another: the nodes are the same."""
    for game in games:
        service.time(**search_of(game), nodes=1)
    alone = sum(service.time(**search_of(game), nodes=nodes) for game in games)
    start = time.perf_counter()
    for index, game in enumerate(games):
        service.send(id=index, **search_of(game), nodes=nodes)
    for _ in games:
        service.receive()
    return alone / 1000 / (time.perf_counter() - start)


@click.command(help=__doc__)
@click.option("--games", default=1000, show_default=True, help="Games in play, for memory.")
@click.option("--searches", default=100, show_default=True, help="Searches at once, for speed.")
@click.option("--nodes", default=5000, show_default=True, help="Nodes of each of those.")
@click.option("--json", "as_json", is_flag=True)
def main(games: int, searches: int, nodes: int, as_json: bool) -> None:
    pool = list(islice(long_games(), max(games, searches)))
    some, rows = pool[:searches], {}

    def add(name: str, target: float, *values: float) -> None:
        rows[name] = {"median": statistics.median(values), "worst": max(values), "target": target}

    with start_service() as service:
        add("state, extended by a move, new events (ms)", 1, *state_times(service, some, False))
        add("state, extended by a move, all events (ms)", 1, *state_times(service, some, True))
        beside = times_beside_an_endless_search(service, some)
        add("200 nodes beside an endless search (ms)", 50, *beside)
        add("20 ms beside a reconnect (ms)", 40, *timed_searches(service, some, reconnect_of))
        add("20 ms beside a review's start (ms)", 40, *timed_searches(service, some, review_of))
        ratio = speed_ratio(service, some, nodes)
        add(f"nodes a second, {searches} at once against one", 0.85, ratio)
    with start_service() as service:
        add(f"memory with {games} games in play (MB)", 400, memory(service, pool[:games]))
    if as_json:
        print(json.dumps(rows, indent=2))
        return
    print(f"{'':50}{'median':>10}{'worst':>10}{'target':>10}")
    for name, row in rows.items():
        print(f"{name:50}" + "".join(f"{value:10.2f}" for value in row.values()))


if __name__ == "__main__":
    main()
