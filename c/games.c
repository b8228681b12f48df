/* The library's games. */
#include "library.h"

enum { FIRST_ROOM = 2048 }; /* bytes of a history */

const char *shrine_version(void) { return VERSION; }
int32_t shrine_api_version(void) { return SHRINE_API_VERSION; }

static int64_t grow(Game **game) {
    Game *grown = shrine_host_copy(*game, GAME_SIZE, room_of(*game, GAME_SIZE));
    if (!grown) return NO_MEMORY;
    shrine_host_free(*game);
    *game = grown;
    return NO_ROOM;
}

/* Replaces `*kept`, unless it fails. The texts are a language and two names. */
static int64_t set_words(Text *out, Reader **kept, const char *const given[3]) {
    Text *texts[4] = {NULL};
    int64_t status = shrine_read_string(&texts[3], ENGLISH), room = 0;
    for (int index = 0; index < 3 && !status; index++)
        status = shrine_read_string(&texts[index], given[index]);
    for (int index = 0; index < 4 && !status; index++) room += texts[index]->size;
    Reader *reader = status ? NULL : shrine_host_block(READER_SIZE, room);
    if (!status) status = reader ? add_language(out, reader, texts[3]) : NO_MEMORY;
    if (!status && texts[0]->size) status = add_language(out, reader, texts[0]);
    for (int player = 1; player <= 2; player++) {
        if (!status && texts[player]->size) status = set_name(out, reader, player, texts[player]);
    }
    for (int index = 0; index < 4; index++) shrine_host_free(texts[index]);
    shrine_host_free(status ? reader : *kept);
    if (!status) *kept = reader;
    return status;
}

/* With `rules`, the text is a whole position; and otherwise, items. */
static int64_t read_into(Text *out, Game **game, Rules *rules, const char *string) {
    Text *text;
    int64_t status = shrine_read_string(&text, string);
    if (status) return status;
    do {
        status = rules ? parse_position(out, *game, rules, text) : parse_items(out, *game, text);
    } while (status == NO_ROOM && (status = grow(game)) == NO_ROOM);
    shrine_host_free(text);
    return status;
}

static shrine_game *finished(shrine_game *game, int64_t status, Text *out, shrine_error *error) {
    if (!shrine_settle(status, out, error)) return game;
    shrine_game_free(game);
    return NULL;
}

shrine_game *shrine_game_new(const char *position, const char *rules, shrine_error *error) {
    NEW_REFUSAL(out);
    int64_t numbers[RULES_SIZE / 8];
    Text *options;
    shrine_game *game = shrine_host_record(sizeof *game);
    if (game) game->game = shrine_host_block(GAME_SIZE, FIRST_ROOM);
    int64_t status = shrine_read_string(&options, rules);
    if (!status) status = game && game->game ? parse_rules(out, (Rules *)numbers, options) : NO_MEMORY;
    if (!status) status = read_into(out, &game->game, (Rules *)numbers, position);
    if (!status) status = set_words(out, &game->reader, (const char *[]){"", "", ""});
    shrine_host_free(options);
    return finished(game, status, out, error);
}

shrine_game *shrine_game_copy(const shrine_game *game, shrine_error *error) {
    shrine_game *copy = game ? shrine_host_record(sizeof *copy) : NULL;
    if (copy) copy->game = shrine_host_copy(game->game, GAME_SIZE, 0);
    if (copy) copy->reader = shrine_host_copy(game->reader, READER_SIZE, 0);
    bool is_whole = copy && copy->game && copy->reader;
    return finished(copy, is_whole ? 0 : game ? NO_MEMORY : IS_NULL, NULL, error);
}

void shrine_game_free(shrine_game *game) {
    if (!game) return;
    shrine_host_free(game->game);
    shrine_host_free(game->reader);
    shrine_host_free(game);
}

int32_t shrine_play(shrine_game *game, const char *moves, shrine_error *error) {
    NEW_REFUSAL(out);
    return shrine_settle(game ? read_into(out, &game->game, NULL, moves) : IS_NULL, out, error);
}

int32_t shrine_undo(shrine_game *game, shrine_error *error) {
    NEW_REFUSAL(out);
    return shrine_settle(game ? take_back(out, game->game) : IS_NULL, out, error);
}

int32_t shrine_set_words(shrine_game *game, const char *language, const char *name1, const char *name2,
                         shrine_error *error) {
    NEW_REFUSAL(out);
    const char *texts[] = {language, name1, name2};
    return shrine_settle(game ? set_words(out, &game->reader, texts) : IS_NULL, out, error);
}

int32_t shrine_mover(const shrine_game *game) { return game ? (int32_t)mover_in(game->game) : -1; }

int64_t shrine_open_view(Text *out, Game **view, Reader *reader, const shrine_game *game, int32_t player) {
    *view = shrine_host_block(GAME_SIZE, room_of(game->game, GAME_SIZE) + FIRST_ROOM);
    return *view ? view_to_decide(out, *view, reader, game->game, player) : NO_MEMORY;
}

int32_t shrine_state(shrine_game *game, int32_t player, int32_t since, char *buffer, int32_t size) {
    Text *out;
    int64_t status = shrine_open_answer(&out, buffer, size);
    if (!status) status = game ? put_seats_state(out, game->reader, game->game, player, since) : IS_NULL;
    return shrine_hand_over(status, out, true, buffer, size);
}

int32_t shrine_why(shrine_game *game, int32_t player, const char *cards, char *buffer, int32_t size) {
    Text *out, *picks = NULL;
    Game *view = NULL;
    int64_t status = shrine_open_answer(&out, buffer, size);
    if (!status) status = game ? shrine_read_string(&picks, cards) : IS_NULL;
    if (!status) status = shrine_open_view(out, &view, game->reader, game, player);
    if (!status) status = put_why(out, game->reader, view, picks);
    shrine_host_free(picks);
    shrine_host_free(view);
    return shrine_hand_over(status, out, true, buffer, size);
}

int32_t shrine_odds(shrine_game *game, int32_t player, char *buffer, int32_t size) {
    Text *out;
    Game *view = NULL;
    int64_t status = shrine_open_answer(&out, buffer, size);
    if (!status) status = game ? shrine_open_view(out, &view, game->reader, game, player) : IS_NULL;
    if (!status) status = put_all_odds(out, NETS, view);
    shrine_host_free(view);
    return shrine_hand_over(status, out, true, buffer, size);
}

int32_t shrine_save(const shrine_game *game, char *buffer, int32_t size) {
    Text *out;
    int64_t status = shrine_open_answer(&out, buffer, size);
    if (!status) status = game ? put_saved(out, game->game) : IS_NULL;
    return shrine_hand_over(status, out, false, buffer, size);
}
