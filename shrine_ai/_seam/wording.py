"""A game in words: languages, readers, and all that they are told."""

from functools import partial

from shrine_ai._kernels.game.game import GAME
from shrine_ai._kernels.text.text import TEXT
from shrine_ai._kernels.words import answers, language, phrases, reader
from shrine_ai._kernels.words.language import MOST_LANGUAGE_BYTES
from shrine_ai._kernels.words.reader import READER
from shrine_ai._seam.loading.entry import entry

_of_readers = partial(entry, unit="readers")
add_language = _of_readers(language.add_language, TEXT, READER, TEXT)
set_player = _of_readers(reader.set_player, TEXT, READER, int)
set_name = _of_readers(reader.set_name, TEXT, READER, int, TEXT)

_of_words = partial(entry, unit="words")
put_word = _of_words(phrases.put_word, TEXT, READER, TEXT)
put_offers = _of_words(answers.put_offers, TEXT, READER, GAME, TEXT)
put_offer = _of_words(answers.put_offer, TEXT, READER, GAME, int)
put_title = _of_words(answers.put_title, TEXT, READER, GAME, int)
put_prompt = _of_words(answers.put_prompt, TEXT, READER, GAME)
put_why_not = _of_words(answers.put_why_not, TEXT, READER, GAME, TEXT)
put_steps = _of_words(answers.put_steps, TEXT, READER, GAME, int, int)
put_outcome = _of_words(answers.put_outcome, TEXT, READER, TEXT)
put_state = _of_words(answers.put_state, TEXT, READER, GAME, int, int)
put_view = _of_words(answers.put_view, TEXT, READER, GAME, int, int)
put_why = _of_words(answers.put_why, TEXT, READER, GAME, TEXT)
