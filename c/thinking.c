/* The library's searches, comparisons and reviews. */
#include "library.h"

struct shrine_search {
    const Build *build;
    Game *game; /* a view, but for a review */
    Reader *reader;
    Engine *engine;         /* of a search or a review */
    Comparison *comparison; /* or NULL, like the next */
    Review *review;
    double took, progress;
    bool has_begun;
};

void shrine_search_free(shrine_search *search) {
    if (!search) return;
    void *parts[] = {search->game, search->reader, search->engine, search->comparison, search->review};
    for (size_t index = 0; index < sizeof parts / sizeof *parts; index++) shrine_host_free(parts[index]);
    shrine_host_free(search);
}

static int64_t open_search(shrine_search **made, const shrine_game *game) {
    shrine_search *search = *made = game ? shrine_host_record(sizeof *search) : NULL;
    if (search) search->build = shrine_host_build();
    if (search) search->reader = shrine_host_copy(game->reader, READER_SIZE, 0);
    return search && search->reader ? 0 : game ? NO_MEMORY : IS_NULL;
}

static shrine_search *finished(shrine_search *search, int64_t status, Text *out, shrine_error *error) {
    if (!shrine_settle(status, out, error)) return search;
    shrine_search_free(search);
    return NULL;
}

shrine_search *shrine_search_new(const shrine_game *game, int32_t player, const char *limits,
                                 shrine_error *error) {
    NEW_REFUSAL(out);
    double now = shrine_host_now();
    int64_t numbers[ORDERS_SIZE / 8];
    Orders *orders = (Orders *)numbers;
    Text *text = NULL;
    shrine_search *search;
    int64_t status = open_search(&search, game);
    if (!status) status = shrine_open_view(out, &search->game, search->reader, game, player);
    if (!status) status = shrine_read_string(&text, limits);
    if (!status) status = parse_limits(out, orders, text);
    if (status > 0) {
        Engine *engine = search->engine = shrine_host_block(ENGINE_SIZE, status);
        status = engine ? begin_search(out, engine, NETS, orders, search->game, now) : NO_MEMORY;
    }
    shrine_host_free(text);
    return finished(search, status, out, error);
}

static int64_t read_move(Text *out, const char *string) {
    Text *text;
    int64_t status = shrine_read_string(&text, string);
    if (!status) status = parse_move(out, text);
    shrine_host_free(text);
    return status;
}

shrine_search *shrine_compare_new(const shrine_game *game, int32_t player, const char *move,
                                  const char *better, shrine_error *error) {
    NEW_REFUSAL(out);
    shrine_search *search;
    int64_t status = open_search(&search, game), moves[2];
    if (!status) status = shrine_open_view(out, &search->game, search->reader, game, player);
    for (int index = 0; index < 2 && !has_failed(status); index++) {
        status = moves[index] = read_move(out, index ? better : move);
    }
    if (!has_failed(status)) {
        Comparison *work = search->comparison = shrine_host_record(COMPARISON_SIZE);
        status = work ? begin_comparison(out, work, search->game, moves[0], moves[1]) : NO_MEMORY;
    }
    return finished(search, status, out, error);
}

shrine_search *shrine_review_new(const shrine_game *game, int32_t player, int32_t nodes, int32_t is_abandoned,
                                 shrine_error *error) {
    NEW_REFUSAL(out);
    shrine_search *search;
    int64_t status = open_search(&search, game);
    if (!status) status = seat_reader(out, search->reader, player);
    if (!status) {
        search->game = shrine_host_copy(game->game, GAME_SIZE, 0);
        search->engine = shrine_host_block(ENGINE_SIZE, USUAL_ENGINE_ROOM);
        search->review = shrine_host_block(REVIEW_SIZE, review_room(game->game));
        if (!player) set_player(out, search->reader, ALL_SEEING);
        status = search->game && search->engine && search->review ? 0 : NO_MEMORY;
    }
    if (!status) {
        int64_t effort = nodes ? nodes : USUAL_REVIEW_NODES;
        status = begin_review(out, search->review, search->game, search->engine, effort, !is_abandoned);
    }
    return finished(search, status, out, error);
}

/* One short step. Returns the share that is done. */
static double advance(shrine_search *search, double until) {
    const Build *build = search->build;
    if (search->comparison) return build->step_comparison(search->comparison, NETS);
    double done = search->review ? build->step_review(search->review, search->game, search->engine, NETS) : 0;
    if (done >= 1) return 1;
    int64_t status = shrine_host_search(build, search->engine, 0, &search->took, until);
    return !search->review && (status == ENDED || status == WAITING) ? 1 : done;
}

int32_t shrine_search_step(shrine_search *search, double milliseconds) {
    if (!search || search->progress >= 1) return 0;
    double now = shrine_host_now(), until = now + (milliseconds > 0 ? milliseconds : 0), lasted;
    search->has_begun = true;
    do {
        search->progress = advance(search, until);
        lasted = shrine_host_now() - now;
        now += lasted;
    } while (search->progress < 1 && now + lasted < until); /* another such step would fit */
    return search->progress < 1;
}

double shrine_search_progress(const shrine_search *search) { return search ? search->progress : 0; }

static int64_t gather(shrine_search *search) {
    if (!search->has_begun) shrine_search_step(search, 0);
    return gather_findings(search->engine, NETS, shrine_host_now());
}

static int64_t put_result(Text *out, shrine_search *search) {
    if ((search->comparison || search->review) && search->progress < 1) return NOT_DONE;
    if (search->comparison) return put_comparison(out, search->reader, search->comparison);
    if (search->review) return put_review(out, search->reader, search->review, search->game);
    int64_t status = gather(search);
    return status ? status : put_search(out, search->reader, search->engine, search->game);
}

int32_t shrine_search_result(shrine_search *search, char *buffer, int32_t size) {
    Text *out;
    int64_t status = shrine_open_answer(&out, buffer, size);
    if (!status) status = search ? put_result(out, search) : IS_NULL;
    return shrine_hand_over(status, out, true, buffer, size);
}

int32_t shrine_search_move(shrine_search *search, char *buffer, int32_t size) {
    Text *out;
    int64_t status = shrine_open_answer(&out, buffer, size);
    if (!status) status = !search ? IS_NULL : search->comparison || search->review ? NO_MOVE : gather(search);
    if (!status) status = put_chosen_move(out, search->engine);
    return shrine_hand_over(status, out, false, buffer, size);
}
