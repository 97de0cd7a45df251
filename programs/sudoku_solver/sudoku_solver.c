/* Counts the solutions of a Sudoku puzzle, always branching on the cell with the fewest
 * candidates. */
#include <stdio.h>
#include <string.h>

static char board[82], solution[82];
static unsigned short in_row[9], in_column[9], in_box[9];
static int placements;

static int box_of(int cell) {
    return cell / 27 * 3 + cell % 9 / 3;
}

static unsigned candidates(int cell) {
    return 0x3fe & ~(in_row[cell / 9] | in_column[cell % 9] | in_box[box_of(cell)]);
}

static void toggle(int cell, int digit) {
    in_row[cell / 9] ^= 1 << digit;
    in_column[cell % 9] ^= 1 << digit;
    in_box[box_of(cell)] ^= 1 << digit;
    board[cell] = board[cell] ? 0 : '0' + digit;
}

static int tightest_cell(void) {
    int best = -1, fewest = 10;
    for (int cell = 0; cell < 81; cell++) {
        if (board[cell])
            continue;
        int count = 0;
        for (unsigned mask = candidates(cell); mask; mask &= mask - 1)
            count++;
        if (count < fewest) {
            fewest = count;
            best = cell;
        }
    }
    return best;
}

static int solve(void) {
    int cell = tightest_cell(), solutions = 0;
    if (cell < 0) {
        strcpy(solution, board);
        return 1;
    }
    for (int digit = 1; digit <= 9; digit++)
        if (candidates(cell) >> digit & 1) {
            placements++;
            toggle(cell, digit);
            solutions += solve();
            toggle(cell, digit);
        }
    return solutions;
}

int main(int argc, char **argv) {
    if (argc != 2 || strspn(argv[1], "0123456789") != 81) {
        fputs("usage: sudoku_solver 81_DIGITS\n", stderr);
        return 2;
    }
    for (int cell = 0; cell < 81; cell++) {
        int digit = argv[1][cell] - '0';
        if (digit && !(candidates(cell) >> digit & 1))
            return 1;
        if (digit)
            toggle(cell, digit);
    }
    int solutions = solve();
    printf("%d solution(s), %d placements\n%s\n", solutions, placements, solution);
    return 0;
}
