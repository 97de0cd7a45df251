/* Compiles a regular expression, with + for choice, to a position automaton and counts the words
 * over a and b that it accepts. */
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    unsigned first, last;
    int nullable;
} Fragment;

static const char *cursor;
static unsigned follow[32], labelled[2];
static int positions = 1;
static Fragment alternatives(void);

static void connect(unsigned from, unsigned to) {
    for (int p = 0; p < positions; p++)
        if (from >> p & 1)
            follow[p] |= to;
}

static Fragment factor(void) {
    Fragment f;
    if (*cursor++ == '(') {
        f = alternatives();
        if (*cursor++ != ')')
            exit(2);
    } else {
        if (positions == 32)
            exit(2);
        unsigned bit = 1u << positions++;
        labelled[cursor[-1] == 'b'] |= bit;
        f = (Fragment){bit, bit, 0};
    }
    for (; *cursor == '*' || *cursor == '?'; cursor++) {
        f.nullable = 1;
        if (*cursor == '*')
            connect(f.last, f.first);
    }
    return f;
}

static Fragment alternatives(void) {
    Fragment f = {0, 0, 1};
    while (*cursor && *cursor != '+' && *cursor != ')') {
        Fragment g = factor();
        connect(f.last, g.first);
        f.first |= f.nullable ? g.first : 0;
        f.last = g.last | (g.nullable ? f.last : 0);
        f.nullable &= g.nullable;
    }
    if (*cursor != '+')
        return f;
    cursor++;
    Fragment rest = alternatives();
    return (Fragment){f.first | rest.first, f.last | rest.last, f.nullable | rest.nullable};
}

static unsigned final_states(unsigned word, int length) {
    unsigned active = 1;
    for (int i = 0; i < length && active; i++) {
        unsigned reached = 0;
        for (int p = 0; active; p++, active >>= 1)
            if (active & 1)
                reached |= follow[p];
        active = reached & labelled[word >> i & 1];
    }
    return active;
}

int main(int argc, char **argv) {
    int length = argc == 3 ? atoi(argv[2]) : 0, accepted = 0;
    if (length < 1 || length > 20) {
        fputs("usage: glushkov_regex EXPRESSION WORD_LENGTH\n", stderr);
        return 2;
    }
    cursor = argv[1];
    Fragment whole = alternatives();
    follow[0] = whole.first;
    for (unsigned word = 0; word < 1u << length; word++)
        accepted += (final_states(word, length) & whole.last) != 0;
    printf("%d positions accept %d of %d words\n", positions - 1, accepted, 1 << length);
    return 0;
}
