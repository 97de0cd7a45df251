/* Counts the lattice points in a disc by following its rim, and checks the count against Jacobi's
   alternating sum. */
#include <stdio.h>
#include <stdlib.h>

static int by_rim(int bound, int *on_rim) {
    int y = 0;
    while ((y + 1) * (y + 1) <= bound)
        y++;
    /* What is left of the bound after the squares of x and y. */
    int slack = bound - y * y;
    int quadrant = 0;
    for (int x = 0; y > 0; x++) {
        quadrant += y;
        if (slack == 0)
            *on_rim += 4;
        slack -= 2 * x + 1;
        while (slack < 0 && y > 0) {
            slack += 2 * y - 1;
            y--;
        }
    }
    return 4 * quadrant + 1;
}

/* Each divisor of the form 4k+1 adds four points to a circle, and each 4k+3 takes four away. */
static int by_divisors(int bound) {
    int quadrant = 0;
    for (int divisor = 1; divisor <= bound; divisor += 4)
        quadrant += bound / divisor - bound / (divisor + 2);
    return 4 * quadrant + 1;
}

int main(int argc, char **argv) {
    int bound = argc == 2 ? atoi(argv[1]) : 0;
    if (bound < 1 || bound > 100000000) {
        fputs("usage: gauss_circle RADIUS_SQUARED\n", stderr);
        return 2;
    }
    int on_rim = 0;
    int points = by_rim(bound, &on_rim);
    if (points != by_divisors(bound) || points - on_rim != by_divisors(bound - 1))
        return 1;
    printf("%d points, %d of them on the rim\n", points, on_rim);
    return 0;
}
