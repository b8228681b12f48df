"""No move that the player did not choose."""

import pytest
from browser_support import DESKTOP, PHONE, SETTLED, show
from gui_support import STANDARD, case, find_choices

# The page's sense of time stands still until a test moves it on, so that load cannot matter.
STILL_CLOCK = "window.ms = performance.now(); performance.now = () => ms"
BY_HAND = "{ autoDraw: false, welcomed: true }"
QUIET = "() => !document.querySelector('#dock[data-state=engine], #dock[data-state=busy]')"


@pytest.fixture
def table(visit, host):
    def table(record=None, device=DESKTOP):
        page = visit(device, hasty=False)
        page.evaluate(STILL_CLOCK + ";0")
        page.evaluate(f"import('/static/js/settings.js').then((it) => it.remember({BY_HAND}))")
        if record:
            host.load(record)
        show(page, host)
        return page

    return table


def later(page, ms):
    page.wait_for_function(QUIET)
    page.evaluate("async (by) => (await new Promise(requestAnimationFrame), ms += by)", ms)


def middle(control):
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return box["x"] + min(box["width"] / 2, 30), box["y"] + min(box["height"] / 2, 20)


def choices(host, known):
    steps = host.session.steps[known:]
    return [str(it.move) for it in steps if it.player == host.session.seat and not it.forced]


def test_a_double_click_on_any_button_plays_no_move_but_its_own(table, host):
    record = case("wrong-total")
    page, tried = table(record), []
    known = len(host.session.steps)

    def buttons(picks):
        host.load(record)
        show(page, host)
        for key in picks:
            page.keyboard.press(key)
        later(page, 1000)
        return page.locator("#offers button" if picks else "button:visible:enabled")

    for picks in ("", "1"):
        for index in range(buttons(picks).count()):
            button = buttons(picks).nth(index)
            move = button.get_attribute("data-move")
            tried.append(button.get_attribute("id") or move)
            page.mouse.move(*middle(button))
            later(page, 1000)
            for count in (1, 2):
                page.mouse.down(click_count=count)
                page.mouse.up(click_count=count)
                later(page, 150)
            assert choices(host, known) == [move] * bool(move), tried[-1]
            assert host.session.next != "none", tried[-1]
    assert {"put-back", "pass", "resign", "new", "hint"} <= set(tried)


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "touch"])
def test_a_second_click_on_the_spot_waits_until_the_new_move_can_have_been_read(
    table, host, device
):
    record, _ = find_choices(["take"], STANDARD)["take"]
    page = table(record, device)
    known, spot = len(host.session.steps), middle(page.locator('[data-move="draw"]'))
    press = page.touchscreen.tap if device is PHONE else page.mouse.click
    for pause, played in [(1000, 1), (450, 1), (200, 2)]:
        later(page, pause)
        press(*spot)
        page.wait_for_function(QUIET)
        assert len(choices(host, known)) == played


def test_a_key_pressed_twice_plays_once(table, host):
    page = table()
    for pause, played in [(1000, 1), (450, 1), (700, 2)]:
        later(page, pause)
        page.keyboard.press("p")
        page.wait_for_function(QUIET)
        assert choices(host, 0) == ["pass"] * played


def test_space_reads_on_in_the_rules_and_plays_nothing_after_them(table, host):
    record, move = find_choices(["attack"], STANDARD)["attack"]
    page = table(record)
    before, hand = host.revision, list(host.session.view.table().hands[host.session.seat - 1])
    for card in move.cards:
        page.keyboard.press(str(hand.index(card) + 1))
        hand[hand.index(card)] = None
    page.keyboard.press("r")
    page.wait_for_selector("#rules-dialog[open]")
    for _ in range(2):
        page.keyboard.press("Space")
    page.wait_for_function("() => document.querySelector('#rules-dialog[open]').scrollTop > 0")
    page.keyboard.press("Escape")
    page.wait_for_selector("#prompt:focus")
    later(page, 1000)
    page.keyboard.press("Space")
    assert page.get_attribute("#dock", "data-state") == "you"
    assert host.revision == before


def test_each_tab_keeps_its_game(visit, host):
    first, ours = visit(), host.current
    second = visit()
    second.click("#new")
    second.click("#new-form .primary")
    second.wait_for_selector(f'{SETTLED}:not([data-revision="{ours.revision}"])')
    first.click('[data-move="pass"]')
    first.wait_for_selector(SETTLED)
    first.reload()
    first.wait_for_selector(f'#dock[data-revision="{ours.revision}"]')
    assert ours.session.can_undo
    assert not host.session.can_undo


def test_a_dropped_key_does_not_restart_the_wait_and_the_table_says_so(table, host):
    page = table()
    for pause, played in [(1000, 1), (400, 1), (400, 2)]:
        later(page, pause)
        page.keyboard.press("p")
        page.wait_for_function(QUIET)
        assert choices(host, 0) == ["pass"] * played
    assert "double press" in page.text_content("#notice")


def test_a_click_counts_however_late_its_button_came(table, host):
    page = table()
    page.mouse.click(*middle(page.locator('[data-move="pass"]')))
    page.evaluate("ms += 1400")
    page.wait_for_function(QUIET)
    page.mouse.click(*middle(page.locator('[data-move="pass"]')))
    page.wait_for_function(QUIET)
    assert choices(host, 0) == ["pass"] * 2


@pytest.mark.parametrize(
    ("kind", "control"), [("block token", "[data-plays]"), ("take", "#grave .pile")]
)
def test_a_token_or_the_graveyard_shows_its_cost_before_it_plays(table, host, kind, control):
    page = table(find_choices([kind], STANDARD)[kind][0])
    known = len(host.session.steps)
    page.locator(control).first.click()
    move = page.get_attribute(".offer.exact:first-child", "data-move")
    assert (move.startswith(kind.split()[0]), choices(host, known)) == (True, [])
    later(page, 1000)
    page.locator(control).first.click()
    page.wait_for_function(QUIET)
    assert choices(host, known) == [move]
