"""The analysis board in Chromium."""

import re
from urllib.parse import urlencode

import pytest
from board_support import TABLE
from browser_support import DESKTOP, PHONE, SETTLED, WAITING, enter, fits, set_up, tool
from gui_support import SAMPLE

PLAYED = "draw +2b attack:5b,4b allow +Jb draw +? attack:4r,2r allow +8r"


def open_board(visit, url, position, device=DESKTOP, **more):
    page = visit(device, **more)
    page.goto(f"{url}#{urlencode({'position': position})}")
    page.wait_for_selector("#dock[data-revision^=fen]")
    return page


def ends_with(page, text):
    page.wait_for_selector(f'#dock[data-revision$="{text}"]')
    page.wait_for_selector(WAITING)


def test_a_real_game_is_set_up_followed_and_found_again(visit):
    page = visit(PHONE)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    set_up(page, "9r", "ownShrine", "6b", "ownHand", "Ar", "9b", "9b", "5b", "grave", "7r")
    page.fill("#setup-count", "2")
    assert page.is_disabled('#setup-palette [data-key="9b"]')
    page.click("#setup-rules-name")
    page.select_option('#setup-rules [name="Heal"]', "sum")
    page.tap("#setup-start")
    page.wait_for_selector('[data-move="take"] .chance')
    enter(page, "draw")
    assert page.is_disabled('#palette [data-key="9b"]')
    enter(page, "3r")
    page.tap("#undo")
    enter(page, "4b", "attack:5b,4b", "allow", "Jb", "draw", "4r", "2r", "attack:4r,2r")
    page.wait_for_selector('[data-move="allow"] .chance')
    assert fits(page)
    page.tap("#copy")
    page.wait_for_selector("#notice.good")
    copied = page.evaluate("navigator.clipboard.readText()")
    played = "grave ?,?,7r turn 1 moves draw +4b attack:5b,4b allow +Jb draw +? attack:4r,2r"
    assert copied.startswith("Heal=sum fen")
    assert copied.endswith(played)

    page.tap("#leave-review")
    tool(page, "games")
    page.tap("#game-list li:has-text('Analysis board') button:has-text('Open')")
    ends_with(page, played)
    tool(page, "analyse")
    page.fill("#pasted", "hand1 5s hand2 2 shrine1 9h shrine2 5h moves draw +2c")
    assert page.text_content("#setup-rules-name") == "Rules: standard"
    page.tap("#paste-start")
    page.wait_for_selector('[data-move="attack:5b"][data-ends="win"]')


def test_the_keys_of_the_form_stay_where_they_are_and_a_reload_keeps_it(visit):
    page = visit(PHONE, hasty=False)
    set_up(page, "9r", "8r", "grave")
    assert page.text_content('[data-choose="theirShrine"] b') == "6"
    pack = page.locator("#setup-palette").bounding_box()
    key = page.locator("#setup-another").bounding_box()
    for _ in range(22):
        page.touchscreen.tap(key["x"] + 9, key["y"] + 9)
    for rank in "AKQJT765432":
        page.tap(f'#setup-palette [data-key="{rank}b"]')
    page.tap("#setup-start")
    page.wait_for_selector("#setup-error:not(:empty)")
    assert page.locator("#setup-palette").bounding_box() == pack
    page.reload()
    page.wait_for_selector('#setup-dialog[open] [data-choose="grave"][aria-pressed="true"]')
    assert page.input_value("#setup-count") == "22"
    assert page.text_content('[data-choose="grave"] b') == "33"


def test_slips_in_the_set_up_and_the_log_are_mended_in_mid_turn(visit, url):
    page = open_board(visit, url, f"{TABLE} grave 7h moves {PLAYED} draw")
    page.click('#board-log .change[data-entry="1"]')
    enter(page, "Qb")
    ends_with(page, PLAYED.replace("+2b", "+Qb") + " draw")
    page.click("#undo")  # the correction, not the last entry
    ends_with(page, PLAYED + " draw")
    page.reload()
    page.click("#redo")
    ends_with(page, PLAYED.replace("+2b", "+Qb") + " draw")

    page.click('#setup-lines [data-card="5b"]')
    page.click('#setup-palette [data-key="8b"]')
    page.click("#setup-start")
    page.wait_for_selector("#board-note.misfit")
    page.reload()
    note = page.text_content("#board-note.misfit").replace("\ufe0e", "")
    assert "“attack with 5♠ 4♠” no longer fits: those cards are not in the hand" in note
    enter(page, "attack:9b")
    ends_with(page, PLAYED.replace("5b,4b", "9b").replace("+2b", "+Qb") + " draw")


