/* Solves an addition puzzle whose letters stand for distinct digits, column by column. */
#include <stdio.h>
#include <string.h>

static char **words;
static int rows, length[3], digit_of[32], tried;
static long example[3];

static long word_value(const char *word) {
    long value = 0;
    for (; *word; word++)
        value = value * 10 + digit_of[*word & 31];
    return value;
}

static int record_solution(void) {
    for (int row = 0; row < rows; row++)
        if (digit_of[words[row][0] & 31] == 0)
            return 0;
    for (int row = 0; row < rows; row++)
        example[row] = word_value(words[row]);
    return 1;
}

static int assign(int column, int row, int sum, unsigned taken) {
    if (column == length[rows - 1])
        return sum == 0 && record_solution();
    if (column >= length[row])
        return assign(column, row + 1, sum, taken);
    int letter = words[row][length[row] - 1 - column] & 31;
    int before = digit_of[letter], solutions = 0;
    for (int digit = 0; digit < 10; digit++) {
        if (before >= 0 ? digit != before : taken >> digit & 1)
            continue;
        tried++;
        digit_of[letter] = digit;
        if (row < rows - 1)
            solutions += assign(column, row + 1, sum + digit, taken | 1u << digit);
        else if (sum % 10 == digit)
            solutions += assign(column + 1, 0, sum / 10, taken | 1u << digit);
    }
    digit_of[letter] = before;
    return solutions;
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("usage: alphametic_solver WORD WORD TOTAL\n", stderr);
        return 2;
    }
    words = argv + 1;
    rows = argc - 1;
    for (int row = 0; row < rows; row++)
        length[row] = strlen(words[row]);
    if (length[0] > length[2] || length[1] > length[2] || length[2] > 18)
        return 2;
    memset(digit_of, -1, sizeof digit_of);
    int solutions = assign(0, 0, 0, 0);
    printf("%d solution(s) in %d tries: %ld + %ld = %ld\n", solutions, tried, example[0], example[1], example[2]);
    return example[0] + example[1] != example[2];
}
