/* Generates JSON documents, damages some if asked, and validates them by recursive descent. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char document[24576], *out;
static const char *in;
static int values;

static unsigned roll(unsigned sides) {
    static unsigned state = 404;
    state = state * 1103515245 + 12345;
    return (state >> 16) % sides;
}

static void generate(int depth) {
    static const char *const atoms[] = {"true", "null", "-2718", "\"a \\\"quoted\\\" word\"", "31415926", "\"text\""};
    if (depth == 0 || roll(5) == 0) {
        for (const char *p = atoms[roll(6)]; *p; p++)
            *out++ = *p;
        return;
    }
    int object = roll(2);
    *out++ = object ? '{' : '[';
    for (int left = 1 + roll(3); left > 0; left--) {
        if (object)
            out += sprintf(out, "\"k%d\":", left);
        generate(depth - 1);
        *out++ = left > 1 ? ',' : object ? '}' : ']';
    }
}

static int accept(char wanted) {
    return *in == wanted ? *in++ : 0;
}

static int parse_string(void) {
    if (!accept('"'))
        return 0;
    for (; *in && *in != '"'; in++)
        if (*in == '\\' && in[1])
            in++;
    return accept('"');
}

static int parse_value(void) {
    values++;
    char close = accept('{') ? '}' : accept('[') ? ']' : 0;
    if (close) {
        if (accept(close))
            return 1;
        do {
            if ((close == '}' && !(parse_string() && accept(':'))) || !parse_value())
                return 0;
        } while (accept(','));
        return accept(close);
    }
    if (!strncmp(in, "true", 4) || !strncmp(in, "null", 4) || !strncmp(in, "false", 5)) {
        in += *in == 'f' ? 5 : 4;
        return 1;
    }
    if (*in == '"')
        return parse_string();
    accept('-');
    const char *digits = in;
    while (isdigit((unsigned char)*in))
        in++;
    return in > digits;
}

int main(int argc, char **argv) {
    if (argc != 4 || (unsigned)atoi(argv[2]) > 6) {
        fputs("usage: json_validator DOCUMENTS DEPTH(0-6) DAMAGE_EVERY\n", stderr);
        return 2;
    }
    int count = atoi(argv[1]), period = atoi(argv[3]), valid = 0;
    for (int i = 0; i < count; i++) {
        in = out = document;
        generate(atoi(argv[2]));
        *out = '\0';
        if (period > 0 && i % period == 0)
            document[roll(out - document)] = '?';
        valid += parse_value() && !*in;
    }
    printf("%d of %d documents valid, %d values read\n", valid, count, values);
    return period == 0 && valid != count;
}
