"""Takes docs/table.png anew: python -m tools.table_picture [--seed N]

It follows the hint until the table is lively: tokens on both sides, and an attack on offer.
"""

from typing import Any

import click

from tools import ROOT
from tools.served_table import chromium, served_table, state_of

PICTURE = ROOT / "docs" / "table.png"


def is_lively(state: dict[str, Any]) -> bool:
    kinds = {offer["purpose"].split()[0] for offer in state["moves"]}
    table = state["table"]
    is_full = all(table["fields"]) and table["grave"] and len(table["hands"][0]) >= 5
    return bool(is_full and "attack" in kinds and 3 <= len(state["moves"]) <= 4)


@click.command()
@click.option("--seed", default=1, show_default=True, help="The first deal to try.")
def main(seed: int) -> None:
    size = {"viewport": {"width": 1280, "height": 800}, "reduced_motion": "reduce"}
    with chromium() as browser:
        for deal in range(seed, seed + 20):
            with served_table(browser, f"--pace 30 --seed {deal}", **size) as page:
                while (state := state_of(page))["next"] == "you" and state["table"]["turn"] < 70:
                    page.keyboard.press("h")
                    page.wait_for_selector(".chance")
                    if is_lively(state) and not state["engine_resigns"]:
                        page.hover('[data-move^="attack"]')
                        page.screenshot(path=PICTURE)
                        print(f"{PICTURE}: seed {deal}, turn {state['table']['turn']}")
                        return
                    page.locator(".offer").first.dispatch_event("click")
    raise click.ClickException("no game had such a table; try another --seed")


if __name__ == "__main__":
    main()
