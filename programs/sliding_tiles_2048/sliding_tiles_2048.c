/* Plays the game 2048 with a greedy one-move strategy, starting again whenever the board locks. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    unsigned char power[25];
    int score;
} Board;

static int side;

static void slide_line(Board *board, int start, int step) {
    int filled = 0, mergeable = 0;
    for (int i = 0; i < side; i++) {
        int tile = board->power[start + i * step];
        if (!tile)
            continue;
        board->power[start + i * step] = 0;
        if (tile == mergeable) {
            board->power[start + (filled - 1) * step]++;
            board->score += 2 << tile;
            mergeable = 0;
        } else {
            board->power[start + filled++ * step] = mergeable = tile;
        }
    }
}

static Board tilt(Board board, int direction) {
    int along = direction & 1 ? side : 1, across = direction & 1 ? 1 : side;
    for (int line = 0; line < side; line++)
        if (direction & 2)
            slide_line(&board, line * across + (side - 1) * along, -along);
        else
            slide_line(&board, line * across, along);
    return board;
}

static void spawn(Board *board, unsigned *seed) {
    int empty[25], count = 0;
    for (int i = 0; i < side * side; i++)
        if (!board->power[i])
            empty[count++] = i;
    *seed = *seed * 1103515245 + 2048;
    if (count)
        board->power[empty[(*seed >> 16) % count]] = (*seed >> 9) % 10 ? 1 : 2;
}

int main(int argc, char **argv) {
    if (argc != 4 || (side = atoi(argv[1])) < 2 || side > 5) {
        fputs("usage: sliding_tiles_2048 SIDE TURNS SEED\n", stderr);
        return 2;
    }
    Board board = {{1}, 0};
    unsigned seed = atoi(argv[3]);
    int games = 1, record = 0;
    for (int turns = atoi(argv[2]); turns > 0; turns--) {
        spawn(&board, &seed);
        Board best = {{1}, -1};
        for (int direction = 0; direction < 4; direction++) {
            Board after = tilt(board, direction);
            if (after.score > best.score && memcmp(after.power, board.power, sizeof board.power))
                best = after;
        }
        if (best.score < 0) {
            games++;
            best.score = 0;
        }
        board = best;
        record = board.score > record ? board.score : record;
    }
    printf("%d game(s), best score %d\n", games, record);
    return 0;
}
