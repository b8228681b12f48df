"""The protocol, UGI.

`hear` each line as it arrives, and `obey` in turn those that it queues. What that returns is left
to the host: `greet`, `answer`, an engine of `talk_room`, or a search from `begin_go` to `end_go`.
"""

from functools import partial

from shrine_ai._kernels.engine.memory import ENGINE
from shrine_ai._kernels.text.text import TEXT
from shrine_ai._kernels.ugi import commands, go, inbox, info, queries, talk
from shrine_ai._kernels.ugi.inbox import LAST, PASSED, QUEUED
from shrine_ai._kernels.ugi.talk import (
    ANSWER,
    BOT,
    ENGINE_ONLY,
    ENGINE_WITH_FILES,
    GREET,
    OWN_OPTION,
    READY,
    REPLY_ROOM,
    RESIZE,
    SEARCH,
    TALK,
)
from shrine_ai._seam.loading.entry import entry
from shrine_ai._seam.searching import NETS

# All that a first move needs.
_of_talks = partial(entry, unit="talks")
open_talk = _of_talks(talk.open_talk, TALK, int, int, int)
talk_room = _of_talks(talk.talk_room, TALK)
hear = _of_talks(inbox.hear, TEXT, TALK, TEXT)
hang_up = _of_talks(inbox.hang_up, TALK)
heed = _of_talks(inbox.heed, TALK, ENGINE)
obey = _of_talks(commands.obey, TEXT, TALK, TEXT)
give_up = _of_talks(commands.give_up, TEXT, TALK, TEXT)
put_info = _of_talks(info.put_info, TEXT, TALK, ENGINE)
end_go = _of_talks(info.end_go, TEXT, TALK, ENGINE)

answer = entry(queries.answer, TEXT, TALK, NETS)

# For hosts that read no records.
greet = entry(commands.greet, TEXT, TALK, TEXT)
begin_go = entry(go.begin_go, TEXT, TALK, ENGINE, NETS, float)
