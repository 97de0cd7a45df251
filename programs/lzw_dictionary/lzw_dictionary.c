/* Compresses word-like text with LZW, using a sibling-linked dictionary, and expands it again. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct entry {
    short prefix, child, sibling;
    unsigned char last;
} entries[1024];

static int compress(const unsigned char *text, int length, short *codes, int limit) {
    int count = 0, size = 256, current = text[0];
    for (int i = 1; i < length; i++) {
        int match = entries[current].child;
        while (match && entries[match].last != text[i])
            match = entries[match].sibling;
        if (match) {
            current = match;
            continue;
        }
        codes[count++] = current;
        if (size < limit) {
            entries[size] = (struct entry){current, 0, entries[current].child, text[i]};
            entries[current].child = size++;
        }
        current = text[i];
    }
    codes[count++] = current;
    return count;
}

static unsigned char *spell(int code, unsigned char *out) {
    if (code >= 256)
        out = spell(entries[code].prefix, out);
    *out = code < 256 ? code : entries[code].last;
    return out + 1;
}

static int expand(const short *codes, int count, unsigned char *text, int limit) {
    unsigned char *end = spell(codes[0], text);
    for (int i = 1, size = 256; i < count; i++) {
        if (size < limit) {
            int head = codes[i] == size ? codes[i - 1] : codes[i];
            while (head >= 256)
                head = entries[head].prefix;
            entries[size++] = (struct entry){codes[i - 1], 0, 0, head};
        }
        end = spell(codes[i], end);
    }
    return end - text;
}

int main(int argc, char **argv) {
    static const char *const words[] = {"the ", "river ", "runs ", "under ", "stone ", "and ", "over ", "sand. "};
    static unsigned char text[3000], restored[3000];
    static short codes[3000];
    int length = argc == 3 ? atoi(argv[1]) : 0, limit = argc == 3 ? atoi(argv[2]) : 0;
    if (length < 1 || length > 3000 || limit > 1024) {
        fputs("usage: lzw_dictionary LENGTH DICTIONARY_SIZE\n", stderr);
        return 2;
    }
    for (int i = 0, pick = 9; i < length; pick = pick * 172 % 30307)
        for (const char *p = words[pick % 8]; *p && i < length; p++)
            text[i++] = *p;
    int count = compress(text, length, codes, limit);
    memset(entries, 0, sizeof entries);
    if (expand(codes, count, restored, limit) != length || memcmp(text, restored, length))
        return 1;
    printf("%d bytes restored from %d codes\n", length, count);
    return 0;
}
