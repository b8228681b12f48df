"""Play Shrine as player 1 against any engine that can deal. Needs only Python's own library.

python example_client.py [--seed N] [--nodes N] ENGINE [ARGUMENT ...]
"""

import argparse
import secrets
import subprocess
import sys


class Engine:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        assert process.stdin is not None
        assert process.stdout is not None
        self.commands, self.replies = process.stdin, process.stdout

    def send(self, command: str) -> None:
        print(command, file=self.commands, flush=True)

    def ask(self, command: str, reply: str) -> list[str]:
        """Returns the rest of the first line that starts with the word `reply`."""
        self.send(command)
        for line in self.replies:
            if line.startswith("info string error:"):
                sys.exit(line)
            if line.split()[:1] == [reply]:
                return line.split()[1:]
        sys.exit("the engine has exited")

    def query(self, question: str) -> list[str]:
        return self.ask(f"query {question}", "response")


def choose(engine: Engine) -> str:
    moves = engine.query("moves")
    if len(moves) == 1:
        return moves[0]
    # The dealt game shows both hands, so draw the table from the player's own view.
    engine.send("position " + " ".join(engine.query("view p1")))
    print(*engine.query("state"))
    menu = {str(number): move for number, move in enumerate(moves, 1)}
    print(*(f"{number}) {move}" for number, move in menu.items()), sep="  ")
    while (number := input("your move: ").strip()) not in menu:
        print(f"type a number from 1 to {len(moves)}")
    return menu[number]


def play(engine: Engine, seed: int, nodes: int) -> None:
    engine.ask("ugi", "ugiok")
    engine.send("uginewgame")
    engine.ask("isready", "readyok")
    moves: list[str] = []
    while True:
        engine.send(f"position fen seed {seed} moves {' '.join(moves)}")
        [mover] = engine.query("next")
        if mover == "none":
            break
        move = choose(engine) if mover == "p1" else engine.ask(f"go nodes {nodes}", "bestmove")[0]
        print(f"{mover} plays {move}")
        moves.append(move)
    print("result:", *engine.query("result"))


def main() -> None:
    parser = argparse.ArgumentParser(description="Play Shrine against an engine.")
    parser.add_argument("--seed", type=int, default=secrets.randbits(128))
    parser.add_argument("--nodes", type=int, default=10_000)
    parser.add_argument("engine", nargs=argparse.PARSER, help="the engine's command line")
    given = parser.parse_args()
    pipe = subprocess.PIPE
    with subprocess.Popen(given.engine, stdin=pipe, stdout=pipe, encoding="utf-8") as process:
        try:
            play(Engine(process), given.seed, given.nodes)
        except (EOFError, KeyboardInterrupt):
            print()


if __name__ == "__main__":
    main()
