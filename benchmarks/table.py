"""Measures the table's two targets: a click shows its result in 100 ms, a review takes under 10 s.

    python benchmarks/table.py [--games N] [--turn-limit N]

It plays games against the engine by clicking in Chromium, and reviews each of them. A click is
timed inside the page, from the event to the frame after the one that shows its result.
"""

import random
import statistics
import time
from collections import defaultdict

import click
from playwright.sync_api import Page

from tools.served_table import SETTLED, chromium, served_table

CLICK_TARGET = 100  # ms
REVIEW_TARGET = 10  # s
TIMED_CLICK = """([button, result]) => new Promise((resolve) => {
    const start = performance.now();
    new MutationObserver((_, observer) => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    }).observe(document.querySelector(result), { childList: true });
    document.querySelector(button).click();
})"""


def play(page: Page, times: dict[str, list[float]]) -> None:
    """Follows the hint, so that the game is as long as a real one."""
    rng = random.Random(0)

    def timed(name: str, button: str, result: str) -> None:
        times[name].append(page.evaluate(TIMED_CLICK, [button, result]))

    while page.wait_for_selector(SETTLED).get_attribute("data-state") == "you":
        if rng.random() < 0.2 and page.locator("#near .hand button").count():
            timed("pick a card", "#near .hand button", "#offers")
        timed("hint", "#hint", "#offers")
        timed("move", ".offer", "#ticker")


def review(page: Page) -> float:
    start = time.perf_counter()
    page.evaluate("document.querySelector('#review-game').click()")
    page.wait_for_selector('#timeline[data-state="ready"]')
    return time.perf_counter() - start


@click.command()
@click.option("--games", default=3, show_default=True)
@click.option("--turn-limit", default=400, show_default=True)
def main(games: int, turn_limit: int) -> None:
    times: dict[str, list[float]] = defaultdict(list)
    with chromium() as browser:
        for seed in range(1, games + 1):
            with served_table(
                browser, f"--pace 30 --level 10 --seed {seed} --turn-limit {turn_limit}"
            ) as page:
                play(page, times)
                seconds, moves = review(page), page.locator("#review-log li").count()
                print(f"review of {moves} moves: {seconds:.1f} s (target {REVIEW_TARGET} s)")
    for name, samples in times.items():
        late = sum(sample > CLICK_TARGET for sample in samples)
        print(
            f"{name}: median {statistics.median(samples):.0f} ms, slowest {max(samples):.0f} ms,"
            f" {late} of {len(samples)} over {CLICK_TARGET} ms"
        )


if __name__ == "__main__":
    main()
