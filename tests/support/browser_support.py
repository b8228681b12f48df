"""Driving the page in a browser."""

import os

import pytest

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 660}, "has_touch": True, "is_mobile": True}
SETTLED = '#dock:is([data-state="you"], [data-state="none"])'
WAITING = '#dock[data-state]:not([data-state="busy"], [data-state="engine"])'
READY = '#timeline[data-state="ready"]'


def lacking(what):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"this test needs {what}")


def show(page, host):
    """Has the tab drop its own game for the one that was opened last."""
    page.evaluate("""async () => {
        for (const dialog of document.querySelectorAll("dialog")) dialog.close();
        const game = (await import("/static/js/api.js")).get("game");
        (await import("/static/js/address.js")).go({}, game);
    }""")
    page.wait_for_selector(f'{WAITING}[data-revision="{host.revision}"]')


def tool(page, name):
    """Presses a button of the toolbar, which on a phone may be in its menu."""
    if not page.is_visible(f"#{name}"):
        page.click("#more")
    page.click(f"#{name}")


def set_up(page, *keys):
    """Presses cards of the palette, and the names of zones."""
    tool(page, "analyse")
    for key in keys:
        page.click(f'#setup-palette [data-key="{key}"], [data-choose="{key}"]')


def enter(page, *entries):
    """Enters moves, and cards by the palette, on the analysis board."""
    for entry in entries:
        page.click(f'[data-move="{entry}"], #palette [data-key="{entry}"]')
        page.wait_for_selector(WAITING)


def make(page, move, hand, how="click"):
    """Picks a move's cards and then the move, by "click", "tap" or "keyboard"."""
    free = list(hand)
    for card in move.cards:
        place = free.index(card)
        free[place] = None
        if how == "keyboard":
            page.keyboard.press(str((place + 1) % 10))
        else:  # at the corner, which a neighbour never covers
            button = page.locator("#near .hand button").nth(place)
            getattr(button, how)(position={"x": 8, "y": 12})
    offer = f'[data-move="{move}"]'
    if how == "keyboard":
        for _ in range(100):
            if page.evaluate("offer => document.activeElement.matches(offer)", offer):
                break
            page.keyboard.press("Tab")
        page.keyboard.press("Enter")
    else:
        getattr(page, how)(offer)
    page.wait_for_selector(SETTLED)


def play_out(page, host, choose, how):
    while host.session.next != "none":
        view = host.session.view
        move = choose(sorted(view.legal_moves(), key=str))
        make(page, move, view.table().hands[host.session.seat - 1], how)


def eager(moves):
    order = ["attack", "dagger", "draw", "discard", "pass"]
    return min(moves, key=lambda move: order.index(move.kind) if move.kind in order else 9)


def fits(page):
    return page.evaluate("""() => [...document.querySelectorAll("nav button, #felt .card, #dock")]
        .map((node) => node.getBoundingClientRect())
        .every((box) => box.left >= 0 && box.right <= innerWidth && box.bottom <= innerHeight)""")
