/* Plays a game of Reversi between two one-move strategies. */
#include <stdio.h>
#include <stdlib.h>

enum { STRIDE = 12 };
static signed char board[STRIDE * STRIDE];
static int size;

static int captures(int square, int colour, int commit) {
    static const int steps[] = {-STRIDE - 1, -STRIDE, -STRIDE + 1, -1, 1, STRIDE - 1, STRIDE, STRIDE + 1};
    int total = 0;
    for (int d = 0; d < 8; d++) {
        int end = square + steps[d];
        while (board[end] == -colour)
            end += steps[d];
        if (board[end] != colour)
            continue;
        for (end -= steps[d]; end != square; end -= steps[d]) {
            total++;
            if (commit)
                board[end] = colour;
        }
    }
    return total;
}

static int appeal(char strategy, int row, int column, int flips) {
    if (strategy == 'g')
        return flips;
    if (strategy == 'm')
        return 100 - flips;
    int edges = (row == 1 || row == size) + (column == 1 || column == size);
    int risky = (row == 2 || row == size - 1) + (column == 2 || column == size - 1);
    return 50 + 20 * edges * edges - 10 * risky + flips;
}

static int take_turn(int colour, char strategy) {
    int best = 0, chosen = 0;
    for (int row = 1; row <= size; row++)
        for (int column = 1; column <= size; column++) {
            int square = row * STRIDE + column;
            int flips = board[square] ? 0 : captures(square, colour, 0);
            if (flips && appeal(strategy, row, column, flips) > best) {
                best = appeal(strategy, row, column, flips);
                chosen = square;
            }
        }
    if (!chosen)
        return 0;
    board[chosen] = colour;
    return captures(chosen, colour, 1);
}

int main(int argc, char **argv) {
    if (argc != 4 || (size = atoi(argv[1])) < 4 || size > 10) {
        fputs("usage: reversi_match SIZE BLACK WHITE (each greedy, modest or corners)\n", stderr);
        return 2;
    }
    int centre = size / 2 * (STRIDE + 1), moves = 0, discs[3] = {0};
    board[centre] = board[centre + STRIDE + 1] = -1;
    board[centre + 1] = board[centre + STRIDE] = 1;
    for (int colour = 1, passes = 0; passes < 2; colour = -colour) {
        passes = take_turn(colour, argv[colour > 0 ? 2 : 3][0]) ? 0 : passes + 1;
        moves += !passes;
    }
    for (int square = 0; square < STRIDE * STRIDE; square++)
        discs[board[square] + 1]++;
    printf("black %d, white %d after %d moves\n", discs[2], discs[0], moves);
    return discs[0] + discs[2] != moves + 4;
}
