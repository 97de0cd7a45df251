/* Recovers a longest common subsequence of two strings in linear space by Hirschberg's method. */
#include <stdio.h>
#include <stdlib.h>

#define LONGEST 200
static char common[LONGEST + 1];
static int found;

static void last_row(const char *a, int n, const char *b, int m, int step, short *row) {
    for (int j = 0; j <= m; j++)
        row[j] = 0;
    for (int i = 0; i < n; i++) {
        short diagonal = 0;
        for (int j = 1; j <= m; j++) {
            short above = row[j];
            if (a[i * step] == b[(j - 1) * step])
                row[j] = diagonal + 1;
            else if (row[j - 1] > above)
                row[j] = row[j - 1];
            diagonal = above;
        }
    }
}

static void recover(const char *a, int n, const char *b, int m) {
    if (n == 1 || m == 0) {
        for (int j = 0; j < m; j++)
            if (b[j] == *a) {
                common[found++] = *a;
                break;
            }
        return;
    }
    short forward[m + 1], backward[m + 1];
    int half = n / 2, split = 0;
    last_row(a, half, b, m, 1, forward);
    last_row(a + n - 1, n - half, b + m - 1, m, -1, backward);
    for (int j = 1; j <= m; j++)
        if (forward[j] + backward[m - j] > forward[split] + backward[m - split])
            split = j;
    recover(a, half, b, split);
    recover(a + half, n - half, b + split, m - split);
}

int main(int argc, char **argv) {
    int length = argc == 3 ? atoi(argv[1]) : 0, letters = argc == 3 ? atoi(argv[2]) : 0;
    if (length < 1 || length > LONGEST || letters < 1 || letters > 26) {
        fputs("usage: hirschberg_lcs LENGTH LETTERS\n", stderr);
        return 2;
    }
    char text[2][LONGEST];
    for (int i = 0, state = 1; i < 2 * length; i++) {
        state = (state * 75 + 74) % 65537;
        text[i % 2][i / 2] = 'a' + state % letters;
    }
    recover(text[0], length, text[1], length);
    short row[LONGEST + 1];
    last_row(text[0], length, text[1], length, 1, row);
    printf("length %d of %d, starting %.12s\n", found, row[length], common);
    return found != row[length];
}
