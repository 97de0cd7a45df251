/* Decides a random 3-SAT formula by backtracking with unit propagation. */
#include <stdio.h>
#include <stdlib.h>

static signed char clauses[200][3], value[64], trail[64];
static int clause_count, variables, assigned, decisions;

static int truth(int literal) {
    return literal > 0 ? value[literal] : -value[-literal];
}

static void assume(int literal) {
    value[abs(literal)] = literal > 0 ? 1 : -1;
    trail[assigned++] = abs(literal);
}

/* Returns 0 on a conflict. Sets *branch to a literal of a shortest open clause, or to 0. */
static int propagate(int *branch) {
    for (int shortest = 1; shortest == 1;) {
        shortest = 4;
        *branch = 0;
        for (int c = 0; c < clause_count; c++) {
            int open = 0, free_literal = 0, k = 0;
            for (; k < 3 && truth(clauses[c][k]) <= 0; k++)
                if (truth(clauses[c][k]) == 0) {
                    open++;
                    free_literal = clauses[c][k];
                }
            if (k < 3)
                continue;
            if (open == 0)
                return 0;
            if (open == 1)
                assume(free_literal);
            if (open < shortest) {
                shortest = open;
                *branch = free_literal;
            }
        }
    }
    return 1;
}

static int satisfiable(void) {
    int literal;
    if (!propagate(&literal))
        return 0;
    if (!literal)
        return 1;
    for (int mark = assigned, sign = 1; sign >= -1; sign -= 2) {
        decisions++;
        assume(sign * literal);
        if (satisfiable())
            return 1;
        while (assigned > mark)
            value[trail[--assigned]] = 0;
    }
    return 0;
}

int main(int argc, char **argv) {
    if (argc != 4 || (variables = atoi(argv[1])) < 3 || variables > 63 || (clause_count = atoi(argv[2])) > 200) {
        fputs("usage: dpll_satisfier VARIABLES CLAUSES SEED\n", stderr);
        return 2;
    }
    unsigned long state = atoi(argv[3]);
    for (int i = 0; i < 3 * clause_count; i++) {
        state = state * 2862933555777941757UL + 3037000493UL;
        clauses[i / 3][i % 3] = (int)(1 + (state >> 35) % variables) * (state >> 63 ? 1 : -1);
    }
    int found = satisfiable();
    for (int c = 0; found && c < clause_count; c++)
        if (truth(clauses[c][0]) < 1 && truth(clauses[c][1]) < 1 && truth(clauses[c][2]) < 1)
            return 1;
    printf("%s after %d decisions\n", found ? "satisfiable" : "unsatisfiable", decisions);
    return 0;
}
