import random

from shrine_ai import ugi

ugi.serve(lambda game, limits: random.choice(limits.moves), name="Dice")
