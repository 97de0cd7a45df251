/* Counts the palindromes in a text with Manacher's algorithm and again by expanding around every
 * centre. */
#include <stdio.h>
#include <stdlib.h>

static void compose(char *text, int length, unsigned letters, unsigned mirror) {
    unsigned bits = 0x2545f491;
    for (int i = 0; i < length;) {
        bits = bits * 0x9e3779b1u + (bits >> 17);
        text[i++] = 'a' + (bits >> 9) % letters;
        if (mirror && bits >> 29 == 0)
            for (int back = i - 1, left = bits % mirror; left && back >= 0 && i < length; left--)
                text[i++] = text[back--];
    }
}

/* Counts odd-length palindromes when even is 0, and even-length ones when it is 1. */
static long manacher(const char *text, int length, int even, int *longest) {
    short radius[length];
    long total = 0;
    for (int i = 0, left = 0, right = -1; i < length; i++) {
        int k = !even;
        if (i <= right) {
            k = radius[left + right - i + even];
            if (k > right - i + 1)
                k = right - i + 1;
        }
        while (i - k - even >= 0 && i + k < length && text[i - k - even] == text[i + k])
            k++;
        radius[i] = k;
        total += k;
        if (i + k - 1 > right) {
            left = i - k + 1 - even;
            right = i + k - 1;
        }
        if (2 * k - !even > *longest)
            *longest = 2 * k - !even;
    }
    return total;
}

static long expand_centres(const char *text, int length) {
    long total = 0;
    for (int centre = 0; centre < 2 * length - 1; centre++)
        for (int a = centre / 2, b = centre - a; a >= 0 && b < length && text[a] == text[b]; a--, b++)
            total++;
    return total;
}

int main(int argc, char **argv) {
    char text[2000];
    int length = argc == 4 ? atoi(argv[1]) : 0, longest = 0;
    if (length < 1 || length > 2000 || atoi(argv[2]) < 1) {
        fputs("usage: manacher_palindromes LENGTH LETTERS MIRROR_LENGTH\n", stderr);
        return 2;
    }
    compose(text, length, atoi(argv[2]), atoi(argv[3]));
    long odd = manacher(text, length, 0, &longest);
    long even = manacher(text, length, 1, &longest);
    printf("%ld odd and %ld even palindromes, longest %d\n", odd, even, longest);
    return odd + even != expand_centres(text, length);
}
