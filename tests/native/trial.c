/* The library's promises to a C caller. It is built with each sanitizer, and linked so that any
 * allocation can be made to fail. */
#define _POSIX_C_SOURCE 200809L
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shrine.h"

#define EXPECT(claim) ((claim) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #claim), exit(1)))
#define HAS_CODE(json, code) strstr(json, "\"code\":\"" code "\"")

enum { ROOM = 1 << 20, STACK_BYTES = 256 << 10, THREADS = 3 };

static __thread long allocations_left = -1;

void *__real_calloc(size_t count, size_t size);
void *__wrap_calloc(size_t count, size_t size) {
    return allocations_left-- == 0 ? NULL : __real_calloc(count, size);
}

static int finish(shrine_search *search, char *text) {
    while (shrine_search_step(search, 1)) continue;
    int length = search ? shrine_search_result(search, text, ROOM) : -1;
    shrine_search_free(search);
    return length;
}

/* Every kind of call, through a whole short game. Returns the game as it is saved. */
static void *play_a_game(void *unused) {
    char *text = malloc(ROOM);
    shrine_game *game = shrine_game_new("fen seed 3", "TurnLimit=8 Balance=recycle", unused);
    EXPECT(shrine_set_words(game, "", "Ada", "\xe2\x99\xa5 \"Bob\"", NULL) == 0);
    for (int player, count = 0; (player = shrine_mover(game)) > 0; count++) {
        shrine_search *search = shrine_search_new(game, player, "nodes 30 hash 1", NULL);
        while (shrine_search_step(search, 0.1)) EXPECT(shrine_search_result(search, text, ROOM) > 0);
        char move[80];
        EXPECT(shrine_search_move(search, move, sizeof move) > 0 && finish(search, text) > 0);
        EXPECT(shrine_odds(game, player, text, ROOM) > 0 && shrine_state(game, player, 0, text, ROOM) > 0);
        EXPECT(shrine_why(game, player, "Kr 2b", text, ROOM) > 0 || HAS_CODE(text, "illegal_move"));
        if (count == 1) EXPECT(finish(shrine_compare_new(game, player, "pass", move, NULL), text) > 0);
        EXPECT(shrine_play(game, move, NULL) == 0 && shrine_undo(game, NULL) == 0);
        EXPECT(shrine_play(game, move, NULL) == 0);
    }
    EXPECT(finish(shrine_review_new(game, 1, 500, 0, NULL), text) > 0);
    EXPECT(shrine_save(game, text, ROOM) > 0);
    shrine_game_free(game);
    return text;
}

static void small_threads_work_at_once(void) {
    pthread_t threads[THREADS];
    pthread_attr_t attributes;
    void *games[THREADS];
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    for (int index = 0; index < THREADS; index++) {
        EXPECT(pthread_create(&threads[index], &attributes, play_a_game, NULL) == 0);
    }
    for (int index = 0; index < THREADS; index++) pthread_join(threads[index], &games[index]);
    for (int index = 1; index < THREADS; index++) EXPECT(strcmp(games[0], games[index]) == 0);
    for (int index = 0; index < THREADS; index++) free(games[index]);
}

static char text[ROOM], before[ROOM], many_moves[200 * 80];
static shrine_error error;

