/* A target for libFuzzer: all the text that the header takes, and the protocol's lines.
 *
 * An input's first byte says what is called, and its lines are the arguments. The kernels check their
 * bounds, and an overrun is an `internal` error, which ends the run. */
#include <stdio.h>

#include "host.h"
#include "shrine.h"

enum { ROOM = 1 << 18, MOST_LINES = 12 };

static char text[ROOM];
static shrine_error error;

static void inspect(const char *json) {
    if (strstr(json, "\"code\":\"internal\"")) abort();
}

static void finish(shrine_search *search) {
    inspect(error.json);
    shrine_search_result(search, text, ROOM);
    inspect(text);
    shrine_search_free(search);
}

static void use_library(int kind, const char *const *lines) {
    shrine_game *game = shrine_game_new(lines[0], lines[1], &error);
    inspect(error.json);
    const char *rules = game ? lines[1] : "";
    if (!game) game = shrine_game_new("fen seed 0 moves draw", "", NULL);
    int mover = shrine_mover(game);
    if (kind == 0 && shrine_play(game, lines[2], &error) == 0) shrine_undo(game, &error);
    if (kind == 1) shrine_why(game, mover, lines[2], text, ROOM), inspect(text);
    if (kind == 2) shrine_set_words(game, lines[4], lines[2], lines[3], &error);
    if (kind == 3) finish(shrine_search_new(game, mover, lines[2], &error));
    if (kind == 4) finish(shrine_compare_new(game, mover, lines[2], lines[3], &error));
    inspect(error.json);
    shrine_state(game, mover, 0, text, ROOM), inspect(text);
    shrine_save(game, text, ROOM);
    shrine_game_free(game);
    if (!(game = shrine_game_new(text, rules, NULL))) abort(); /* what is saved opens again */
    shrine_game_free(game);
}

static int64_t checked(int64_t result, Text *out) {
    if (result == OVERRUN || out->size > out->room) abort();
    out->size = 0;
    return result;
}

static void converse(const char *const *lines) {
    static Text *out;
    static Engine *engine;
    if (!out) out = shrine_host_block(sizeof(Text), REPLY_ROOM);
    if (!engine) engine = shrine_host_block(ENGINE_SIZE, USUAL_ENGINE_ROOM);
    Talk *talk = shrine_host_record(TALK_SIZE);
    open_talk(talk, 1, MOST_HASH, ENGINE_ONLY);
    for (int index = 0; index < MOST_LINES; index++) {
        Text *line = shrine_host_text(lines[index], strlen(lines[index]));
        int64_t left = checked(hear(out, talk, line), out) == QUEUED ? obey(out, talk, line) : 0;
        checked(left, out);
        if (left == ANSWER) checked(answer(out, talk, NETS), out);
        if (left == RESIZE) checked(give_up(out, talk, line), out);
        if (left == GREET) checked(greet(out, talk, line), out);
        if (left == SEARCH) {
            double took = 0;
            if (checked(begin_go(out, talk, engine, NETS, 0), out) != 1) abort();
            checked(shrine_host_search(shrine_host_build(), engine, 0, &took, 0), out);
            checked(gather_findings(engine, NETS, 1), out);
            checked(end_go(out, talk, engine), out);
        }
        shrine_host_free(line);
    }
    shrine_host_free(talk);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!size) return 0;
    char *copy = calloc(1, size), *rest = memcpy(copy, data + 1, size - 1);
    const char *lines[MOST_LINES];
    for (int index = 0; index < MOST_LINES; index++) {
        lines[index] = rest;
        rest += strcspn(rest, "\n");
        if (*rest) *rest++ = 0;
    }
    error.json[0] = 0;
    if (data[0] % 6 == 5) converse(lines);
    else use_library(data[0] % 6, lines);
    free(copy);
    return 0;
}
