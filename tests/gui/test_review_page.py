"""The review in Chromium."""

from pathlib import Path

from browser_support import PHONE, READY, SETTLED, enter, fits, tool
from gui_support import finished_record

from shrine_ai import Rules, read_records
from shrine_ai._game.records import Player

SAMPLES = Path(__file__).parents[1] / "samples" / "review"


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
    page.fill('#play-on-form [name="level"]', "3")
    page.click("#play-on-form .primary")
    page.wait_for_selector(f'[data-mode="play"] {SETTLED}')
    assert host.session.opponent.options["Level"] == "3"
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
    assert identity.startswith(f"Game 2 in match.jsonl · Player 1: {name} · Player 2: b")
    second = visit()
    second.goto(page.url)
    page.click("#leave-review")
    page.go_back()
    page.reload()
    for tab in (page, second):
        tab.wait_for_selector('#timeline[data-state="ready"]')
        assert (tab.text_content("#caption"), tab.input_value("#step")) == (identity, "2")


def test_a_review_leads_to_the_players_own_mistakes_and_to_practice(visit, host, url):
    host.saved_games.store("old", next(read_records(SAMPLES / "over-100.jsonl")))
    page = visit(PHONE)
    page.goto(f"{url}#review=old")
    page.wait_for_selector(READY)
    assert page.locator("#costliest li").count() == 3
    assert page.text_content("#habits li span").startswith("You ")
    assert (
        len(set(page.eval_on_selector_all(".mark", "all => all.map(it => it.r.baseVal.value)"))) > 3
    )
    for _ in range(3):
        page.click("#next-mistake")
        assert "near" in page.get_attribute("#review-log [aria-current]", "class")
    page.click("#show-overview")
    page.click("#costliest .moment")
    assert "Better: Take" in page.text_content("#verdict")
    assert page.locator("#verdict .reason").count()
    page.click("#show-line")
    page.click('[data-line="better_line"]')
    assert "J♠" in page.text_content("#review-line p")
    page.keyboard.press("ArrowRight")
    assert "A typical line, 2 of" in page.text_content("#review-line p")
    page.click('[data-line="close"]')

    page.click("#practise")
    page.wait_for_selector(SETTLED)
    assert "Better" not in page.inner_text("body")
    page.click('[data-move="draw"]')
    page.wait_for_selector("#again")
    assert "J♠" not in page.inner_text("#dock")
    page.click("#again")
    page.click('[data-move="take"]')
    page.wait_for_selector("#prompt:has-text('Right')")
    page.click("#back-to-review")
    page.wait_for_selector("#verdict:has-text('Turn 57')")

    tool(page, "progress")
    assert page.text_content("#own-level").startswith("About level")
    page.click("#start-practice")
    page.wait_for_selector('[data-mode="practice"] #dock[data-state="you"]')
    assert fits(page)
    page.click("#give-up")
    page.wait_for_selector("#prompt:has-text('The best move is')")
    assert page.locator("#why .reason").count()


def test_back_after_a_quick_step_leaves_the_last_reviews_address_alone(visit, host, url):
    for seed in (1, 2):
        host.saved_games.store(f"game{seed}", finished_record(seed, Rules(turn_limit=6)))
    page = visit()
    for name in ("game1&step=1", "game2&step=5"):
        page.goto(f"{url}#review={name}")
        page.wait_for_selector(f"#caption:has-text('{name[:5]} ·')")
    page.evaluate("""() => {
        for (let count = 0; count < 3; count += 1) document.getElementById("step-on").click();
        history.back();
    }""")
    page.wait_for_selector("#caption:has-text('game1 ·')")
    page.wait_for_timeout(400)  # longer than the address ever lags
    assert (page.url, page.input_value("#step")) == (f"{url}#review=game1&step=1", "1")


def test_a_good_move_and_a_habit_s_rule_are_shown_and_verdicts_fit_a_laptop(visit, host, url):
    host.saved_games.store("old", next(read_records(SAMPLES / "coach-fizzle.jsonl")))
    page = visit({"viewport": {"width": 1366, "height": 657}})
    page.goto(f"{url}#review=old")
    page.click("#finest .moment")
    assert "The only good move" in page.text_content("#verdict")
    page.click("#show-line")
    page.wait_for_selector('[data-line="better_line"][aria-pressed="true"]')
    for _ in range(5):
        page.click("#next-mistake")
        assert page.eval_on_selector("#verdict", "it => it.scrollHeight <= it.clientHeight")
    page.click("#show-overview")
    page.goto(url + page.get_attribute("#habits a", "href")[1:])
    assert "steal" in page.text_content("h2:has(:target)")
    page.click("h2:has(:target) ~ .felt")
    page.wait_for_selector('[data-mode="analysis"] [data-move="steal"]')