/* Makes call number `kind`. Returns its error, or NULL. */
static const char *call(int kind, shrine_game *game) {
    shrine_game *made = NULL;
    shrine_search *search = NULL;
    const char *failure = error.json;
    switch (kind) {
    case 0: made = shrine_game_new("fen seed 1", "", &error); break;
    case 1: made = shrine_game_copy(game, &error); break;
    case 2: search = shrine_search_new(game, 1, "nodes 9 hash 1", &error); break;
    case 3: search = shrine_compare_new(game, 1, "pass", "pass", &error); break;
    case 4: search = shrine_review_new(game, 0, 9, 1, &error); break;
    case 5: return shrine_set_words(game, "", "A", "B", &error) ? failure : NULL;
    case 6: return shrine_state(game, 1, 0, text, ROOM) < 0 ? text : NULL;
    case 7: return shrine_why(game, 1, "Kr", text, ROOM) < 0 ? text : NULL;
    case 8: return shrine_odds(game, 1, text, ROOM) < 0 ? text : NULL;
    case 9: return shrine_save(game, text, ROOM) < 0 ? text : NULL;
    default: return shrine_play(game, many_moves, &error) ? failure : NULL;
    }
    if (made || search) failure = NULL;
    shrine_game_free(made);
    shrine_search_free(search);
    return failure;
}

static void a_failed_allocation_or_a_null_changes_nothing(void) {
    shrine_game *game = shrine_game_new("fen seed 0 moves draw", "", NULL);
    shrine_game *other = shrine_game_copy(game, NULL);
    for (int player, count = 0; count < 200 && (player = shrine_mover(other)) > 0; count++) {
        shrine_search *search = shrine_search_new(other, player, "nodes 1 hash 1 searchmoves pass", NULL);
        if (!search) search = shrine_search_new(other, player, "nodes 1 hash 1", NULL);
        EXPECT(shrine_search_move(search, text, ROOM) > 0 && shrine_play(other, text, NULL) == 0);
        strcat(strcat(many_moves, text), " ");
        shrine_search_free(search);
    }
    for (int kind = 0; kind <= 10; kind++) {
        EXPECT(kind == 0 || HAS_CODE(call(kind, NULL), "bad_request"));
        shrine_state(game, 2, 0, before, ROOM);
        for (long granted = 0;; granted++) {
            allocations_left = granted;
            const char *failure = call(kind, game);
            allocations_left = -1;
            EXPECT(failure || granted > (kind == 10)); /* so the game had to grow */
            if (!failure) break;
            EXPECT(HAS_CODE(failure, "busy"));
            EXPECT(shrine_state(game, 2, 0, text, ROOM) > 0 && strcmp(text, before) == 0);
        }
    }
    EXPECT(!shrine_game_new(NULL, "", &error) && !shrine_game_new("startpos", NULL, &error));
    EXPECT(shrine_play(game, NULL, NULL) < 0 && shrine_set_words(game, "", NULL, "", NULL) < 0);
    EXPECT(shrine_state(game, 1, 0, NULL, 99) < 0 && shrine_undo(NULL, NULL) < 0);
    EXPECT(shrine_mover(NULL) < 0 && !shrine_search_step(NULL, 1) && shrine_search_progress(NULL) == 0);
    EXPECT(shrine_search_result(NULL, text, ROOM) < 0 && shrine_search_move(NULL, text, ROOM) < 0);
    shrine_game_free(game);
    shrine_game_free(other);
}

static void a_short_buffer_tells_the_room_that_is_needed(void) {
    shrine_game *game = shrine_game_new("fen seed 0 moves draw", "", NULL);
    int length = shrine_state(game, 1, 0, text, ROOM), sizes[] = {-5, 0, 1, 20, 1024, length, length + 1};
    for (size_t index = 0; index < sizeof sizes / sizeof *sizes; index++) {
        int size = sizes[index];
        char *buffer = malloc(size > 0 ? (size_t)size : 1);
        EXPECT(shrine_state(game, 1, 0, buffer, size) == length);
        if (size > length) EXPECT(strcmp(buffer, text) == 0);
        else if (size >= 1024) EXPECT(HAS_CODE(buffer, "too_large"));
        else if (size > 0) EXPECT(buffer[0] == 0);
        free(buffer);
    }
    shrine_game_free(game);
}

int main(void) {
    small_threads_work_at_once();
    a_failed_allocation_or_a_null_changes_nothing();
    a_short_buffer_tells_the_room_that_is_needed();
    puts("all is well");
}
