"""Running every check against an engine."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from shrine_ai._game.rules import Rules
from shrine_ai._match.check.cases import load_cases
from shrine_ai._match.check.conversations import OPTIONAL, REQUIRED, START, Conversation
from shrine_ai._match.check.talk import MismatchError, Talk
from shrine_ai._protocol.client.process import EngineError

_CASES = "the conformance cases"
_MAX_TROUBLES = 2  # crashes or silences in a row, after which more would only cost time


@dataclass
class Finding:
    title: str
    required: bool
    failures: list[MismatchError] = field(default_factory=list)
    note: str = ""
    conclusion: str = ""  # for the end of the report


def check_engine(command: str, timeout: float, start_timeout: float | None) -> Iterator[Finding]:
    """Yields each finding as it is made, the required ones first."""
    talk = Talk(command, timeout, start_timeout)
    try:
        handshake = _converse(talk, lambda _: None, True, "`ugi` and `isready` are answered")
        yield handshake
        if handshake.failures:
            return
        queries = _converse(talk, _any_query, True, _CASES)
        if queries.failures:
            yield from _without_queries(talk, queries)
            return
        yield _cases(talk)
        troubles = 0
        for conversation in REQUIRED + OPTIONAL:
            required = conversation in REQUIRED
            finding = _converse(talk, conversation, required, conversation.__doc__ or "")
            troubles += required and any(failure.trouble for failure in finding.failures)
            if troubles == _MAX_TROUBLES:
                finding.note = "the remaining checks were not run"
            yield finding
            if finding.note:
                return
    finally:
        talk.close()


def _any_query(talk: Talk) -> None:
    talk.send(f"position {START}")
    talk.expect_any_response("next")


def _without_queries(talk: Talk, queries: Finding) -> Iterator[Finding]:
    """Most other checks would each wait out their timeout, so only what a match needs is tried."""
    queries.note = "it answers no `query`, so none was tried"
    yield queries
    for conversation in REQUIRED:
        finding = _converse(talk, conversation, True, conversation.__doc__ or "")
        if finding.failures:
            finding.note = "the remaining checks were not run"
        elif conversation is REQUIRED[-1]:
            finding.conclusion = (
                "This engine can play a match, but answers no `query`, so its rules cannot be "
                "checked. Add `query next`, `result`, `state` and `moves`."
            )
        yield finding
        if finding.failures:
            return


def _converse(talk: Talk, conversation: Conversation, required: bool, title: str) -> Finding:
    try:
        talk.begin()
        conversation(talk)
    except MismatchError as mismatch:
        talk.close()
        return Finding(title, required, [mismatch])
    except EngineError as error:
        talk.close()
        return Finding(title, required, [_no_start(talk, error)])
    return Finding(title, required)


def _no_start(talk: Talk, error: EngineError) -> MismatchError:
    return MismatchError(["ugi"], "ugiok", talk.received, str(error))


def _cases(talk: Talk) -> Finding:
    every = load_cases()
    cases = [case for case in every if talk.supports(case["options"])]
    finding = Finding(_CASES, required=True)
    passed = troubles = 0
    for case in cases:
        try:
            _try_case(talk, case)
        except MismatchError as mismatch:
            finding.failures.append(mismatch)
            troubles = troubles + 1 if mismatch.trouble else 0
        except EngineError as error:
            finding.failures.append(_no_start(talk, error))
            troubles += 1
        else:
            passed, troubles = passed + 1, 0
        if troubles:
            talk.close()
        if troubles == _MAX_TROUBLES:
            break
    finding.note = f"{passed} of {len(cases)} passed"
    if untried := len(cases) - passed - len(finding.failures):
        finding.note += f"; {untried} were not tried"
    if len(cases) < len(every):
        finding.note += f"; {len(every) - len(cases)} more need rule options that it lacks"
    return finding


def _try_case(talk: Talk, case: dict[str, Any]) -> None:
    talk.begin(Rules.from_options(case["options"]))
    talk.send(f"position {case['position']}")
    for question in ("next", "result", "state"):
        talk.expect_response(question, case[question])
    if case["moves"] is not None:
        expected = " ".join(["response", *case["moves"]]) + " (in any order)"
        moves = talk.query("moves", expected)
        if sorted(moves) != sorted(case["moves"]):
            missing, extra = set(case["moves"]) - set(moves), set(moves) - set(case["moves"])
            for label, wrong in (("missing", missing), ("not legal", extra)):
                expected += f"; {label}: {' '.join(sorted(wrong))}" if wrong else ""
            talk.fail(expected)
