/* Runs the quantum part of Shor's algorithm for each pair of arguments NUMBER BASE. */
#include <quantum.h>
#include <stdio.h>
#include <stdlib.h>

static void find_period(int number, int base)
{
    int width = quantum_getwidth(number * number), number_width = quantum_getwidth(number);
    int scratch = 3 * number_width + 2;
    quantum_reg reg = quantum_new_qureg(0, width);

    quantum_walsh(width, &reg);
    quantum_addscratch(scratch, &reg);
    quantum_exp_mod_n(number, base, width, number_width, &reg);
    for (int bit = 0; bit < scratch; bit++)
        quantum_bmeasure(0, &reg);
    quantum_qft(width, &reg);

    int peaks = 0;
    for (int state = 0; state < reg.size; state++)
        peaks += quantum_prob(reg.amplitude[state]) > 0.5 / number;
    printf("%d to base %d: %d peaks, read %llu\n", number, base, peaks, quantum_measure(reg));
    quantum_delete_qureg(&reg);
}

int main(int argc, char **argv)
{
    for (int index = 1; index + 1 < argc; index += 2)
        find_period(atoi(argv[index]), atoi(argv[index + 1]));
    return 0;
}
