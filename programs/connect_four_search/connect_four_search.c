/* Chooses a Connect Four move by alpha-beta search with a window-counting evaluation. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* Each column takes seven bits of a bitboard: six cells and an empty guard. */
static uint64_t stones[2];
static int height[7], nodes;
static const int directions[] = {1, 6, 7, 8};

static int has_four(uint64_t board) {
    for (int d = 0; d < 4; d++) {
        uint64_t pairs = board & board >> directions[d];
        if (pairs & pairs >> 2 * directions[d])
            return 1;
    }
    return 0;
}

static int open_pairs(int player) {
    uint64_t own = stones[player], usable = 0xfdfbf7efdfbf & ~stones[!player];
    int count = 0;
    for (int d = 0; d < 4; d++) {
        int s = directions[d];
        uint64_t windows = usable & usable >> s & usable >> 2 * s & usable >> 3 * s;
        for (windows &= (own | own >> s) & (own >> 2 * s | own >> 3 * s); windows; windows &= windows - 1)
            count++;
    }
    return count;
}

static void flip(int player, int column, int row) {
    stones[player] ^= UINT64_C(1) << (7 * column + row);
}

static int negamax(int player, int depth, int alpha, int beta, int *choice) {
    nodes++;
    if (has_four(stones[!player]))
        return -100 - depth;
    if (depth <= 0 || (stones[0] | stones[1]) == 0xfdfbf7efdfbf)
        return open_pairs(player) - open_pairs(!player);
    for (int i = 0; i < 7 && alpha < beta; i++) {
        int column = i % 2 ? 2 - i / 2 : 3 + i / 2, reply;
        if (height[column] == 6)
            continue;
        flip(player, column, height[column]++);
        int score = -negamax(!player, depth - 1, -beta, -alpha, &reply);
        flip(player, column, --height[column]);
        if (score > alpha) {
            alpha = score;
            *choice = column;
        }
    }
    return alpha;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: connect_four_search MOVES DEPTH\n", stderr);
        return 2;
    }
    int player = 0, choice = -1;
    for (const char *move = argv[1]; *move; move++, player ^= 1) {
        int column = *move - '1';
        if (column < 0 || column > 6 || height[column] == 6)
            return 2;
        flip(player, column, height[column]++);
    }
    int score = negamax(player, atoi(argv[2]), -1000, 1000, &choice);
    printf("play column %d, score %d, %d nodes\n", choice + 1, score, nodes);
    return 0;
}
