/* Recovers a Vigenere key from its ciphertext by the index of coincidence and letter
 * frequencies. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Approximate English letter frequencies, in parts per thousand. */
static const int english[26] = {82, 15, 28, 43, 126, 22, 20, 61, 70, 2, 8, 40, 24,
                                67, 75, 19, 1,  60,  63, 91, 28, 10, 23, 1, 20, 1};
static char cipher[2000];
static int length;

static int english_letter(void) {
    static unsigned state = 1863;
    state = state * 1664525 + 12345;
    int letter = 0;
    for (int ticket = (state >> 12) % 1000; letter < 25 && ticket >= english[letter]; letter++)
        ticket -= english[letter];
    return letter;
}

static int tally(int column, int period, int *counts) {
    int total = 0;
    memset(counts, 0, 26 * sizeof *counts);
    for (int i = column; i < length; i += period, total++)
        counts[(int)cipher[i]]++;
    return total;
}

static double coincidence(int period) {
    double sum = 0;
    for (int column = 0; column < period; column++) {
        int counts[26], total = tally(column, period, counts);
        for (int c = 0; c < 26; c++)
            sum += counts[c] * (counts[c] - 1.0) / (total * (total - 1.0));
    }
    return sum / period;
}

static int best_shift(int column, int period) {
    int counts[26], best = 0;
    double total = tally(column, period, counts), lowest = 1e30;
    for (int shift = 0; shift < 26; shift++) {
        double misfit = 0;
        for (int c = 0; c < 26; c++) {
            double expected = total * english[c] / 1000, error = counts[(c + shift) % 26] - expected;
            misfit += error * error / expected;
        }
        if (misfit < lowest) {
            lowest = misfit;
            best = shift;
        }
    }
    return best;
}

int main(int argc, char **argv) {
    if (argc != 3 || !*argv[1] || (length = atoi(argv[2])) < 100 || length > 2000) {
        fputs("usage: vigenere_analysis KEY LENGTH(100-2000)\n", stderr);
        return 2;
    }
    for (int i = 0, size = strlen(argv[1]); i < length; i++)
        cipher[i] = (english_letter() + (argv[1][i % size] & 31) + 25) % 26;
    int period = 1;
    while (period < 20 && coincidence(period) < 0.058)
        period++;
    char key[21] = "";
    for (int column = 0; column < period; column++)
        key[column] = 'a' + best_shift(column, period);
    printf("period %d, key %s\n", period, key);
    return strcmp(key, argv[1]) != 0;
}
