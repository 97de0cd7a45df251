/* Sorts fixed-width words in place by most-significant-letter radix partitioning. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 9, LETTERS = 16 };
typedef struct {
    char text[WIDTH + 1];
} Word;

static int partition(Word *words, int count, int column, int *end) {
    int next[LETTERS], total = 0, moves = 0;
    for (int i = 0; i < count; i++)
        end[words[i].text[column] - 'a']++;
    for (int b = 0; b < LETTERS; b++) {
        next[b] = total;
        total += end[b];
        end[b] = total;
    }
    for (int b = 0; b < LETTERS; b++)
        while (next[b] < end[b]) {
            Word held = words[next[b]];
            int home = held.text[column] - 'a';
            words[next[b]] = words[next[home]];
            words[next[home]++] = held;
            moves += home != b;
        }
    return moves;
}

static int sort_words(Word *words, int count, int column) {
    if (count < 2 || column == WIDTH)
        return 0;
    int end[LETTERS] = {0};
    int moves = partition(words, count, column, end);
    for (int b = 0, start = 0; b < LETTERS; b++) {
        moves += sort_words(words + start, end[b] - start, column + 1);
        start = end[b];
    }
    return moves;
}

int main(int argc, char *argv[]) {
    int count = argc > 2 ? atoi(argv[1]) : 0;
    int alphabet = argc > 2 ? atoi(argv[2]) : 0;
    if (count < 1 || alphabet < 1 || alphabet > LETTERS) {
        fprintf(stderr, "usage: american_flag_sort WORDS ALPHABET(1-16)\n");
        return 2;
    }
    Word *words = calloc(count, sizeof *words);
    if (!words)
        return 1;
    unsigned noise = 99;
    for (int i = 0; i < count; i++)
        for (int j = 0; j < WIDTH; j++) {
            noise = noise * 69069 + 1;
            words[i].text[j] = 'a' + (noise >> 20) % alphabet;
        }
    int moves = sort_words(words, count, 0), disorder = 0;
    for (int i = 1; i < count; i++)
        disorder += strcmp(words[i - 1].text, words[i].text) > 0;
    printf("%s to %s, %d moves, %d out of order\n", words[0].text, words[count - 1].text, moves, disorder);
    free(words);
    return disorder != 0;
}
