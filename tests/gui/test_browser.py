"""The page, in real Chromium. Reduced motion switches its animation and its pauses off."""

import hashlib
import random
from dataclasses import replace

import pytest
from browser_support import PHONE, SETTLED, eager, fits, make, play_out, show
from gui_support import EVERY_OPTION, STANDARD, case, find_choices

from shrine_ai import Game, Move, Rules
from shrine_ai._game.records import read_records
from shrine_ai._gui.autoplay import Autoplay

KINDS = [
    *("draw", "take", "pass", "attack", "heal", "token", "steal", "triplet", "quad", "parry"),
    *("dagger shrine", "dagger token", "block token", "allow reply", "allow counter"),
    *("resurrect heal", "resurrect token", "resurrect attack", "resurrect attack with cards"),
    *("resurrect dagger shrine", "resurrect dagger token", "fizzle reply", "fizzle counter"),
    *("discard steal_discard", "discard limit_discard"),
]
OPTIONAL_KINDS = ["heal", "fizzle reply", "fizzle counter", "discard match_discard"]


def test_a_whole_game_is_won_checked_saved_and_reviewed(visit, host, tmp_path):
    page = visit()
    commitment = page.text_content("#commitment")
    assert page.locator("#far .hand .back").count() == 5
    play_out(page, host, eager, "click")
    assert page.text_content("#prompt") == "You won."
    assert page.locator("#far .hand .back").count() == 0
    assert hashlib.sha256(page.text_content("#seed").encode()).hexdigest() == commitment
    page.click("#check-seal")
    page.wait_for_selector("#seed-note:has-text('✓')")
    page.keyboard.press("Escape")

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
    assert page.text_content("#verdict") == "You won."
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
        show(page, host)
        assert fits(page), kind
        make(page, move, hand[host.session.seat - 1], ("click", "tap", "keyboard")[number % 3])
        assert host.session.steps[known].move == move, kind


def test_the_tutor_explains_hints_and_takes_back(visit, host):
    page = visit(motion="no-preference")
    for key in "123456":
        page.keyboard.press(key)
    assert "A resurrection needs" in page.text_content("#why p")
    page.keyboard.press("Escape")

    page.keyboard.press("h")
    page.wait_for_selector(".chance")
    assert page.locator(".offer .chance").count() == len(host.session.view.legal_moves())
    assert "your winning chance" in page.text_content("#hint-note")
    page.keyboard.press("o")
    page.wait_for_selector("#odds-dialog[open]")
    assert page.locator("#odds-table td[style]").count() == 26 * 3
    assert "100 hands like theirs" in page.text_content("#odds-dialog")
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
    make(page, Move.parse("pass"), [])
    first = host.revision
    page.click("#new")
    page.fill("[name=level]", "3")
    page.select_option("[name=seat]", "2")
    page.select_option("[name=Balance]", "once")
    page.fill("[name=TurnLimit]", "50")
    page.click("#new-form .primary")
    page.wait_for_selector(f'{SETTLED}:not([data-revision="{first}"])')
    session = host.session
    assert (session.rules, session.seat) == (Rules(balance="once", turn_limit=50), 2)
    assert page.text_content("#caption") == (
        "<i>Stub</i>, level 3 · You play second · The Joker comes once · Turn limit 50"
    )

    page.click("#resign")
    page.click("#confirm-resign")
    page.wait_for_selector("#prompt:has-text('won by resignation')")
    page.click("#games")
    page.click("text=Resume")
    page.wait_for_selector(f'#dock[data-revision="{first}"]')


def test_a_stale_tab_plays_nothing(visit, host, errors):
    stale, page = visit(), visit()
    page.click('[data-move="pass"]')
    page.wait_for_selector(SETTLED)
    after = host.revision
    stale.click('[data-move="pass"]')
    stale.wait_for_selector(f'#dock[data-revision="{after}"]')
    assert "moved on" in stale.text_content("#notice")
    assert "409" in errors.pop()


def test_play_goes_on_after_the_engine_keeps_failing(visit, stub, errors):
    page = visit()
    stub.order("crash", "crash", "crash")
    page.click('[data-move="pass"]')
    page.click("#retry")
    page.wait_for_selector(SETTLED)
    assert "The engine passed." in page.text_content("#log")
    assert "502" in errors.pop()


def test_no_key_plays_a_move_that_was_not_chosen(visit, host):
    host.load(case("joker"))
    page = visit()
    page.keyboard.press("d")
    page.wait_for_selector(SETTLED)
    before = host.revision
    for key in ("Enter", "Space", "Enter"):
        page.keyboard.press(key)
    assert page.get_attribute("#dock", "data-revision") == before
    assert page.get_attribute("#dock", "data-state") == "you"
    assert "Shrine: from 5 cards to 4." in page.inner_text("#banner")


def test_the_page_says_what_is_at_stake(visit, host):
    page = visit()
    for name, card, place, expected in [
        ("block-breaks-triad", None, '[data-move="block:Q"]', "Your Triad breaks."),
        ("dagger-at-triad", None, '[data-move="allow"]', "Your Triad breaks."),
        ("last-card", None, '[data-move="allow"] .ending', "Loses the game"),
        ("no-parry", "Ab", "#why p", "A parry needs one more black card"),
        ("wrong-total", "Tr", "#why p", "must total 4"),
        ("second-queen", "Qr", "#why p", "Queen token already"),
    ]:
        host.load(case(name))
        show(page, host)
        if card:
            page.locator(f'#near .hand [data-card="{card}"]').first.click(position={"x": 8, "y": 9})
        assert expected in page.text_content(place), name


def test_the_pace_settings_play_a_draw_until_they_are_turned_off(visit, host, monkeypatch):
    monkeypatch.setattr(Autoplay, "_worth_taking", lambda *_: False)
    host.load(case("wrong-total"))
    page = visit(PHONE)

    def next_turn():
        make(page, Move.parse("pass"), [], "tap")
        while host.session.view.table().phase == "limit_discard":
            page.tap(".offer")
            page.wait_for_selector(SETTLED)
        return host.session.view.table().phase

    assert next_turn() == "action"
    page.tap("#pace")
    page.uncheck("[name=autoDraw]")
    page.reload()
    page.wait_for_selector(SETTLED)
    assert next_turn() == "start"


def test_the_engine_s_offer_to_resign_waits_while_the_player_plays_on(visit, host, stub):
    stub.expect(0)
    page = visit()
    while not host.session.engine_resigns:
        page.click(".offer")
        page.wait_for_selector(SETTLED)
    page.click(".offer")
    page.wait_for_selector(SETTLED)
    page.click("#accept-resignation")
    page.wait_for_selector("#prompt:has-text('You won by resignation.')")


def test_the_joker_and_each_card_that_it_moves_are_seen_in_flight(visit, host):
    host.load(case("joker"))
    page = visit(motion="no-preference")
    page.click("#pace")
    page.check("[value=instant]")
    page.keyboard.press("Escape")
    page.evaluate("""() => {
        window.flown = [];
        const { animate } = Element.prototype;
        Element.prototype.animate = function (...how) {
            flown.push(`${this.dataset.card} ${this.closest("[data-zone]")?.dataset.zone}`);
            return animate.apply(this, how);
        };
    }""")
    page.click('[data-move="draw"]')
    page.wait_for_selector('#banner[data-kind="joker"]')
    flown = page.evaluate("flown")
    arrivals = ["X aside", "? hand2", "8b grave", "Jr field2"]
    assert sorted(arrivals, key=flown.index) == arrivals
    assert sum(flight.endswith("undefined") for flight in flown) > 5  # into the deck
