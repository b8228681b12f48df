"""What the table shows and offers: its moves, its hints, its games, and a server that stops."""

import pytest
from browser_support import PHONE, READY, SETTLED, make, show, tool
from gui_support import PLAYERS, STANDARD, case, decisions, find_choices, finished_record

from shrine_ai import Game, GameRecord, Move, Player, Rules

LAPTOP = {"viewport": {"width": 1366, "height": 657}}
IN_SIGHT = """([selector, frame]) => {
    const { top, bottom } = document.querySelector(frame).getBoundingClientRect();
    return [...document.querySelectorAll(selector)].map((node) => node.getBoundingClientRect())
        .map((box) => box.top >= top - 6 && box.bottom <= bottom + 6);
}"""


def crowded():
    """A game in which the person has twenty actions or more."""
    for seed in range(100):
        for game in decisions(seed):
            if game.mover == 1 and game.table().phase == "action" and len(game.legal_moves()) >= 20:
                return GameRecord.from_game(game, PLAYERS, seed=seed)
    raise AssertionError("none came up")


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_every_move_is_seen_or_announced(visit, host, device):
    host.load(crowded())
    page = visit(device)
    left_out = len(host.session.view.legal_moves()) - page.locator(".offer").count()
    assert page.inner_text("#left-out") == f"Pick cards to see {left_out} more."
    assert page.evaluate(IN_SIGHT, ["#left-out", "#dock"]) == [True]
    page.keyboard.press("h")
    page.wait_for_selector(".chance")
    seen = page.evaluate(IN_SIGHT, [".offer", "#choices"])
    assert page.inner_text("#scroll-moves") == f"{seen.count(False)} more ↓"
    while "↓" in (text := page.inner_text("#scroll-moves")):
        page.click("#scroll-moves")
        page.wait_for_selector(f"#scroll-moves:not(:text-is('{text}'))")
        seen = [*map(max, seen, page.evaluate(IN_SIGHT, [".offer", "#choices"]))]
    assert all(seen)


def test_enter_plays_what_the_mouse_picked_and_a_token_blocks_or_steals(visit, host):
    page = visit()
    for kind, (record, move) in find_choices(["attack", "block token", "steal"], STANDARD).items():
        host.load(record)
        show(page, host)
        known = len(host.session.steps)
        if kind == "attack":
            for card in move.cards:
                free = f'#near .hand [data-card="{card}"][aria-pressed="false"][data-shortcut]'
                page.locator(free).first.click(position={"x": 8, "y": 12})
            page.keyboard.press("Enter")
        else:
            for _ in ("shows it", "plays it"):
                page.click(f'#near .field button[data-card^="{move.target or "J"}"]')
        page.wait_for_selector(SETTLED)
        assert host.session.steps[known].move == move


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_the_joker_s_note_covers_no_card_and_the_end_hides_no_move(visit, host, device):
    host.load(case("joker"))
    page = visit(device)
    make(page, Move.parse("draw"), [])
    assert not any(page.evaluate(IN_SIGHT, ["#banner", "#felt"]))
    assert page.evaluate(IN_SIGHT, ["#banner", "#dock"]) == [True]
    tool(page, "resign")
    page.click("#confirm-resign")
    page.wait_for_selector("#check-seal")
    assert page.evaluate(IN_SIGHT, ["#log li", "#scroll"])[-3:] == [True] * 3
    assert page.evaluate(IN_SIGHT, ["#check-seal", "#choices"]) == [True]


def test_a_hint_keeps_the_pick_and_sets_it_beside_the_best_move(visit, host):
    host.load(case("block-breaks-triad"))
    page = visit()
    hand = host.session.view.table().hands[host.session.seat - 1]
    for place in range(len(hand)):
        page.keyboard.press(str(place + 1))
    page.keyboard.press("h")
    page.wait_for_selector("#reasons:has-text('izzling')")
    assert page.locator('#near [aria-pressed="true"]').count() == len(hand)
    picked, best = page.locator(".offer").all()[:2]
    assert picked.get_attribute("data-move").startswith("fizzle")
    assert best.locator(".best").inner_text().strip() == "best"
    assert "this move" not in page.inner_text("#reasons").lower()


