"""An engine that draws, passes and discards, so that two of them always reach the turn limit.

    mock_engine.py FOLDER [QUIRK]

Each process leaves a file named by its id in FOLDER. A fault strikes at the third `go` of a game
in which the mock is player 1.
"""

import os
import sys
import time

folder, quirk = sys.argv[1], "".join(sys.argv[2:])
started_before = bool(os.listdir(folder))
open(os.path.join(folder, str(os.getpid())), "w").close()


def say(line):
    ending = " \t \r\n\r\n" if quirk == "crlf" else "\n"
    sys.stdout.buffer.write((line + ending).encode())
    sys.stdout.flush()


def choose(words):
    seat = int(words[words.index("hand1") + 1].startswith("?"))
    hand = words[words.index(f"hand{seat + 1}") + 1].split(",")
    mine = False
    for item in words[words.index("turn") + 2 :]:
        if item.startswith("+"):
            mine = item != "+?"
            hand += [item[1:]] * mine
        elif item.startswith("discard:") and mine:
            hand.remove(item.removeprefix("discard:"))
    if words[-1].startswith("+"):
        return seat, "pass"
    return seat, f"discard:{hand[0]}" if len(hand) > 7 else "draw"


def misbehave():
    if quirk in ("crash", "crash-for-good"):
        sys.exit("in the larder:\n  out of cheese")
    if quirk == "hang":
        open(os.path.join(os.path.dirname(folder), "hanging"), "w").close()
        time.sleep(300)
    while quirk == "babble":
        say("info depth 1")
        time.sleep(0.001)
    if quirk == "long-line":
        say("x" * 3_000_000)
    if quirk == "none":
        say("info string error: too hard")
    return {"illegal": "steal", "gibberish": "e2e4\x1b[2J", "chance": "+9r", "none": "none"}.get(
        quirk
    )


if quirk == "no-start" or (quirk == "crash-for-good" and started_before):
    sys.exit("cannot find my weights")
position, goes = [], 0
for line in sys.stdin:
    command, *words = line.split()
    if quirk == "echo":
        say(line.strip())
    elif quirk == "mute":
        pass
    elif command == "ugi":
        say("id name Mock")
        say("option name TurnLimit type spin default 400 min 1 max 1000")
        say("option name Heal type combo default pair var pair")
        say("option name Book File type string default <empty>")
        say("ugiok")
        if quirk == "environment":
            print("threads:", os.environ.get("OMP_NUM_THREADS"), file=sys.stderr, flush=True)
    elif command == "setoption" and words[-1] == "missing.bin":
        say("info string error: no such book")
    elif command == "isready":
        say("readyok")
        if quirk == "deaf":
            time.sleep(300)
    elif command == "uginewgame":
        goes = 0
        if quirk == "crash-at-new-game":
            sys.exit(3)
    elif command == "position":
        position = words
    elif command == "go":
        goes += 1
        seat, move = choose(position)
        if quirk == "flood":
            sys.stderr.write("x" * 200_000)
        if quirk == "pondering" and goes == 2 and not os.path.exists(f"{folder}/../hanging"):
            open(f"{folder}/../hanging", "w").close()
            time.sleep(1)
        if quirk == "signing":
            say(f"info string I am {os.getpid()}")
        if quirk == "slow":
            time.sleep(0.25)
        say("info nodes 1")
        say(f"bestmove {(goes == 3 and seat == 0 and misbehave()) or move}")
    elif command == "quit":
        if quirk == "stubborn":
            time.sleep(300)
        break
