/* Interprets small recursive programs in a Forth-like language whose words are single
 * characters. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* d dup, s swap, o over, x drop, [ then | else ] a conditional; capitals call definitions. */
static const char *const definitions[] = {
    "d2<[|d1-As2-A+]",                /* A: Fibonacci number */
    "d[dd*s1-B+|]",                   /* B: sum of squares */
    "ooD[xx1|oo1-s1-sCrrs1-sC+]",     /* C: binomial coefficient */
    "d0=rr=+",                        /* D: on the edge of Pascal's triangle? */
};
static long stack[1024];
static int depth, executed;

static void push(long value) {
    if (depth == 1024)
        exit(1);
    stack[depth++] = value;
}

static void raise_item(int distance) {
    long item = stack[depth - 1 - distance];
    for (int i = depth - 1 - distance; i < depth - 1; i++)
        stack[i] = stack[i + 1];
    stack[depth - 1] = item;
}

static long arithmetic(char op, long a, long b) {
    switch (op) {
    case '+': return a + b;
    case '-': return a - b;
    case '*': return a * b;
    case '<': return a < b;
    default: return a == b;
    }
}

static void interpret(const char *word) {
    for (; *word; word++, executed++) {
        if (*word >= '0' && *word <= '9') {
            push(*word - '0');
        } else if (*word >= 'A' && *word <= 'D') {
            interpret(definitions[*word - 'A']);
        } else if (*word == 'd' || *word == 'o') {
            push(stack[depth - (*word == 'd' ? 1 : 2)]);
        } else if (*word == 's' || *word == 'r') {
            raise_item(*word == 's' ? 1 : 2);
        } else if (*word == 'x') {
            depth--;
        } else if (*word == '|' || (*word == '[' && !stack[--depth])) {
            char stop = *word == '|' ? ']' : '|';
            while (*word != stop)
                word++;
        } else if (*word != '[' && *word != ']') {
            depth--;
            stack[depth - 1] = arithmetic(*word, stack[depth - 1], stack[depth]);
        }
    }
}

int main(int argc, char **argv) {
    if (argc != 3 || atoi(argv[2]) < 0) {
        fputs("usage: forth_words fib|squares|choose N\n", stderr);
        return 2;
    }
    push(atoi(argv[2]));
    if (!strcmp(argv[1], "choose")) {
        push(stack[0] / 2);
        interpret("C");
    } else {
        interpret(strcmp(argv[1], "fib") ? "B" : "A");
    }
    printf("%s %s = %ld after %d words\n", argv[1], argv[2], stack[0], executed);
    return depth != 1;
}
