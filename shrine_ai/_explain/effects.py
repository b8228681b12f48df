"""How a result looks to a player."""


def ending_for(player: int, result: str | None) -> str | None:
    return result and {"draw": "draw", f"p{player}win": "win"}.get(result, "loss")
