"""Times two programs on the same tasks, on a machine whose speed drifts."""

from time import perf_counter


def best_seconds(sides, tasks, repeats):
    """For each side, the sum over the tasks of its quickest repeat.

    The sides take turns at every task, so a busy spell of the machine falls on both.
    """
    best = [[float("inf")] * len(tasks) for _ in sides]
    for _ in range(repeats):
        for index, task in enumerate(tasks):
            for side, seconds in zip(sides, best, strict=True):
                started = perf_counter()
                side(task)
                seconds[index] = min(seconds[index], perf_counter() - started)
    return list(map(sum, best))
