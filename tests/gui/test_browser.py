"""The page, in real Chromium. Reduced motion switches its animation and its pauses off."""

import hashlib
import os
import random
import shutil
import threading
from dataclasses import replace

import pytest
from gui_support import EVERY_OPTION, STANDARD, find_choices, finished_record
from werkzeug.serving import make_server

from shrine_ai import Game, Move, Rules
from shrine_ai._game.records import Player, read_records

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
KINDS = [
    *("draw", "take", "pass", "attack", "heal", "token", "steal", "triplet", "quad", "parry"),
    *("dagger shrine", "dagger token", "block token", "allow reply", "allow counter"),
    *("resurrect heal", "resurrect token", "resurrect attack", "resurrect attack with cards"),
    *("resurrect dagger shrine", "resurrect dagger token", "fizzle reply", "fizzle counter"),
    *("discard steal_discard", "discard limit_discard"),
]
OPTIONAL_KINDS = ["heal", "fizzle reply", "fizzle counter", "discard match_discard"]


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        chromium = None
    if not chromium:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(
            "the browser tests need Playwright, and Chromium on the PATH"
        )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def url(app):
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    yield f"http://127.0.0.1:{server.port}/"
    server.shutdown()


@pytest.fixture
def errors():
    """What the page logs as an error. A test that expects one takes it out."""
    logged = []
    yield logged
    assert not logged


@pytest.fixture
def visit(browser, url, errors):
    contexts = []

    def visit(device=DESKTOP, motion="reduce"):
        contexts.append(browser.new_context(reduced_motion=motion, **device))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("request", lambda sent: sent.url.startswith(url) or errors.append(sent.url))
        page.goto(url)
        page.wait_for_selector(SETTLED)
        return page

    yield visit
    for context in contexts:
        context.close()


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


def test_a_whole_game_is_won_checked_saved_and_reviewed(visit, host, tmp_path):
    page = visit()
    commitment = page.text_content("#commitment")
    assert page.locator("#far .hand .back").count() == 5
    play_out(page, host, eager, "click")
    assert page.text_content("#prompt") == "You won."
    assert page.locator("#far .hand .back").count() == 0
    assert hashlib.sha256(page.text_content("#seed").encode()).hexdigest() == commitment
    page.wait_for_selector("#seed-note:has-text('✓')")

    with page.expect_download() as download:
        page.click("#save")
    assert list(read_records(download.value.path())) == [host.session.record()]

    page.click("#review-game")
    page.wait_for_selector('#timeline[data-state="ready"]')
    assert page.locator("#review-log li").count() == len(host.session.steps)
    assert page.get_attribute("#graph .own", "points")
    page.keyboard.press("ArrowRight")
    assert page.input_value("#step") == "1"
    page.press("#step", "End")
    assert page.text_content("#verdict") == "Player 1 won."
    page.click("#leave-review")
    page.wait_for_selector("#review-game")


def test_a_whole_game_with_balance_by_touch_on_a_phone(visit, host, stub):
    rules = replace(EVERY_OPTION, turn_limit=14)
    opening = "moves draw"
    seed = next(
        seed
        for seed in range(1000)
        if "+X" in Game.from_position(f"fen seed {seed} {opening}", rules).history()
    )
    stub.order("random")
    host.new_game(rules, seat=2, level=10, seed=seed)
    page = visit(PHONE)
    assert fits(page)
    play_out(page, host, random.Random(0).choice, "tap")
    assert "Balance: you must match the engine." in page.text_content("#log")
    assert page.text_content("#prompt") == host.session.outcome()
    assert fits(page)


@pytest.mark.parametrize(("kinds", "rules"), [(KINDS, STANDARD), (OPTIONAL_KINDS, EVERY_OPTION)])
def test_every_kind_of_move_can_be_made(visit, host, kinds, rules):
    page = visit(PHONE)
    for number, (kind, (record, move)) in enumerate(find_choices(kinds, rules).items()):
        host.load(record)
        known, hand = len(host.session.steps), host.session.view.table().hands
        page.reload()
        page.wait_for_selector(SETTLED)
        assert fits(page), kind
        make(page, move, hand[host.session.seat - 1], ("click", "tap", "keyboard")[number % 3])
        assert host.session.steps[known].move == move, kind


