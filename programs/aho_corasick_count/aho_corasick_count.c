/* Counts occurrences of several patterns at once with an Aho-Corasick automaton and checks by
 * direct comparison. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NODES = 64, SYMBOLS = 32 };
static unsigned char edge[NODES][SYMBOLS], fallback[NODES], endings[NODES];
static int nodes = 1;

static void add_pattern(const char *pattern) {
    int node = 0;
    for (; *pattern; pattern++) {
        unsigned char *slot = &edge[node][*pattern & 31];
        if (!*slot && nodes == NODES)
            exit(2);
        if (!*slot)
            *slot = nodes++;
        node = *slot;
    }
    endings[node]++;
}

static void link_fallbacks(void) {
    unsigned char queue[NODES] = {0};
    for (int head = 0, tail = 1; head < tail; head++) {
        int node = queue[head];
        for (int symbol = 0; symbol < SYMBOLS; symbol++) {
            int child = edge[node][symbol], other = node ? edge[fallback[node]][symbol] : 0;
            if (child) {
                fallback[child] = other;
                endings[child] += endings[other];
                queue[tail++] = child;
            } else {
                edge[node][symbol] = other;
            }
        }
    }
}

static int count_directly(const char *text, const char *pattern) {
    int matches = 0;
    for (; *text; text++) {
        int i = 0;
        while (pattern[i] && pattern[i] == text[i])
            i++;
        matches += !pattern[i];
    }
    return matches;
}

int main(int argc, char **argv) {
    static char text[4096];
    int length = argc > 3 ? atoi(argv[1]) : 0;
    if (length < 1 || length > 4095 || !argv[2][0]) {
        fputs("usage: aho_corasick_count LENGTH ALPHABET PATTERN...\n", stderr);
        return 2;
    }
    unsigned state = 1;
    for (int i = 0; i < length; i++) {
        state = state * 1566083941u + 1;
        text[i] = argv[2][(state >> 19) % strlen(argv[2])];
    }
    int expected = 0, matches = 0;
    for (int i = 3; i < argc; i++) {
        add_pattern(argv[i]);
        expected += count_directly(text, argv[i]);
    }
    link_fallbacks();
    for (int i = 0, node = 0; i < length; i++) {
        node = edge[node][text[i] & 31];
        matches += endings[node];
    }
    printf("%d matches with %d states\n", matches, nodes);
    return matches != expected;
}
