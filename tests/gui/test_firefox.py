"""A game in Firefox, with its animation on."""

import importlib.util
import shutil

from browser_support import SETTLED, lacking
from firefox import firefox_tab

from shrine_ai import Rules


def test_a_whole_game_is_played_checked_and_reviewed(url, host, stub, tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program or not importlib.util.find_spec("websockets"):
        lacking("websockets, and Firefox on the PATH")
    stub.order("random")
    host.new_game(Rules(turn_limit=10), seat=1, level=10, seed=7)
    (tmp_path / "profile").mkdir()
    with firefox_tab(program, tmp_path / "profile") as tab:
        tab.open(url)
        # The test clicks faster than a person can choose.
        tab.evaluate("import('/static/js/settings.js').then((it) => it.remember({ hasteMs: 0 }))")
        for button in ("#skip-lesson", "#pace", "[value=instant]", "#pace-form .primary"):
            tab.click(button)
        while host.session.next != "none":
            before = host.revision
            tab.click(".offer:last-of-type" if len(host.session.steps) % 2 else ".offer")
            tab.wait_for(f'{SETTLED}:not([data-revision="{before}"])')
        assert tab.text("#prompt") == host.session.outcome()
        assert tab.text("#seed-note").startswith("✓")
        tab.click("#review-game")
        tab.wait_for('#timeline[data-state="ready"]')
        tab.press("\ue014")  # the right arrow
        tab.wait_for("#review-log li:nth-child(2)[aria-current]")
        assert tab.errors == []