def test_the_tutor_explains_hints_and_takes_back(visit, host):
    page = visit(motion="no-preference")
    for key in "123456":
        page.keyboard.press(key)
    assert "attack" in page.text_content("#why li")
    page.keyboard.press("Escape")

    page.keyboard.press("h")
    page.wait_for_selector(".chance")
    assert page.locator(".offer .chance").count() == len(host.session.view.legal_moves())
    page.keyboard.press("o")
    page.wait_for_selector("#odds-dialog[open]")
    assert page.locator("#odds-table td").count() == 26 * 3
    page.keyboard.press("Escape")
    page.keyboard.press("r")
    page.wait_for_selector('[data-rule="Heal=pair"]')
    assert page.is_hidden('[data-rule="Heal=sum"]')
    page.keyboard.press("Escape")

    before = host.revision
    page.keyboard.press("p")
    page.wait_for_selector(SETTLED)
    assert "The engine passed." in page.text_content("#log")
    page.keyboard.press("u")
    page.wait_for_selector(f'#dock[data-revision="{before}"]')
    assert page.locator("#log li").count() == 1


def test_a_new_game_takes_its_settings_and_keeps_the_old_one(visit, host):
    page = visit()
    first = host.revision
    page.click("#new")
    page.fill("[name=level]", "3")
    page.select_option("[name=seat]", "2")
    page.select_option("[name=Balance]", "once")
    page.fill("[name=TurnLimit]", "50")
    page.click("text=Deal >> visible=true >> nth=-1")
    page.wait_for_selector(f'{SETTLED}:not([data-revision="{first}"])')
    session = host.session
    assert (session.rules, session.seat, host.level) == (Rules(balance="once", turn_limit=50), 2, 3)
    assert page.text_content("#far .plate b") == "<i>Stub</i>, level 3"

    page.click("#resign")
    page.click("#confirm-resign")
    page.wait_for_selector("#prompt:has-text('won by resignation')")
    page.click("#games")
    page.click("text=Resume")
    page.wait_for_selector(f'#dock[data-revision="{first}"]')


def test_a_double_click_or_a_stale_tab_plays_once(visit, host, errors):
    stale, page = visit(), visit()
    page.click('[data-move="pass"]')
    page.wait_for_selector(SETTLED)
    after = host.revision
    stale.click('[data-move="pass"]')
    stale.wait_for_selector(f'#dock[data-revision="{after}"]')
    assert "moved on" in stale.text_content("#notice")
    assert "409" in errors.pop()

    # The second click of the two lands on the next decision, however quickly that comes.
    page.evaluate(
        """async (settled) => {
        const clicks = [1, 2].map((detail) => new MouseEvent("click", { detail }));
        for (const click of clicks) {
            document.querySelector(".offer").dispatchEvent(click);
            while (!document.querySelector(settled)) await new Promise(requestAnimationFrame);
        }
    }""",
        SETTLED,
    )
    own = [step.move for step in host.session.steps if step.player == 1 and not step.forced]
    assert own == [Move.parse("pass")] * 2


def test_play_goes_on_after_the_engine_keeps_failing(visit, stub, errors):
    page = visit()
    stub.order("crash", "crash", "crash")
    page.click('[data-move="pass"]')
    page.click("#retry")
    page.wait_for_selector(SETTLED)
    assert "The engine passed." in page.text_content("#log")
    assert "502" in errors.pop()


def test_a_match_file_is_opened_and_its_names_stay_text(visit, tmp_path, errors):
    name = "<img src=x onerror=alert(1)>"
    players, rules = (Player(name), Player("b")), Rules(turn_limit=6)
    lines = [finished_record(seed, rules, players).to_line() for seed in (1, 2)]
    (tmp_path / "damaged.jsonl").write_text(lines[0] + "{oops\n")
    (tmp_path / "match.jsonl").write_text("".join(lines))
    page = visit()
    page.click("#games")
    page.set_input_files("#file", tmp_path / "damaged.jsonl")
    page.wait_for_selector("#file-error:has-text('line 2: not JSON')")
    assert "400" in errors.pop()
    page.set_input_files("#file", tmp_path / "match.jsonl")
    page.click("#game-list li:has-text('2. <img') button")
    page.wait_for_selector('#timeline[data-state="ready"]')
    assert name in page.text_content("#summary")
    assert page.locator("img, i").count() == 0
