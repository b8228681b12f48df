"""`shrine-ai train` from start to end: the folder, the cluster and what the user is shown."""

import sys
from contextlib import ExitStack
from pathlib import Path

from filelock import FileLock, Timeout
from tqdm import tqdm

from shrine_ai._base.cluster import connect
from shrine_ai._base.errors import ShrineError
from shrine_ai._base.notices import when_compiling
from shrine_ai._engine.archive import ArchiveError
from shrine_ai._engine.net_file import load_nets
from shrine_ai._train.run import CHECKPOINT, CURVE_FILE, LATER_RATE, NET_FILE, Run
from shrine_ai._train.trainer import train


class TrainingError(ShrineError):
    """The folder or the net cannot be used."""


def run_training(
    folder: Path,
    goal: int,
    jobs: int,
    seed: int | None,
    scheduler: str | None,
    critic_for: Path | None,
    start: Path | None,
) -> None:
    fresh = _new_run(seed or 0, critic_for, start)
    try:
        with ExitStack() as stack:
            cluster = None if scheduler is None else stack.enter_context(connect(scheduler))
            folder.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(folder / "lock", timeout=0))
            run = _open_run(folder, fresh, seed)
            if run.positions < goal:
                progress = _Progress(run, goal)
                stack.callback(progress.close)
                stack.enter_context(when_compiling(lambda: progress.say("Compiling...")))
                train(run, folder, goal, jobs, cluster, progress.show, progress.say)
            else:
                run.finish_saving(folder)
    except Timeout:
        raise TrainingError(f"another run is training in {folder}") from None
    except OSError as error:
        raise TrainingError(f"cannot write to {folder}: {error.strerror or error}") from None
    net, learnt = folder / NET_FILE, f"{run.positions:,} positions of {run.games:,} games"
    if run.has_weights_of(net):
        print(f"{net} has learnt {learnt}.")
    else:
        print(f"The run has learnt {learnt}. {net} differs from its checkpoint, and is kept.")


def _new_run(seed: int, critic_for: Path | None, start: Path | None) -> Run:
    try:
        if critic_for:
            return Run.for_critic(seed, load_nets(critic_for))
        return Run.starting_from(seed, load_nets(start)) if start else Run.new(seed)
    except ArchiveError as error:
        raise TrainingError(f"cannot use the net {critic_for or start}: {error}") from None


def _open_run(folder: Path, fresh: Run, seed: int | None) -> Run:
    if not (folder / CHECKPOINT).exists():
        for name in (NET_FILE, CURVE_FILE):
            if (folder / name).exists():
                raise TrainingError(
                    f"{folder / name} exists without a checkpoint, and would be overwritten;"
                    " choose another folder"
                )
        return fresh
    try:
        run = Run.load(folder)
    except ArchiveError as error:
        raise TrainingError(f"cannot resume from {folder / CHECKPOINT}: {error}") from None
    if seed not in (None, run.seed):
        raise TrainingError(f"the run in {folder} has seed {run.seed}, not {seed}")
    if fresh.critic_only and not (run.critic_only and run.net("value") == fresh.net("value")):
        raise TrainingError(f"the run in {folder} was not started with this --critic-for")
    if fresh.origin and run.origin != fresh.origin:
        if run.origin or run.rate != LATER_RATE:
            raise TrainingError(
                f"the run in {folder} was not started with this --from;"
                " leave the flag out to go on with it, or choose another folder"
            )
        print(
            "The checkpoint does not say which net it came from; its run goes on.", file=sys.stderr
        )
    return run


class _Progress:
    """A bar on a terminal, and everywhere a line for each point of the learning curve."""

    def __init__(self, run: Run, goal: int) -> None:
        self._goal, self._points = goal, len(run.curve)
        self._bar = tqdm(
            total=goal, initial=run.positions, unit=" positions", unit_scale=True, disable=None
        )

    def show(self, run: Run) -> None:
        self._bar.update(min(run.positions, self._goal) - self._bar.n)
        for positions, _, seconds, _, error, _, score, draws, turns in run.curve[self._points :]:
            news = f"{score:.1%} against the last checkpoint, {draws:.0%} drawn, {turns:.0f} turns"
            if run.critic_only:
                news = f"the critic's error is {error:.4f}"
            self.say(
                f"{positions / 1e6:.1f} of {self._goal / 1e6:g} million positions,"
                f" {seconds / 60:.1f} CPU minutes: {news}"
            )
        self._points = len(run.curve)

    def say(self, text: str) -> None:
        self._bar.write(text, file=sys.stderr)

    def close(self) -> None:
        self._bar.close()
