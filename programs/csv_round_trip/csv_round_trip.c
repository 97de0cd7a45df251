/* Writes records as quoted CSV and reads them back with a state machine, comparing every field. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIELDS = 8, WIDTH = 16 };
enum state { START, BARE, QUOTED, AFTER_QUOTE };

static char *write_field(char *out, const char *field) {
    int quoted = strpbrk(field, ",\"\n") != NULL;
    if (quoted)
        *out++ = '"';
    for (; *field; field++) {
        if (*field == '"')
            *out++ = '"';
        *out++ = *field;
    }
    if (quoted)
        *out++ = '"';
    return out;
}

static int read_record(const char *line, char fields[][WIDTH]) {
    enum state state = START;
    for (int count = 0, length = 0;; line++) {
        if (state != QUOTED && (*line == ',' || *line == '\n')) {
            fields[count++][length] = '\0';
            if (*line == '\n')
                return count;
            length = 0;
            state = START;
        } else if (*line == '"' && state != AFTER_QUOTE) {
            state = state == START ? QUOTED : AFTER_QUOTE;
        } else {
            fields[count][length++] = *line;
            state = state == START || state == BARE ? BARE : QUOTED;
        }
    }
}

/* In the alphabet, Q stands for a quotation mark and N for a newline. */
static void invent_field(char *field, const char *alphabet, unsigned *seed) {
    int length = (*seed >> 13) % WIDTH;
    for (int i = 0; i <= length; i++) {
        *seed = *seed * 1597334677u + 5;
        char c = alphabet[(*seed >> 21) % strlen(alphabet)];
        field[i] = c == 'Q' ? '"' : c == 'N' ? '\n' : c;
    }
    field[length] = '\0';
}

int main(int argc, char **argv) {
    int columns = argc == 4 ? atoi(argv[2]) : 0;
    if (columns < 1 || columns > FIELDS || !*argv[3]) {
        fputs("usage: csv_round_trip RECORDS COLUMNS ALPHABET\n", stderr);
        return 2;
    }
    unsigned seed = 8;
    long bytes = 0;
    for (int left = atoi(argv[1]); left > 0; left--) {
        char sent[FIELDS][WIDTH], got[FIELDS][WIDTH], line[FIELDS * (2 * WIDTH + 1)], *end = line;
        for (int c = 0; c < columns; c++) {
            invent_field(sent[c], argv[3], &seed);
            end = write_field(end, sent[c]);
            *end++ = c + 1 < columns ? ',' : '\n';
        }
        bytes += end - line;
        if (read_record(line, got) != columns)
            return 1;
        for (int c = 0; c < columns; c++)
            if (strcmp(sent[c], got[c]))
                return 1;
    }
    printf("%s records survived as %ld bytes\n", argv[1], bytes);
    return 0;
}
