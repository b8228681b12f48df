/* What the library's two halves share. */
#ifndef SHRINE_LIBRARY_H
#define SHRINE_LIBRARY_H

#include "host.h"
#include "shrine.h"

struct shrine_game {
    Game *game;
    Reader *reader;
};

/* A call's status is a kernel's result, or one of these. */
enum { IS_NULL = -3, NO_MEMORY = -4, TOO_SHORT = -5, NOT_DONE = -6, NO_MOVE = -7 };

/* Room for a refusal, on the stack. */
typedef struct {
    Text text;
    char room[488];
} Refusal;
#define NEW_REFUSAL(name)                                                                                    \
    Refusal name##_memory = {{.room = 488}, ""};                                                             \
    Text *name = &name##_memory.text

static inline bool has_failed(int64_t status) {
    return (status < 0 && status >= NO_MOVE) || status == OVERRUN; /* a move may be below 0 too */
}

/* A status that has failed becomes an error. Returns 0, or else -1. */
int32_t shrine_settle(int64_t status, Text *out, shrine_error *error);

/* An answer is written to a new text, which is then handed over and freed. */
int64_t shrine_open_answer(Text **out, const char *buffer, int32_t size);
int32_t shrine_hand_over(int64_t status, Text *out, bool is_json, char *buffer, int32_t size);

int64_t shrine_read_string(Text **text, const char *string);
/* The view of a player who is to decide, to whom `reader` then speaks. */
int64_t shrine_open_view(Text *out, Game **view, Reader *reader, const shrine_game *game, int32_t player);

#endif
