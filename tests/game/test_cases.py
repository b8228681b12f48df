from shrine_ai import Game, Rules
from shrine_ai._match.check.cases import load_cases


def test_every_conformance_case():
    cases = load_cases()
    assert len(cases) == 397
    for case in cases:
        game = Game.from_position(case["position"], Rules.from_options(case["options"]))
        found = {
            "next": game.next,
            "result": game.result or "none",
            "state": str(game.table()),
            "moves": sorted(map(str, game.legal_moves())),
            "position": game.position(),
        }
        assert case | found == case | {"moves": sorted(case["moves"])}
