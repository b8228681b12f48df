"""The coach: why one move is better than another, and the review of a game.

Begin either, step it until the share that is done is 1, and then put it. To cancel, stop stepping.
"""

from functools import partial

from shrine_ai._kernels.coach import comparison, grades, habits, level, report, review
from shrine_ai._kernels.coach.comparison import COMPARISON
from shrine_ai._kernels.coach.grades import CERTAIN, GRADE_NAMES
from shrine_ai._kernels.coach.habits import HABIT_NAMES, TALLY
from shrine_ai._kernels.coach.review import MOST_NODES, NODES, NODES_RANGE, NOT_OVER
from shrine_ai._kernels.coach.verdicts import MAKER_NAMES, REVIEW, VERDICT
from shrine_ai._kernels.engine.memory import ENGINE
from shrine_ai._kernels.game.game import GAME
from shrine_ai._kernels.text.text import TEXT
from shrine_ai._kernels.words.reader import READER
from shrine_ai._kernels.words.titles import END_NAMES, GOES_ON
from shrine_ai._seam.loading.entry import entry
from shrine_ai._seam.searching import NETS

_of_coaching = partial(entry, unit="coaching")
begin_comparison = _of_coaching(comparison.begin_comparison, TEXT, COMPARISON, GAME, int, int)
step_comparison = _of_coaching(comparison.step_comparison, COMPARISON, NETS, returns=float)
put_comparison = _of_coaching(comparison.put_comparison, TEXT, READER, COMPARISON)
list_comparison = _of_coaching(comparison.list_comparison, TEXT, READER, COMPARISON)

review_room = _of_coaching(review.review_room, GAME)
begin_review = _of_coaching(review.begin_review, TEXT, REVIEW, GAME, ENGINE, int, int)
step_review = _of_coaching(review.step_review, REVIEW, GAME, ENGINE, NETS, returns=float)
put_review = _of_coaching(report.put_review, TEXT, READER, REVIEW, GAME)

# For hints, and for one player over many games.
ending_of = _of_coaching(grades.ending_of, TEXT, GAME, int)
grade_of = _of_coaching(grades.grade_of, int, int, int, int, int)
put_habits = _of_coaching(habits.put_habits, TEXT, READER, TALLY, int)
put_level = _of_coaching(level.put_level, TEXT, float, float)
