"""Fuzzes the kernels' parsers by coverage, through the C library and the protocol's entry points.

    python -m tools.native.fuzz [--minutes 30]

The kernels check their bounds, and the C runs under the undefined-behaviour sanitizer.
It needs Clang and its libFuzzer. What fails is written to build/fuzz, where the corpus stays too.
"""

import argparse
import json
import os
import random
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from llvmlite import binding as llvm

from shrine_ai import Game, Rules
from tools import BUILD, ROOT
from tools.native.kernels import LIBRARY, PREFIX, Program, header, kernel_objects
from tools.native.zig import SOURCES, zig
from tools.objects import neutral_ir, optimised_for
from tools.platforms import PLATFORMS

_FOLDER, _TARGET = BUILD / "fuzz", ROOT / "tests" / "native" / "fuzz.c"
_PROGRAM = Program((*LIBRARY.sources, str(_TARGET.with_suffix(""))), LIBRARY.hot, has_words=True)
_COUNTERS = "-fsanitize-coverage=inline-8bit-counters,pc-table"
_WORDS = """
    fen seed startpos moves hand1 hand2 shrine1 shrine2 field1 field2 grave turn top: +none +? +X
    draw pass allow take steal block: parry: fizzle: discard: attack: heal: triplet: quad: token:
    dagger: resurrect: /attack: /dagger@ /heal /token @shrine 10s ♥ Heal=sum Fizzle=three
    Balance=once Balance=recycle TurnLimit= ugi isready setoption name value uginewgame position go
    query gameover p1turn result next state view p1 p2 odds hand deck buried help nodes depth
    movetime p1time p2time p1inc p2inc infinite searchmoves level hash threads clock increment
    Evaluator playout MultiPV "version": "phrases": "words": "voices":
    {player} {cards:+} {player:'s} \\u
"""


def build_fuzzer() -> Path:
    os.environ["NUMBA_BOUNDSCHECK"] = "1"
    platform = PLATFORMS["linux-x86_64"].plain()
    _FOLDER.mkdir(parents=True, exist_ok=True)
    (_FOLDER / "kernels.h").write_text(header(_PROGRAM, platform), "utf-8")
    parsers = _PROGRAM.cold()
    symbols, target = [entry.symbol for entry in parsers], platform.target(platform.builds[0])
    module = llvm.parse_bitcode(optimised_for(neutral_ir(parsers), symbols, target).read_bytes())
    for entry in parsers:
        module.get_function(entry.symbol).name = PREFIX + entry.name
    (_FOLDER / "parsers.bc").write_bytes(module.as_bitcode())
    counted = [_COUNTERS, "-O1", "-fPIC", "-c", "-target", platform.triple]
    zig("clang", *counted, _FOLDER / "parsers.bc", "-o", _FOLDER / "parsers.o")
    searches = kernel_objects(Program((), LIBRARY.hot, has_words=True), [platform])[platform]
    sources = [SOURCES / f"{name}.c" for name in _PROGRAM.sources]
    checks = ["-fsanitize=fuzzer,undefined", "-fno-sanitize-recover=all", "-g", "-O1"]
    code = [*sources, _FOLDER / "parsers.o", *searches, f"-I{_FOLDER}", f"-I{SOURCES}"]
    subprocess.run(["clang", *checks, *map(str, code), "-o", _FOLDER / "fuzz"], check=True)
    return _FOLDER / "fuzz"


def _first_inputs() -> Iterator[str]:
    """As tests/native/fuzz.c reads them."""
    language = {"version": 1, "phrases": {"step.drew": "{player:has/have} {card}"}, "words": {}}
    for seed in range(24):
        rules = Rules(*(("sum", "three", "recycle") if seed % 2 else ()))
        game, choices = Game.from_seed(seed, rules), random.Random(seed)
        for _ in range(3 * seed + 1):
            game.play(choices.choice(game.legal_moves()))
        move, position = game.legal_moves()[-1], game.position(game.mover)
        start = f"{position}\n{' '.join(f'{name}={it}' for name, it in rules.options().items())}\n"
        yield from (f"0{start}{move}", f"1{start}{' '.join(move.cards)}")
        yield f"2{start}Ada\nBob\n{json.dumps(language)}"
        yield from (f"3{start}level 4 movetime 2.5 searchmoves {move}", f"4{start}{move}\n{move}")
        yield f"5ugi\nsetoption name Heal value sum\nposition {position}\nd\nquery moves\ngo"


def fuzz(minutes: float) -> int:
    program, corpus = build_fuzzer(), _FOLDER / "corpus"
    corpus.mkdir(exist_ok=True)
    for index, text in enumerate(_first_inputs()):
        (corpus / f"first-{index}").write_text(text, "utf-8")
    words = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in _WORDS.split())
    (_FOLDER / "words").write_text("".join(f'"{word}"\n' for word in words))
    limits = [f"-max_total_time={round(60 * minutes)}", "-max_len=2000", "-timeout=60"]
    limits += ["-malloc_limit_mb=100000", "-rss_limit_mb=0", "-print_final_stats=1"]
    command = [str(program), str(corpus), "-dict=words", *limits]
    return subprocess.run(command, cwd=_FOLDER).returncode


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30)
    sys.exit(fuzz(parser.parse_args().minutes))
