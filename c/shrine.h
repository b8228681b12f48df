/* Shrine AI as a library: the rules, the engine and the coach, for any language that can call C.
 *
 *     shrine_error error;
 *     shrine_game *game = shrine_game_new("fen seed 7", "Heal=sum", &error);
 *     shrine_play(game, "draw", &error);
 *     shrine_state(game, 1, 0, buffer, sizeof buffer);
 *     shrine_search *search = shrine_search_new(game, 1, "level 4 movetime 300", &error);
 *     while (shrine_search_step(search, 2)) draw_a_frame();
 *     shrine_search_move(search, buffer, sizeof buffer);
 *     shrine_search_free(search);
 *     shrine_game_free(game);
 *
 * Text     is UTF-8 and ends with a 0. The library keeps no pointer that you give it.
 * Players  are 1 and 2. Where it says so, 0 is a spectator, who sees neither hand.
 * Memory   Free each game and each search with its own function, in any order. Nothing else needs it.
 * Threads  Use a handle from one thread at a time. Different handles work at once. The library starts
 *          no thread, keeps no global state, touches no file, prints nothing and never aborts. It needs
 *          a stack of 256 kB.
 * Errors   A call that fails changes nothing, and gives JSON: {"error":"why","code":"illegal_move",...}.
 *          The codes are those of SERVICE.md. A null is `bad_request`, and a lack of memory `busy`.
 * Answers  A function that takes a `buffer` and its `size` writes text there, with a 0 after it. JSON
 *          has the shape of the service's reply (service.schema.json), with an `id` of 0. It returns:
 *            - the answer's length, if that is less than `size`;
 *            - its length, if that is `size` or more. The buffer then holds the error `too_large`, and
 *              you may ask again with more room;
 *            - -1 for any other error, which the buffer holds.
 *          An error needs at most sizeof(shrine_error) bytes. With fewer, the buffer may be left empty.
 */
#ifndef SHRINE_H
#define SHRINE_H

#include <stdint.h>

/* Later releases only add to this header, and each addition raises this number. */
#define SHRINE_API_VERSION 1

#ifdef __cplusplus
extern "C" {
#endif

typedef struct shrine_game shrine_game;
typedef struct shrine_search shrine_search; /* a search, a comparison or a review */

/* To a binding, a buffer of 1024 bytes. Pass NULL if you do not want to know. */
typedef struct shrine_error {
    char json[1024];
} shrine_error;

/* The release, such as "0.4.0"; and the SHRINE_API_VERSION that the library was built with. */
const char *shrine_version(void);
int32_t shrine_api_version(void);

/* ---- Games ---- */

/* A position is whatever may follow the protocol's `position`. "fen seed N" deals a game; for a fair
 * one, draw N at random below 2^128. `rules` are such as "Heal=sum TurnLimit=100", or "" for the
 * standard game. These two return NULL on an error. */
shrine_game *shrine_game_new(const char *position, const char *rules, shrine_error *error);
shrine_game *shrine_game_copy(const shrine_game *game, shrine_error *error);
void shrine_game_free(shrine_game *game);

/* These three return 0, or -1 on an error. */

/* Plays a move, or several with blanks between: all of them, or none. */
int32_t shrine_play(shrine_game *game, const char *moves, shrine_error *error);
/* Takes back the last move. */
int32_t shrine_undo(shrine_game *game, shrine_error *error);
/* Sets how the game is told. `language` is the content of a file like english.json. The names are what
 * each player is called, to all but that player. Each may be "", for English and "the opponent". */
int32_t shrine_set_words(shrine_game *game, const char *language, const char *name1, const char *name2,
                         shrine_error *error);

/* Who decides next: 1 or 2; 0 if the game is over, or waits to be told a card; -1 for NULL. */
int32_t shrine_mover(const shrine_game *game);

/* `state`: all that a player or a spectator sees, with their moves if it is their decision. It has the
 * `events` and the `steps` from item `since` on: pass 0, and later the last answer's `items`. */
int32_t shrine_state(shrine_game *game, int32_t player, int32_t since, char *buffer, int32_t size);
/* `why`: why the mover's cards, such as "9r 4b", are no move; and the moves that use them all. */
int32_t shrine_why(shrine_game *game, int32_t player, const char *cards, char *buffer, int32_t size);
/* `odds`: how many of each card the mover expects in the other hand, the deck and the shrines. */
int32_t shrine_odds(shrine_game *game, int32_t player, char *buffer, int32_t size);
/* The position from which shrine_game_new, with the same rules, resumes this game. It is plain text,
 * and holds the seed, so store it and show it to nobody. */
int32_t shrine_save(const shrine_game *game, char *buffer, int32_t size);

/* ---- Thinking ----
 * Each of these three copies what it needs, so the game may go on or be freed. They return NULL on an
 * error. The first two see only the view of `player`, who must be the mover. */

/* A move. `limits` are such as "level 4 movetime 300", with any of: level (1 to 10), nodes, depth,
 * movetime, clock, increment, infinite, seed, hash (MB; 32), and last, searchmoves and a list. With no
 * limit it takes a second. Times are milliseconds from now, and run on between steps. */
shrine_search *shrine_search_new(const shrine_game *game, int32_t player, const char *limits,
                                 shrine_error *error);
/* The reasons why `better` is better than `move`. */
shrine_search *shrine_compare_new(const shrine_game *game, int32_t player, const char *move,
                                  const char *better, shrine_error *error);
/* A game's mistakes and luck, told to a player as "you", or with 0 to nobody. `nodes` is its effort, or
 * 0 for the usual. It shows both hands, so a dealt game that is not over is `forbidden`, unless it
 * `is_abandoned`, as by a resignation. */
shrine_search *shrine_review_new(const shrine_game *game, int32_t player, int32_t nodes, int32_t is_abandoned,
                                 shrine_error *error);
void shrine_search_free(shrine_search *search);

/* Works for about so many milliseconds. Returns 1 while there is more to do, and then 0. To stop or to
 * cancel, just call it no more. */
int32_t shrine_search_step(shrine_search *search, double milliseconds);
/* How much of a comparison or a review is done, from 0 to 1. For a search, 0 until it has ended. */
double shrine_search_progress(const shrine_search *search);
/* `search`, with what has been found so far; or `compare` or `review`, which are `busy` until done. */
int32_t shrine_search_result(shrine_search *search, char *buffer, int32_t size);
/* A search's move so far, as plain text for shrine_play. */
int32_t shrine_search_move(shrine_search *search, char *buffer, int32_t size);

#ifdef __cplusplus
}
#endif
#endif
