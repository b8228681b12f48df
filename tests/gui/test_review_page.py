"""The review in Chromium."""

from browser_support import READY, SETTLED, enter
from gui_support import finished_record

from shrine_ai import Rules
from shrine_ai._game.records import Player


def test_a_position_of_a_review_is_tried_another_way_and_played_on(visit, host, url):
    record = finished_record(1, Rules(turn_limit=6))
    host.saved_games.store("old game", record)
    page = visit()
    page.goto(f"{url}#review=old+game&step=1")
    page.wait_for_selector(READY)
    page.click("#try-line")
    page.wait_for_selector(".chance")
    assert page.locator("#far .hand .back").count() == 5
    enter(page, "pass")
    assert "Saved under Games" in page.text_content("#caption")
    page.go_back()
    page.wait_for_selector(READY)
    page.click("#take-over")
    page.click("#play-on-form .primary")
    page.wait_for_selector(f'[data-mode="play"] {SETTLED}')
    assert host.session.origin.history() == record.game().history()[:2]
    assert "The engine passed." in page.text_content("#log")  # after a forced pass of ours
    played = len(host.session.steps)
    page.click("#offers [data-move]")
    page.wait_for_selector(SETTLED)
    assert len(host.session.steps) > played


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

    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    page.wait_for_url("**&step=2")
    identity = page.text_content("#caption")
    assert identity.startswith(f"Game 2 of 2 in match.jsonl · Player 1: {name} · Player 2: b")
    second = visit()
    second.goto(page.url)
    page.click("#leave-review")
    page.go_back()
    page.reload()
    for tab in (page, second):
        tab.wait_for_selector('#timeline[data-state="ready"]')
        assert (tab.text_content("#caption"), tab.input_value("#step")) == (identity, "2")
