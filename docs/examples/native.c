/* A whole game, in which player 1 follows a hint at every choice. */
#include <stdio.h>
#include <stdlib.h>

#include "shrine.h"

static shrine_error error;
static char text[1 << 20];

static void check(int is_well, const char *why) {
    if (!is_well) fprintf(stderr, "%s\n", why), exit(1);
}

int main(void) {
    shrine_game *game = shrine_game_new("fen seed 7", "", &error);
    check(game != NULL, error.json);
    for (int player; (player = shrine_mover(game)) > 0;) {
        const char *limits = player == 1 ? "nodes 200" : "level 2 movetime 300";
        shrine_search *search = shrine_search_new(game, player, limits, &error);
        check(search != NULL, error.json);
        while (shrine_search_step(search, 2)) { /* draw a frame here */ }
        check(shrine_search_move(search, text, sizeof text) >= 0, text);
        shrine_search_free(search);
        printf(player == 1 ? "Hint: %s\n" : "The engine plays %s\n", text);
        check(shrine_play(game, text, &error) == 0, error.json);
    }
    check(shrine_state(game, 1, 0, text, sizeof text) >= 0, text);
    puts(text);
    shrine_game_free(game);
}
