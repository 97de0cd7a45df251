/* Computes digits of pi in multi-word fixed point from one of three arctangent formulas. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define RADIX 10000
#define MAX_WORDS 260

static const struct formula {
    const char *name;
    int weight[2], inverse[2];
} formulas[] = {{"machin", {16, -4}, {5, 239}}, {"euler", {4, 4}, {2, 3}}, {"hutton", {8, 4}, {3, 7}}};

static int words;

static int divide(int *quotient, const int *dividend, int divisor) {
    int rest = 0;
    int nonzero = 0;
    for (int i = 0; i < words; i++) {
        rest = rest * RADIX + dividend[i];
        quotient[i] = rest / divisor;
        rest %= divisor;
        nonzero |= quotient[i];
    }
    return nonzero;
}

static void accumulate(int *sum, const int *term, int sign) {
    int carry = 0;
    for (int i = words - 1; i >= 0; i--) {
        int word = sum[i] + sign * term[i] + carry;
        carry = word < 0 ? -1 : word >= RADIX;
        sum[i] = word - carry * RADIX;
    }
}

static void add_arctangent(int *sum, int weight, int inverse) {
    int power[MAX_WORDS] = {abs(weight) * inverse};
    int term[MAX_WORDS];
    int sign = weight < 0 ? -1 : 1;
    for (int odd = 1; divide(power, power, inverse * inverse); odd += 2) {
        divide(term, power, odd);
        accumulate(sum, term, sign);
        sign = -sign;
    }
}

static int report(const int *pi) {
    int tally[10] = {0};
    int digit_sum = 0;
    int commonest = 0;
    int repeats = 0;
    int rises = 0;
    int nines_in_row = 0;
    int most_nines = 0;
    int previous = -1;
    for (int i = 1; i < words - 2; i++) {
        for (int place = RADIX / 10; place > 0; place /= 10) {
            int digit = pi[i] / place % 10;
            tally[digit]++;
            repeats += digit == previous;
            rises += previous >= 0 && digit > previous;
            nines_in_row = digit == 9 ? nines_in_row + 1 : 0;
            if (nines_in_row > most_nines)
                most_nines = nines_in_row;
            previous = digit;
        }
    }
    for (int digit = 1; digit < 10; digit++) {
        digit_sum += digit * tally[digit];
        if (tally[digit] > tally[commonest])
            commonest = digit;
    }
    printf("%d.%04d%04d...%04d, decimals sum to %d\n", pi[0], pi[1], pi[2], pi[words - 3], digit_sum);
    printf("commonest digit %d, %d immediate repeats\n", commonest, repeats);
    printf("%d rises, at most %d nines in a row\n", rises, most_nines);
    return pi[1] != 1415;
}

int main(int argc, char **argv) {
    static int pi[MAX_WORDS];
    words = argc == 3 ? atoi(argv[2]) + 3 : 0;
    for (int f = 0; f < 3 && words > 5 && words <= MAX_WORDS; f++) {
        if (strcmp(argv[1], formulas[f].name) != 0)
            continue;
        for (int t = 0; t < 2; t++)
            add_arctangent(pi, formulas[f].weight[t], formulas[f].inverse[t]);
        return report(pi);
    }
    fputs("usage: machin_pi machin|euler|hutton GROUPS_OF_FOUR_DIGITS\n", stderr);
    return 2;
}
