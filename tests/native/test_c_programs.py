"""The engine of one file, the guide's examples, and the C under the sanitizers."""

import json
import os
import random
import sys

import pytest
from native_support import (
    EXAMPLES,
    ROOT,
    expect_a_whole_game,
    expect_an_engine,
    output_of,
    unpacked,
)

from shrine_ai import Engine, Game

sys.path.insert(0, str(ROOT))
from tools.native.kernels import ENGINE, LIBRARY, header, kernel_objects
from tools.native.zig import SOURCES, WARNINGS
from tools.platforms import PLATFORMS

HERE = unpacked("linux-x86_64")
PROGRAM = str(HERE / "shrine-ugi")
FINDING_IT = os.environ | {"LD_LIBRARY_PATH": str(HERE / "lib")}
JNA = "/usr/share/java/jna.jar"
SANITIZERS = ["address,undefined", "thread"]
NO_RANDOM_ADDRESSES = "setarch", "-R"  # GCC's sanitizers cannot start with some kernels' layouts


def test_the_engine_has_the_signature_and_passes_the_check():
    assert expect_an_engine(PROGRAM)
    assert "NEEDED" not in output_of("objdump", "-p", PROGRAM)


@pytest.mark.parametrize("threads", [1, 2])
def test_it_plays_the_python_engines_very_moves(threads):
    game, engine, choices = Game.from_seed(5), Engine(threads=threads), random.Random(0)
    lines, moves = [f"setoption name Threads value {threads}"], []
    while game.mover and len(moves) < 60:
        lines += [f"position {game.position(game.mover)}", "go nodes 100"]
        moves.append(f"bestmove {engine.search(game, nodes=100).move}")
        game.play(choices.choice(game.legal_moves()))
    replies = output_of(PROGRAM, typed="\r\n".join(lines)).splitlines()
    assert [line for line in replies if line.startswith("bestmove")] == moves


@pytest.mark.parametrize("limit", [["--movetime", "1"], ["--tc", "5+0.001"], ["--nodes", "9"]])
def test_it_plays_in_matches(limit, tmp_path):
    match = [sys.executable, "-m", "shrine_ai", "match", PROGRAM, PROGRAM, "--games", "2"]
    output_of(*match, *limit, "--seed", "1", "--turn-limit", "20", "--out", tmp_path / "m.jsonl")
    games = [json.loads(line) for line in (tmp_path / "m.jsonl").read_text().splitlines()]
    assert [game["end"] for game in games] == ["turn-limit"] * 2


@pytest.mark.parametrize("language", [["-x", "c", "-std=c99"], ["-x", "c++", "-std=c++11"]])
def test_the_header_compiles(language):
    output_of("cc", *language, *WARNINGS[1:], "-fsyntax-only", HERE / "include" / "shrine.h")


def test_the_example_in_c(tmp_path):
    source = [EXAMPLES / "native.c", "-I", HERE / "include", HERE / "lib" / "libshrine.a"]
    output_of("cc", *WARNINGS, *source, "-o", tmp_path / "game")
    expect_a_whole_game(output_of(tmp_path / "game"))


def test_the_example_in_c_sharp(tmp_path):
    output_of("mcs", "-warnaserror", EXAMPLES / "Native.cs", f"-out:{tmp_path}/game.exe")
    expect_a_whole_game(output_of("mono", tmp_path / "game.exe", env=FINDING_IT))


def test_the_example_in_java():
    command = ["java", "-Dfile.encoding=UTF-8", "-cp", JNA, EXAMPLES / "NativeGame.java"]
    expect_a_whole_game(output_of(*command, env=FINDING_IT))


def sanitized(program, sanitizers, folder, *more):
    platform = PLATFORMS["linux-x86_64"].plain()
    (folder / "kernels.h").write_text(header(program, platform))
    code = [*(SOURCES / f"{name}.c" for name in program.sources), *more]
    code += kernel_objects(program, [platform])[platform]
    checks = [f"-fsanitize={sanitizers}", "-fno-sanitize-recover=all", "-g", "-O1", "-pthread"]
    output_of(
        "cc", *WARNINGS, *checks, "-I", folder, "-I", SOURCES, *code, "-o", folder / "program"
    )
    return *NO_RANDOM_ADDRESSES, folder / "program"


@pytest.mark.parametrize("sanitizers", SANITIZERS)
def test_the_librarys_promises(sanitizers, tmp_path):
    trial = ROOT / "tests/native/trial.c", "-Wl,--wrap=calloc"
    assert output_of(*sanitized(LIBRARY, sanitizers, tmp_path, *trial)) == "all is well\n"


@pytest.mark.parametrize("sanitizers", SANITIZERS)
def test_the_engines_threads_and_lines(sanitizers, tmp_path):
    lines = ["ugi", "setoption name Threads value 3", "position fen seed 7 moves draw", "d"]
    lines += ["go movetime 150", "isready", "x" * 1_100_000, "go infinite", "query moves"]
    lines += ["setoption name Level value 1", "go infinite", "stop", "go infinite"]
    replies = output_of(*sanitized(ENGINE, sanitizers, tmp_path), typed="\n".join(lines))
    starts = [line.partition(" ")[0] for line in replies.splitlines()]
    assert [starts.count(it) for it in ("ugiok", "readyok", "bestmove", "response")] == [1, 1, 4, 1]
    assert replies.count("info string error") == 1
