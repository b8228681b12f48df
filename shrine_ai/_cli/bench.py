"""`shrine-ai bench`."""

import json
from functools import partial

import click

from shrine_ai._seam.declaring import THREADS


@click.command("bench")
@click.option(
    "--repeats",
    type=click.IntRange(1, 1000),
    default=5,
    show_default=True,
    metavar="N",
    help="How often to measure each figure.",
)
@click.option(
    "--threads",
    type=click.IntRange(THREADS.least, THREADS.most),
    default=1,
    metavar="N",
    help="Also measure how the net search scales up to N threads.",
)
@click.option(
    "--compare",
    "saved_file",
    type=click.Path(dir_okay=False),
    help="Print ratios to a result saved from --json.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(repeats: int, threads: int, saved_file: str | None, as_json: bool) -> None:
    """Measure this machine's speed, and print the search's signature.

    The signature changes only when the behaviour of the search does.
    """
    from tqdm import tqdm

    from shrine_ai._bench.comparison import compare, read_result
    from shrine_ai._bench.text import bench_text

    saved = None if saved_file is None else read_result(saved_file)

    from shrine_ai._base.notices import when_compiling
    from shrine_ai._bench.result import measure  # not above: a refusal need not wait for Numba

    with (
        when_compiling(partial(click.echo, "Compiling for this machine...", err=True)),
        tqdm(desc="Measuring", total=repeats, unit="repeat", leave=False, disable=None) as bar,
    ):
        result = measure(repeats, threads, bar.update)
    if saved:
        result["comparison"] = compare(result, saved)
    click.echo(json.dumps(result) if as_json else bench_text(result))
    if saved and not result["comparison"]["same_work"]:
        warning = "Warning: the work differed, so the ratios do not measure speed alone."
        click.echo(warning, err=as_json)
