/* Counts standard Young tableaux by the hook-length formula and checks each shape against the
 * branching rule. */
#include <stdio.h>
#include <stdlib.h>

static int rows[22], shapes;
static unsigned long total, squares;

static unsigned long by_hooks(int cells) {
    unsigned long factorial = 1, hooks = 1;
    for (int i = 2; i <= cells; i++)
        factorial *= i;
    for (int r = 0; rows[r]; r++)
        for (int c = 0; c < rows[r]; c++) {
            int leg = 0;
            while (rows[r + leg + 1] > c)
                leg++;
            hooks *= rows[r] - c + leg;
        }
    return factorial / hooks;
}

static unsigned long by_removing_corners(int cells) {
    unsigned long sum = 0;
    for (int r = 0; rows[r]; r++)
        if (rows[r] > rows[r + 1]) {
            rows[r]--;
            sum += by_hooks(cells - 1);
            rows[r]++;
        }
    return sum;
}

static void each_shape(int cells, int left, int row, int widest) {
    if (left == 0) {
        unsigned long count = by_hooks(cells);
        if (count != by_removing_corners(cells))
            exit(1);
        shapes++;
        total += count;
        squares += count * count;
        return;
    }
    for (int width = left < widest ? left : widest; width > 0; width--) {
        rows[row] = width;
        each_shape(cells, left - width, row + 1, width);
    }
    rows[row] = 0;
}

int main(int argc, char **argv) {
    int most = argc == 3 ? atoi(argv[1]) : 0;
    if (most < 1 || most > 20) {
        fputs("usage: young_tableaux_count CELLS WIDEST_ROW\n", stderr);
        return 2;
    }
    for (int cells = 1; cells <= most; cells++) {
        total = squares = 0;
        each_shape(cells, cells, 0, atoi(argv[2]));
    }
    printf("%d shapes checked; %lu tableaux of %d cells, squares sum to %lu\n", shapes, total, most, squares);
    return 0;
}