def test_a_correction_outlasts_enter_back_and_a_reload(visit, url):
    page = open_board(visit, url, f"{TABLE} grave 7h moves draw +2b")
    page.click('#setup-lines [data-card="5b"]')
    page.click('#setup-palette [data-key="8b"]')
    page.click("#setup-rules-name")
    page.fill('#setup-rules [name="TurnLimit"]', "50")
    page.keyboard.press("Enter")
    assert page.is_visible("#setup-dialog")
    page.go_back()
    page.wait_for_selector(f'[data-mode="play"] {SETTLED}')
    assert page.is_hidden("#setup-dialog")
    page.go_forward()
    page.wait_for_selector("#setup-dialog[open]")
    page.reload()
    page.click("#setup-start")
    page.wait_for_selector('[data-mode="analysis"] #dock[data-revision*="9b,8b,4b"]')
    assert page.text_content("#position").startswith("TurnLimit=50 ")


def test_the_board_on_show_is_filled_in_with_its_joker_spent(visit, url):
    page = open_board(visit, url, f"Balance=once {TABLE} grave 7h moves draw +X")
    deck = page.text_content("#deck")
    tool(page, "analyse")
    page.click("#setup-copy")
    assert "Joker is spent" in page.text_content("#setup-guide")
    page.click("#setup-start")
    ends_with(page, "turn 2 moves draw +?")  # unasked, since no Joker can come
    assert int(re.sub(r"\D", "", page.text_content("#deck"))) == int(re.sub(r"\D", "", deck)) - 1


def test_a_renamed_opponent_opens_under_that_name(visit, url, host):
    sample = SAMPLE.with_name("board-v2.jsonl").read_text()
    host.saved_games.folder.mkdir(exist_ok=True)
    host.saved_games.path("club").write_text(sample.replace("Opponent", "Bob"))
    page = visit()
    page.goto(f"{url}#board=club")
    page.wait_for_selector("#far:has-text('Bob')")


@pytest.mark.parametrize("size", [(360, 660), (740, 360)])
def test_every_key_fits_a_finger(visit, url, size):
    def smallest(keys):
        boxes = [key.bounding_box() for key in page.locator(keys).all()]
        assert len(boxes) >= 26
        assert all(box["y"] + box["height"] <= size[1] for box in boxes)
        return min(min(box["width"], box["height"]) for box in boxes)

    phone = PHONE | {"viewport": dict(zip(("width", "height"), size, strict=True))}
    page = open_board(visit, url, f"{TABLE} grave 7h moves draw", phone)
    assert smallest("#palette .key") >= 44
    set_up(page, "9r")
    assert smallest("#setup-palette .key") >= 44


def test_undo_and_redo_may_be_pressed_faster_than_the_server_answers(visit, url):
    page = open_board(visit, url, f"{TABLE} grave 7h moves {PLAYED}")
    press = "id => [1, 2, 3].forEach(() => document.getElementById(id).click())"
    page.evaluate(press, "undo")
    ends_with(page, "+Jb draw +?")
    page.evaluate(press, "redo")
    ends_with(page, PLAYED)
    assert page.is_hidden("#notice")


def test_a_double_click_enters_one_thing(visit, url):
    page = open_board(visit, url, f"{TABLE} grave 7h", hasty=False)
    page.evaluate("import('/static/js/settings.js').then((it) => (it.settings.hasteMs = 60000))")
    box = page.locator('[data-move="draw"]').bounding_box()
    page.mouse.click(box["x"] + 20, box["y"] + 12)
    page.wait_for_selector("#palette .key:enabled:hover")
    page.mouse.click(box["x"] + 20, box["y"] + 12)
    page.wait_for_selector(WAITING)
    assert page.get_attribute("#dock", "data-revision").endswith("moves draw")


def test_an_entry_outlasts_a_stopped_server_and_each_tab_keeps_its_board(visit, url, errors):
    page = open_board(visit, url, f"{TABLE} grave 7h")
    enter(page, "draw")
    page.wait_for_url("**/#board=*")
    other = page.context.new_page()
    other.goto(page.url)
    enter(other, "3r")
    page.route("**/api/board/enter", lambda route: route.abort(), times=1)
    page.click('#palette [data-key="2b"]')
    page.click("#stopped-dialog button:has-text('Try again')")
    ends_with(page, "draw +2b")
    assert "ERR_FAILED" in errors.pop()
    page.wait_for_url(lambda address: address != other.url)
    for tab, card in ((page, "2b"), (other, "3r")):
        tab.reload()
        ends_with(tab, f"draw +{card}")


def test_a_figure_says_whose_it_is(visit, url):
    won = "hand1 Ab,Ab,5b,4b,9b hand2 4r shrine1 ?,?,?,?,Tb shrine2 9r field1 Kr,Jr grave 6r turn 2"
    page = open_board(visit, url, won)
    assert page.text_content("#hint-note").startswith("% is the opponent\u2019s winning chance")


def test_another_card_is_put_on_top_of_the_graveyard(visit, url):
    page = open_board(visit, url, f"{TABLE} grave 7h moves {PLAYED}")
    page.click("#other-top")
    page.click('#top-cards button[data-card="6b"]')
    ends_with(page, "top:6b")
    assert "6♠" in page.text_content('[data-move="take"]')
