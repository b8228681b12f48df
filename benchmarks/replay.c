/* Replays recorded games with the yardstick's rules. It reads the rows of traces.py from standard
 * input, and writes each again with the table and the moves as the yardstick has them. */

#define main yardstick_main
#include "yardstick/yardstick.c"
#undef main

typedef struct {
    uint64_t hand, field, buried, shrine, held, height, face_down;
} Side;

typedef struct {
    uint64_t is_first, heal_sum, fizzle_three, balance, turn_limit, item;
    Side sides[2];
    uint64_t deck, deck_size, table, grave, grave_order, turn, phase, actor, move_count, move_sum;
} Row;

static uint64_t scramble(uint64_t bits) { return split(&bits); }

static State set_up(const Row *row)
{
    State s = {.deck = row->deck, .deck_n = row->deck_size, .turn = 1};
    s.rules = (Rules){row->turn_limit, row->heal_sum, row->fizzle_three, row->balance};
    for (int p = 0; p < 2; p++) {
        s.hand[p] = row->sides[p].hand;
        s.buried[p] = row->sides[p].buried;
        s.shrine[p][4] = row->sides[p].shrine & 31;
        s.hand_n[p] = s.height[p] = 5;
        s.down[p] = 4;
    }
    start_turn(&s);
    return s;
}

static void describe(const State *s, Row *row)
{
    for (int p = 0; p < 2; p++) {
        uint64_t shrine = 0;
        for (int i = 0; i < s->height[p]; i++) shrine = shrine << 8 | (i < s->down[p] ? UNSEEN : s->shrine[p][i]);
        row->sides[p] = (Side){s->hand[p], s->field[p], s->buried[p], shrine, s->hand_n[p], s->height[p], s->down[p]};
    }
    row->deck = s->deck;
    row->deck_size = s->deck_n;
    row->table = s->table;
    row->grave = row->grave_order = row->move_sum = 0;
    for (int i = 0; i < s->grave_n; i++) {
        row->grave += ONE(s->grave[i]);
        row->grave_order = scramble(row->grave_order ^ s->grave[i]);
    }
    row->turn = s->turn;
    row->phase = s->phase;
    row->actor = s->phase == OVER ? s->winner : s->who;
    Move list[MAX_MOVES];
    row->move_count = is_decision(s) ? generate(s, list) : 0;
    for (uint64_t i = 0; i < row->move_count; i++) row->move_sum += scramble(list[i]);
}

int main(void)
{
    State s = {0};
    for (Row row; fread(&row, sizeof row, 1, stdin);) {
        if (row.is_first) s = set_up(&row);
        describe(&s, &row);
        fwrite(&row, sizeof row, 1, stdout);
        fflush(stdout); /* rules that differ may well crash on the next item */
        if (is_decision(&s)) play(&s, row.item);
        else if (s.phase != OVER) happen(&s, row.item);
    }
    return 0;
}
