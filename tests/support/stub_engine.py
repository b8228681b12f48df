"""A cheap opponent: python stub_engine.py FOLDER.

It appends all that it hears to FOLDER/heard. Before each move it takes an order, if there is one,
off the top of FOLDER/orders. Without one it draws and passes, or else plays a seeded random move.
It states the winning chance in FOLDER/winrate, if there is such a file.
"""

import random
import sys
from pathlib import Path

folder = Path(sys.argv[1])
options = {}
position = ""


def next_order():
    orders = folder / "orders"
    first, _, rest = (orders.read_text() if orders.exists() else "").partition("\n")
    if first not in ("", "random"):
        orders.write_text(rest)
    return first


def best_move():
    from shrine_ai import Game, Rules

    order = next_order()
    if order == "crash":
        sys.exit(f"dying with {position}")
    if order == "hang":
        sys.stdin.read()
    if order == "illegal":
        return "quad:2b,2b,2r,2r"
    rules = Rules.from_options({name: value for name, value in options.items() if name != "Level"})
    moves = sorted(map(str, Game.from_position(position, rules).legal_moves()))
    meek = [move for move in moves if move in ("draw", "pass", "allow") and order != "random"]
    return random.Random(position).choice(meek or moves)


for line in sys.stdin:
    with (folder / "heard").open("a") as heard:
        heard.write(line)
    match line.split():
        case ["ugi"]:
            print("id name <i>Stub</i>")
            if "--bare" not in sys.argv:
                for name in ("Heal", "Fizzle", "Balance", "TurnLimit"):
                    print(f"option name {name} type string")
                print("option name Level type spin default 10 min 1 max 10")
            print("ugiok")
        case ["isready"]:
            print("readyok")
        case ["setoption", "name", name, "value", value]:
            options[name] = value
        case ["position", *words]:
            position = " ".join(words)
        case ["go", *_]:
            move = best_move()
            if (folder / "winrate").exists():
                print("info nodes 1 winrate", (folder / "winrate").read_text())
            print("bestmove", move)
    sys.stdout.flush()
