"""Counts the clicks for each real choice, over whole games in Chromium. The target is 1.5.

    python benchmarks/clicks.py [--games N] [--level N] [--manual]

A real choice is a decision with two or more legal moves, except the two routine ones: a draw, and
an allow where the only other reply gives up the whole hand. Those two are never real choices, even
when the table stops because something is at stake, so each such stop counts against it.

A click is any that the page receives: a move, a card picked to bring a move into the list, or a
button of a message. Scrolling is not counted. The player is the engine at 30 nodes, who plays on
when offered a resignation. Each game starts as a first visit, with the page's own settings.
"""

from collections import Counter

import click
from playwright.sync_api import Page

from shrine_ai import Engine, Game, Move, Rules, Words
from tools.served_table import chromium, served_table, state_of

TARGET = 1.5
_COUNT_CLICKS = "window.clicks = 0; addEventListener('click', () => (clicks += 1), true)"


def is_real_choice(game: Game, move: Move) -> bool:
    kinds = [each.kind for each in game.legal_moves()]
    is_routine = move.kind == "draw" or (move.kind == "allow" and set(kinds) == {"allow", "fizzle"})
    return len(kinds) > 1 and not is_routine


def make(page: Page, move: Move, hand: list[str | None]) -> None:
    """Picks the move's cards, those that pay first, until it is on offer."""
    offer = page.locator(f'[data-move="{move}"]')
    for card in [*move.cost, *(Counter(move.cards) - Counter(move.cost)).elements()]:
        if offer.count():
            break
        page.locator("#near .hand button").nth(hand.index(card)).dispatch_event("click")
        hand[hand.index(card)] = None
    offer.dispatch_event("click")


def play(page: Page, player: Engine) -> Game:
    while (state := state_of(page))["next"] == "you":
        if state["engine_resigns"] and page.is_visible("#play-on"):
            page.click("#play-on")
            continue
        game = Game.from_position(state["position"], Rules.from_options(state["rules"]))
        make(page, player.search(game, nodes=30).move, state["table"]["hands"][0])
    return Game.from_position(state["position"])


def real_choices(view: Game) -> int:
    """Counted from the record, so that a move which played itself is judged like any other."""
    count = 0
    for step in reversed(Words(1).steps(view)):
        while len(view.history()) > step.item:
            view.undo()
        count += step.player == 1 and is_real_choice(view, step.move)
    return count


@click.command()
@click.option("--games", default=6, show_default=True)
@click.option("--level", default=7, show_default=True, help="The opponent's.")
@click.option("--manual", is_flag=True, help="Turn the pace settings off first.")
def main(games: int, level: int, manual: bool) -> None:
    player, all_clicks, all_choices = Engine(), 0, 0
    with chromium() as browser:
        for seed in range(1, games + 1):
            flags = f"--pace 30 --seed {seed} --level {level}"
            with served_table(browser, flags, reduced_motion="reduce") as page:
                if manual:
                    for control in ("#pace", "[name=autoDraw]", "[name=autoAllow]"):
                        page.click(control)
                    page.keyboard.press("Escape")
                page.evaluate(_COUNT_CLICKS + ";0")
                view = play(page, player)
                turns, clicks = view.table().turn, page.evaluate("clicks")
            choices = real_choices(view)
            print(
                f"seed {seed}: {turns} turns, {clicks} clicks, {choices} real choices", flush=True
            )
            all_clicks, all_choices = all_clicks + clicks, all_choices + choices
    ratio = all_clicks / all_choices
    print(f"{all_clicks} clicks for {all_choices} real choices: {ratio:.2f} (target {TARGET})")


if __name__ == "__main__":
    main()
