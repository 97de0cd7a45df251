/* Minimises the automaton that tests divisibility in a given base by Moore's partition
 * refinement. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned char State;
static State next[256][10], block[256], representative[256];
static int states, base;

static int equivalent(int a, int b) {
    if (block[a] != block[b])
        return 0;
    for (int digit = 0; digit < base; digit++)
        if (block[next[a][digit]] != block[next[b][digit]])
            return 0;
    return 1;
}

static int refine(void) {
    State finer[256];
    int blocks = 0;
    for (int s = 0; s < states; s++) {
        int b = 0;
        while (b < blocks && !equivalent(s, representative[b]))
            b++;
        if (b == blocks)
            representative[blocks++] = s;
        finer[s] = b;
    }
    memcpy(block, finer, states);
    return blocks;
}

static int run_minimal(int number) {
    if (number == 0)
        return block[0];
    return block[next[representative[run_minimal(number / base)]][number % base]];
}

int main(int argc, char **argv) {
    if (argc == 3) {
        states = atoi(argv[1]);
        base = atoi(argv[2]);
    }
    if (states < 2 || states > 256 || base < 2 || base > 10) {
        fputs("usage: dfa_minimiser DIVISOR BASE\n", stderr);
        return 2;
    }
    for (int s = 0; s < states; s++) {
        block[s] = s != 0;
        for (int digit = 0; digit < base; digit++)
            next[s][digit] = (s * base + digit) % states;
    }
    int blocks = 0, rounds = 0;
    for (int finer; (finer = refine()) != blocks; rounds++)
        blocks = finer;
    for (int number = 0; number < 900; number++)
        if ((run_minimal(number) == block[0]) != (number % states == 0))
            return 1;
    printf("%d states reduce to %d in %d rounds\n", states, blocks, rounds);
    return 0;
}
