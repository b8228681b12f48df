"""`shrine-ai play`: the table, in a browser or in the terminal."""

import signal
import threading
import webbrowser
from contextlib import ExitStack, closing, suppress
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource
from platformdirs import user_data_path

from shrine_ai._base.errors import ShrineError, quote
from shrine_ai._cli.options import rule_options
from shrine_ai._game.rules import Rules
from shrine_ai._seam.declaring import LEVEL

if TYPE_CHECKING:
    from shrine_ai._gui.host import Host


_RULES = [field.name for field in fields(Rules)]


@click.command()
@click.option("--terminal", is_flag=True, help="Play here, with numbered moves.")
@click.option(
    "--auto", is_flag=True, help="In the terminal, draw and allow for me when nothing is at stake."
)
@click.option("--no-browser", is_flag=True, help="Print the address, but open no browser.")
@click.option(
    "--phone", is_flag=True, help="Also listen on the local network, and show a QR code to scan."
)
@click.option("--port", type=click.IntRange(0, 65535), help="0 is any free port.  [default: 7474]")
@click.option(
    "--level",
    type=click.IntRange(LEVEL.least, LEVEL.most),
    help="[default: that of your last game, and 1 for the first]",
)
@click.option(
    "--seat", type=click.IntRange(1, 2), default=1, show_default=True, help="Seat 1 moves first."
)
@click.option(
    "--seed",
    type=click.IntRange(0, 2**128 - 1),
    metavar="N",
    help="Deal the first game from this seed, not from a random one.",
)
@rule_options
@click.option(
    "--engine", metavar="COMMAND", default="shrine", help="The opponent: any UGI engine for Shrine."
)
@click.option(
    "--pace",
    type=click.IntRange(0, 600_000),
    metavar="MS",
    default=600,
    show_default=True,
    help="How long the engine's turn takes in the page, and each decision in the terminal.",
)
@click.option(
    "--games-dir",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="SHRINE_GAMES_DIR",
    help="Where games are saved.  [default: in your user data folder]",
)
def command(
    terminal: bool,
    auto: bool,
    no_browser: bool,
    phone: bool,
    port: int | None,
    level: int | None,
    seat: int,
    seed: int | None,
    rules: Rules,
    engine: str,
    pace: int,
    games_dir: Path | None,
) -> None:
    """Play against the engine.

    The last unfinished game goes on, unless the flags ask for a different one.
    """
    if phone and terminal:
        raise click.UsageError("--phone shows the page, so it cannot go with --terminal")

    from shrine_ai._base.notices import when_compiling
    from shrine_ai._engine.engine import Engine
    from shrine_ai._game.game import Game
    from shrine_ai._gui.host import Host
    from shrine_ai._gui.opponent import Opponent
    from shrine_ai._gui.saved_games import SavedGames
    from shrine_ai._gui.terminal import play_in_terminal
    from shrine_ai._gui.web import server
    from shrine_ai._gui.web.guards import admit_phones
    from shrine_ai._gui.web.phone import local_addresses
    from shrine_ai._gui.web.routes import create_app
    from shrine_ai._seam import coaching
    from shrine_ai._seam.loading.entry import load

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the engine is ended too
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        folder = games_dir or _usual_folder()
        lan = local_addresses() if phone else []
        addresses = [] if terminal else [server.LOOPBACK, *lan]
        listeners = [stack.enter_context(server.listen(port, it)) for it in addresses]
        opponent = stack.enter_context(closing(Opponent(engine, pace)))
        if not opponent.has_levels and _given("level"):
            click.echo(f"{opponent.name} has no Level option, so --level does nothing.", err=True)
        with when_compiling(lambda: click.echo("Compiling for this machine, once...", err=True)):
            adviser = Engine()
            adviser.warm_up()
            # Now, or the analysis board and the first hint would stall on them.
            Game.from_seed(0).sample(0)
            load(coaching.step_comparison)
        host = Host(opponent, SavedGames(folder))
        host.saved_games.keep_secrets()
        if not _resume(host, rules, {"level": level, "seat": seat, "seed": seed}):
            host.new_game(rules, seat, level or _usual_level(host), seed)
        if terminal:
            play_in_terminal(host, adviser, auto)
            return
        app = create_app(host, adviser)
        running = server.make_server(app, *listeners)
        url, *others = map(server.url_of, listeners)
        if phone:
            query = admit_phones(app, lan)
            _show_codes([other + query for other in others])
        click.echo(f"The table is at {url} (Ctrl-C closes it)")
        if not no_browser:
            # Some browsers hold the call until they are closed.
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        running.run()


def _show_codes(urls: list[str]) -> None:
    """The likeliest comes last, where it stays in sight."""
    from shrine_ai._gui.web.phone import qr_lines

    for url in reversed(urls):
        for line in qr_lines(url):
            click.secho(line, fg="bright_white", bg="black")
        click.echo(f"On a phone in the same network, scan this code or open {url}")
    if len(urls) > 1:
        click.echo("This machine is in several networks. If the last code fails, try one above.")


def _usual_folder() -> Path:
    # With no home, platformdirs raises, or in its older versions leaves the "~" as it is.
    with suppress(KeyError, RuntimeError, OSError):
        if (data := user_data_path("shrine-ai", appauthor=False)).is_absolute():
            return data / "games"
    raise ShrineError("there is no home folder to keep games in; name a folder with --games-dir")


def _given(name: str) -> bool:
    return click.get_current_context().get_parameter_source(name) is not ParameterSource.DEFAULT


def _resume(host: "Host", rules: Rules, settings: dict[str, int | None]) -> bool:
    """Goes on with the last unfinished game, if it agrees with every flag that was given."""
    from shrine_ai._gui.host import level_of

    for game_id, record in host.own_games():
        if record.result is not None:
            continue
        try:
            last = host.find(game_id).session
            same = {name: getattr(last.rules, name) == getattr(rules, name) for name in _RULES}
            had = {"level": level_of(last.opponent), "seat": last.seat, "seed": last.seed}
            same |= {name: had[name] == value for name, value in settings.items()}
            same["level"] |= not host.opponent.has_levels
            if not all(same[name] for name in same if _given(name)):
                return False
            host.resume(game_id)
        except ShrineError as error:
            click.echo(f"The game {quote(game_id)} is kept, but cannot go on: {error}", err=True)
        else:
            click.echo("Your unfinished game goes on.", err=True)
            return True
    return False


def _usual_level(host: "Host") -> int:
    from shrine_ai._gui.host import level_of

    for _, record in host.own_games():
        for player in record.players:
            if "Level" in player.options and not player.human:
                return level_of(player)
    return LEVEL.least
