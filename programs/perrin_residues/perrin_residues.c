/* Runs Perrin's recurrence modulo a small number and back again, counting its zeros and its
   returns to the start. */
#include <stdio.h>
#include <stdlib.h>

struct window {
    int oldest, middle, newest;
};

/* Each term is the sum of those two and three places before it. */
static void forward(struct window *terms, int modulus) {
    int next = terms->oldest + terms->middle;
    terms->oldest = terms->middle;
    terms->middle = terms->newest;
    terms->newest = next >= modulus ? next - modulus : next;
}

static void backward(struct window *terms, int modulus) {
    int earlier = terms->newest - terms->oldest;
    terms->newest = terms->middle;
    terms->middle = terms->oldest;
    terms->oldest = earlier < 0 ? earlier + modulus : earlier;
}

static int at_start(const struct window *terms) {
    return terms->oldest == 3 && terms->middle == 0 && terms->newest == 2;
}

int main(int argc, char **argv) {
    if (argc != 3 || atoi(argv[1]) < 4 || atoi(argv[1]) > 1000000) {
        fputs("usage: perrin_residues MODULUS STEPS\n", stderr);
        return 2;
    }
    int modulus = atoi(argv[1]), steps = atoi(argv[2]);
    struct window terms = {3, 0, 2};
    int zeros = 0, returns = 0;
    for (int step = 0; step < steps; step++) {
        forward(&terms, modulus);
        zeros += terms.oldest == 0;
        returns += at_start(&terms);
    }
    int reached = terms.oldest;
    for (int step = 0; step < steps; step++)
        backward(&terms, modulus);
    if (!at_start(&terms))
        return 1;
    printf("term %d is %d modulo %d\n", steps, reached, modulus);
    printf("%d zeros, %d returns to the start\n", zeros, returns);
    return 0;
}
