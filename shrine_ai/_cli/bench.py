"""`shrine-ai bench`."""

import dataclasses
import json
from functools import partial

import click


@click.command("bench")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(as_json: bool) -> None:
    """Measure this machine's speed, and print the search's signature.

    The signature changes only when the behaviour of the search does.
    """
    from shrine_ai._bench.bench import run_bench  # not above: `--help` need not wait for Numba
    from shrine_ai._jit.decorators import when_compiling

    with when_compiling(partial(click.echo, "Compiling for this machine...", err=True)):
        figures = dataclasses.asdict(run_bench())
    if as_json:
        click.echo(json.dumps(figures))
        return
    click.echo(f"Random games      {figures['games_per_second']:>12,} a second")
    click.echo(f"Random decisions  {figures['decisions_per_second']:>12,} a second")
    click.echo(f"Playout search    {figures['nodes_per_second']:>12,} nodes a second")
    click.echo(f"Net search        {figures['net_nodes_per_second']:>12,} nodes a second")
    click.echo(f"Net evaluations   {figures['evaluations_per_second']:>12,} a second")
    click.echo(f"Signature         {figures['signature']:>12}")
