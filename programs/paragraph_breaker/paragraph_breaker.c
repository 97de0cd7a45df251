/* Breaks a paragraph into lines with the least squared slack and compares the result with greedy
 * filling. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

struct word {
    unsigned char length;
    short line_end;
    int penalty;
};

static int slack_penalty(const struct word *words, int from, int to, int width) {
    int slack = width + 1;
    for (int i = from; i < to; i++)
        slack -= words[i].length + 1;
    return slack < 0 ? -1 : slack * slack;
}

static void break_optimally(struct word *words, int count, int width) {
    for (int from = count - 1; from >= 0; from--) {
        words[from].penalty = INT_MAX;
        for (int to = from + 1; to <= count; to++) {
            int line = slack_penalty(words, from, to, width);
            if (line < 0)
                break;
            int total = to == count ? 0 : line + words[to].penalty;
            if (total < words[from].penalty) {
                words[from].penalty = total;
                words[from].line_end = to;
            }
        }
    }
}

static int break_greedily(const struct word *words, int count, int width) {
    int total = 0, column = words[0].length;
    for (int i = 1; i < count; i++) {
        if (column + 1 + words[i].length > width) {
            total += (width - column) * (width - column);
            column = -1;
        }
        column += 1 + words[i].length;
    }
    return total;
}

int main(int argc, char **argv) {
    int count = argc == 3 ? atoi(argv[1]) : 0, width = argc == 3 ? atoi(argv[2]) : 0;
    if (count < 1 || count > 600 || width < 16 || width > 200) {
        fputs("usage: paragraph_breaker WORDS WIDTH(16-200)\n", stderr);
        return 2;
    }
    struct word words[600] = {0};
    for (int i = 0, dice = width; i < count; i++) {
        dice = dice * 171 % 30269;
        words[i].length = 1 + dice % 5 + (dice % 3 ? dice / 7 % 4 : dice / 11 % 11);
    }
    break_optimally(words, count, width);
    int lines = 0, replayed = 0, greedy = break_greedily(words, count, width);
    for (int i = 0; i < count; i = words[i].line_end) {
        lines++;
        if (words[i].line_end < count)
            replayed += slack_penalty(words, i, words[i].line_end, width);
    }
    printf("%d lines, penalty %d against %d for greedy\n", lines, replayed, greedy);
    return replayed != words[0].penalty || replayed > greedy;
}