def test_a_blunder_is_queried_only_if_the_player_asks_for_that(visit, host):
    host.load(case("last-card"))
    page, before = visit(), host.revision
    page.click("#pace")
    assert not page.is_checked("[name=warnOfBlunders]")
    page.check("[name=warnOfBlunders]")
    page.keyboard.press("Escape")
    for answer in ("take-back", "show-why"):
        page.click('[data-move="allow"]')
        page.click(f"#{answer}")
    page.wait_for_selector("#reasons:has-text('loses')")
    assert host.revision == before
    page.click('[data-move="allow"]')
    page.click("#play-anyway")
    page.wait_for_selector("#review-game")


def test_games_are_named_deleted_brought_back_and_opened(visit, host):
    bots = (Player("a"), Player("b"))
    lines = [finished_record(seed, Rules(turn_limit=4), bots).to_line() for seed in (1, 2, 3)]
    host.saved_games.path("match").write_text("".join(lines)[:-9])
    page = visit()
    make(page, Move.parse("pass"), [])
    page.click("#games")
    page.click("#game-list li:has-text('On the table') >> text=Name")
    page.keyboard.type("<i>Friday</i>\n")
    page.click("#game-list li:has-text('<i>Friday</i> On the table') >> text=Delete")
    page.click("text=Bring back")
    page.wait_for_selector("#game-list li:has-text('Friday'):has-text('turn 3') >> text=Resume")
    page.click("#game-list li:has-text('match.jsonl') >> text=Open")
    page.wait_for_selector("#games-note:has-text('cut off')")
    page.click("#game-list li:has-text('2. a') >> text=Review")
    page.wait_for_selector(READY)


def test_a_stopped_server_gets_another_try_on_every_screen(visit, host, url, errors):
    host.saved_games.store("old", finished_record(1, Rules(turn_limit=4)))
    page, before = visit(), host.revision
    board = "position=hand1+5s+hand2+3+shrine1+9h+shrine2+5h+moves+draw+%2B2c"
    for action, sign in [
        (lambda: page.click('[data-move="pass"]'), f'{SETTLED}:not([data-revision="{before}"])'),
        (lambda: page.goto(f"{url}#lesson=2"), '[data-revision="lesson 2"]'),
        (lambda: page.goto(f"{url}#review=old"), READY),
        (lambda: page.goto(f"{url}#{board}"), ".chance"),
        (lambda: page.click("#games"), "#games-dialog[open]"),
    ]:
        page.route("**/api/**", lambda route: route.abort())
        action()
        page.wait_for_selector("#stopped-dialog[open]")
        page.unroute("**/api/**")
        page.click("#try-again")
        page.wait_for_selector(sign)
    assert {error.split(":")[0] for error in errors} == {"Failed to load resource"}
    errors.clear()


def test_the_address_changes_no_more_often_than_safari_allows(visit):
    calls, seconds = visit().evaluate("""async () => {
        const { rewrite } = await import("/static/js/address.js");
        const [start, replace] = [performance.now(), history.replaceState.bind(history)];
        let calls = 0;
        history.replaceState = (...how) => (calls += 1, replace(...how));
        for (let step = 1; step <= 50; step += 1) {
            rewrite({ step });
            await new Promise((resolve) => setTimeout(resolve, 5));
        }
        while (location.hash !== "#step=50") await new Promise(requestAnimationFrame);
        return [calls, (performance.now() - start) / 1000];
    }""")
    assert calls <= 1 + 10 * seconds


def test_four_ways_to_pay_for_a_king_hide_no_move_on_a_laptop(visit, host):
    fields = "hand1 Kr,8r,6r,4r hand2 2b,3b shrine1 5b,7r shrine2 6b,Tr field1 Jb"
    game = Game.from_position(f"fen {fields} moves draw +2r")
    host.take_over(GameRecord.from_game(game, PLAYERS), game.item_count, seat=1, level=1)
    page = visit(LAPTOP)
    page.click("#skip-lesson")
    page.wait_for_selector("#scroll-moves", state="hidden")
    assert page.evaluate(IN_SIGHT, [".offer", "#choices"]) == [True] * 6
    assert page.locator('.offer:nth-child(-n + 3)[data-move="steal"]').count() == 1
