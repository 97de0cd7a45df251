/* Plays Mastermind against several secrets, always guessing a code consistent with every answer
 * so far. */
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    unsigned char peg[6];
} Code;

static int pegs, colours;

static Code code_number(int number) {
    Code code = {{0}};
    for (int i = 0; i < pegs; i++, number /= colours)
        code.peg[i] = number % colours;
    return code;
}

/* Ten for each peg in the right place, and one for each that is only of a right colour. */
static int mark(const Code *guess, const Code *secret) {
    int spare[8] = {0}, score = 0;
    for (int i = 0; i < pegs; i++) {
        if (guess->peg[i] == secret->peg[i]) {
            score += 10;
            continue;
        }
        score += spare[guess->peg[i]]++ < 0;
        score += spare[secret->peg[i]]-- > 0;
    }
    return score;
}

static int play(Code secret, short *possible, int count) {
    for (int i = 0; i < count; i++)
        possible[i] = i;
    for (int guesses = 1;; guesses++) {
        Code guess = code_number(possible[count / 3]);
        int answer = mark(&guess, &secret), kept = 0;
        if (answer == 10 * pegs)
            return guesses;
        for (int i = 0; i < count; i++) {
            Code candidate = code_number(possible[i]);
            if (mark(&guess, &candidate) == answer)
                possible[kept++] = possible[i];
        }
        count = kept;
    }
}

int main(int argc, char **argv) {
    if (argc != 4 || (pegs = atoi(argv[1])) < 1 || pegs > 5 || (colours = atoi(argv[2])) < 2 || colours > 7) {
        fputs("usage: mastermind_solver PEGS COLOURS GAMES\n", stderr);
        return 2;
    }
    int codes = 1, total = 0, worst = 0, games = atoi(argv[3]);
    for (int i = 0; i < pegs; i++)
        codes *= colours;
    short possible[codes];
    for (int game = 1; game <= games; game++) {
        int guesses = play(code_number(game * 787L % codes), possible, codes);
        total += guesses;
        worst = guesses > worst ? guesses : worst;
    }
    printf("%d games won in %d guesses, at most %d\n", games, total, worst);
    return 0;
}
