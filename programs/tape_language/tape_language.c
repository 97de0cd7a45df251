/* Compiles a Brainfuck program without input or output to run-length instructions, executes it
 * and prints the tape. */
#include <stdio.h>
#include <string.h>

enum opcode { ADD, MOVE, OPEN, CLOSE, HALT };
struct instruction {
    enum opcode op;
    int operand;
};

static int compile(const char *source, struct instruction *code) {
    int open[128], depth = 0, size = 0;
    for (; *source; source++) {
        if (*source == '[') {
            open[depth++] = size;
            code[size++].op = OPEN;
        } else if (*source == ']') {
            if (depth-- == 0)
                return 0;
            code[open[depth]].operand = size;
            code[size++] = (struct instruction){CLOSE, open[depth]};
        } else if (strchr("+-<>", *source)) {
            enum opcode op = *source == '+' || *source == '-' ? ADD : MOVE;
            if (size == 0 || code[size - 1].op != op)
                code[size++] = (struct instruction){op, 0};
            code[size - 1].operand += *source == '+' || *source == '>' ? 1 : -1;
        }
    }
    code[size].op = HALT;
    return depth == 0;
}

static long execute(const struct instruction *code, unsigned char *tape) {
    long steps = 0;
    for (unsigned pc = 0, head = 0; code[pc].op != HALT; pc++, steps++)
        switch (code[pc].op) {
        case ADD:
            tape[head] += code[pc].operand;
            break;
        case MOVE:
            head = (head + code[pc].operand) % 256;
            break;
        case OPEN:
            if (!tape[head])
                pc = code[pc].operand;
            break;
        default:
            if (tape[head])
                pc = code[pc].operand;
        }
    return steps;
}

/* The reference: works straight from the text, and scans for matching brackets. */
static void interpret(const char *source, unsigned char *tape) {
    for (unsigned char head = 0; *source; source++) {
        tape[head] += (*source == '+') - (*source == '-');
        head += (*source == '>') - (*source == '<');
        int nesting = (*source == '[' && !tape[head]) - (*source == ']' && tape[head]);
        while (nesting) {
            source += nesting > 0 ? 1 : -1;
            nesting += (*source == '[') - (*source == ']');
        }
    }
}

int main(int argc, char **argv) {
    struct instruction code[128];
    unsigned char tape[256] = {0}, reference[256] = {0};
    if (argc != 2 || strlen(argv[1]) > 127 || !compile(argv[1], code)) {
        fputs("usage: tape_language PROGRAM\n", stderr);
        return 2;
    }
    printf("%ld steps, tape", execute(code, tape));
    for (int i = 0; i < 6; i++)
        printf(" %d", tape[i]);
    putchar('\n');
    interpret(argv[1], reference);
    return memcmp(tape, reference, sizeof tape) != 0;
}
