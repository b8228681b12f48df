"""`shrine-ai check`: does an engine follow the rules and the protocol?"""

import click

from shrine_ai._base.errors import excerpt
from shrine_ai._cli.engine_options import SECONDS, start_timeout_option
from shrine_ai._match.check.checker import Finding, check_engine
from shrine_ai._match.check.talk import MismatchError
from shrine_ai._match.signals import exit_on_termination

_WIDEST = 20_000  # characters of one line; a case's position must be shown whole


@click.command()
@click.argument("engine")
@click.option(
    "--timeout", type=SECONDS, default=10, show_default=True, help="Seconds for an answer."
)
@start_timeout_option
def command(engine: str, timeout: float, start_timeout: float | None) -> None:
    """Check an engine against the rules and the protocol.

    ENGINE is a command line in quotes, or `shrine`, `shrine:4` or `shrine:random`. The exit
    status is 0 only if every required check passes.
    """
    findings = []
    with exit_on_termination():
        for finding in check_engine(engine, timeout, start_timeout):
            findings.append(finding)
            _show(finding)
    click.echo()
    for required, label in ((True, "Required"), (False, "Optional")):
        passes = [not each.failures for each in findings if each.required == required]
        click.echo(
            f"{label}: " + (f"{sum(passes)} of {len(passes)} passed" if passes else "not run")
        )
    for conclusion in filter(None, (each.conclusion for each in findings)):
        click.echo(conclusion)
    if any(each.required and each.failures for each in findings):
        raise SystemExit(1)


def _show(finding: Finding) -> None:
    verdict = "ok" if not finding.failures else "FAILED" if finding.required else "lacks"
    kind = "required" if finding.required else "optional"
    note = f" ({finding.note})" if finding.note else ""
    click.echo(f"{verdict:<7}{kind}  {finding.title}{note}")
    for failure in finding.failures:
        _show_failure(failure)


def _show_failure(failure: MismatchError) -> None:
    received = failure.received + ([f"({failure.trouble})"] if failure.trouble else [])
    for label, lines in (
        ("sent:", failure.sent),
        ("expected:", [failure.expected]),
        ("received:", received or ["(nothing)"]),
    ):
        for index, line in enumerate(lines):
            click.echo(f"    {'' if index else label:<10}{excerpt(line.strip(), _WIDEST)}")
    click.echo()
