/* Does arithmetic on Church numerals by graph reduction of S, K and I combinators. */
#include <stdio.h>
#include <stdlib.h>

enum { S, K, I, TICK, ZERO, FIRST_CELL, CELLS = 7000 };
static struct {
    short function, argument;
} cell[CELLS];
static int used = FIRST_CELL, reductions;

static int apply(int function, int argument) {
    if (used == CELLS) {
        fputs("out of cells\n", stderr);
        exit(1);
    }
    cell[used].function = function;
    cell[used].argument = argument;
    return used++;
}

static int numeral(int n, int successor) {
    return n <= 0 ? apply(K, I) : apply(successor, numeral(n - 1, successor));
}

static void rewrite(int node, int function, int argument) {
    cell[node].function = function;
    cell[node].argument = argument;
    reductions++;
}

/* Reduces the term to TICK (TICK ... ZERO), counting the ticks. */
static int count_ticks(int term) {
    static short spine[CELLS];
    int depth = 0, ticks = 0;
    while (term != ZERO) {
        if (term >= FIRST_CELL) {
            spine[depth++] = term;
            term = cell[term].function;
            continue;
        }
        int x = cell[spine[--depth]].argument;
        if (term == S) {
            int y = cell[spine[--depth]].argument;
            term = spine[--depth];
            int left = apply(x, cell[term].argument);
            rewrite(term, left, apply(y, cell[term].argument));
            continue;
        }
        if (term == K)
            rewrite(spine[--depth], I, x);
        ticks += term == TICK;
        term = x;
    }
    return ticks;
}

static int count_reachable(int term, char *marked) {
    if (term < FIRST_CELL || marked[term])
        return 0;
    marked[term] = 1;
    int below = count_reachable(cell[term].function, marked);
    return 1 + below + count_reachable(cell[term].argument, marked);
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("usage: ski_reducer add|multiply|power A B\n", stderr);
        return 2;
    }
    int compose = apply(apply(S, apply(K, S)), K), successor = apply(S, compose);
    int a = numeral(atoi(argv[2]), successor), b = numeral(atoi(argv[3]), successor), term;
    if (argv[1][0] == 'a')
        term = apply(apply(a, successor), b);
    else if (argv[1][0] == 'm')
        term = apply(apply(compose, a), b);
    else
        term = apply(b, a);
    static char marked[CELLS];
    term = apply(apply(term, TICK), ZERO);
    int value = count_ticks(term);
    printf("%d after %d reductions in %d cells, %d still live\n", value, reductions, used,
           count_reachable(term, marked));
    return 0;
}
