import subprocess
import sys
from pathlib import Path

from shrine_ai import Game

CLIENT = Path(__file__).parents[2] / "protocol/example_client.py"


def test_the_example_client_plays_a_whole_game():
    engine = [sys.executable, "-m", "shrine_ai"]
    command = [sys.executable, CLIENT, "--seed", "7", "--nodes", "20", *engine]
    typed = "nonsense\n" + "1\n" * 2000
    done = subprocess.run(command, input=typed, capture_output=True, text=True, timeout=600)
    assert (done.returncode, done.stderr) == (0, "")
    lines = done.stdout.splitlines()
    moves = [line.split()[-1] for line in lines if " plays " in line]
    assert (
        lines[-1] == f"result: {Game.from_position('fen seed 7 moves ' + ' '.join(moves)).result}"
    )
    assert "type a number from 1 to" in done.stdout
    assert "hand2 ?,?,?,?,? " in done.stdout
