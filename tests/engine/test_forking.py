import multiprocessing
import threading

import pytest

from shrine_ai import Engine, Game

pytestmark = [
    pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork"),
    pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning"),
]


def search(engine, **settings):
    game = Game.from_seed(0)
    game.play("draw")
    result = engine.search(game, **settings or {"nodes": 200})
    return str(result.move), result.nodes, result.winrate


def search_in_a_child(engine):
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe()
    child = context.Process(target=lambda: theirs.send(search(engine)))
    child.start()
    try:
        return ours.recv() if ours.poll(60) else "it hangs"
    finally:
        child.kill()
        child.join()


@pytest.mark.parametrize("evaluator", ["playout", "net"])
def test_a_forked_child_searches_as_its_parent_does(evaluator):
    engine = Engine(threads=2, evaluator=evaluator)
    expected = search(engine)
    assert search_in_a_child(engine) == search(engine) == expected

    # And while another thread is in the middle of a search, holding the engine's lock.
    begun, stop = threading.Event(), threading.Event()
    settings = {"infinite": True, "stop": stop, "on_info": lambda _: begun.set()}
    thread = threading.Thread(target=search, args=[engine], kwargs=settings)
    thread.start()
    try:
        assert begun.wait(60)
        assert search_in_a_child(engine) == expected
    finally:
        stop.set()
        thread.join()
