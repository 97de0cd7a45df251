/* Tests strings against a grammar in Chomsky normal form with the CYK algorithm and with a
 * direct check. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each rule is three letters: head, left, right. A derives 'a', B derives 'b', and S starts. */
static const char *const grammars[] = {"SSSSABSACCSB", "SSSSABSBASACCSBSBDDSA", "SAASBBSACCSASBDDSB"};

static unsigned combine(const char *rules, unsigned left, unsigned right) {
    unsigned heads = 0;
    for (; *rules; rules += 3)
        if (left >> (rules[1] - 'A') & right >> (rules[2] - 'A') & 1)
            heads |= 1u << (rules[0] - 'A');
    return heads;
}

static int recognise(const char *rules, const char *word, int n) {
    unsigned chart[n][n + 1];
    memset(chart, 0, sizeof chart);
    for (int i = 0; i < n; i++)
        chart[i][1] = 1u << (word[i] - 'a');
    for (int span = 2; span <= n; span++)
        for (int i = 0; i + span <= n; i++)
            for (int cut = 1; cut < span; cut++)
                if (chart[i][cut] && chart[i + cut][span - cut])
                    chart[i][span] |= combine(rules, chart[i][cut], chart[i + cut][span - cut]);
    return chart[0][n] >> ('S' - 'A') & 1;
}

static int check_directly(int language, const char *word, int n) {
    int height = 0;
    for (int i = 0; i < n; i++) {
        height += word[i] == 'a' ? 1 : -1;
        if ((language == 0 && height < 0) || (language == 2 && word[i] != word[n - 1 - i]))
            return 0;
    }
    return language == 2 || height == 0;
}

int main(int argc, char **argv) {
    int n = argc == 3 ? atoi(argv[2]) : 0;
    if (n < 2 || n > 40 || n % 2) {
        fputs("usage: cyk_recogniser brackets|equal|palindrome EVEN_LENGTH\n", stderr);
        return 2;
    }
    int language = argv[1][0] == 'b' ? 0 : argv[1][0] == 'e' ? 1 : 2;
    char word[40], verdicts[7] = "";
    for (int trial = 0; trial < 6; trial++) {
        unsigned bits = 0x5bd1e995u * (trial + 3);
        for (int i = 0; i < n / 2; i++) {
            int letter = i > 2 && bits >> i & 1;
            word[i] = 'a' + letter;
            word[n - 1 - i] = 'a' + (language == 2 ? letter : !letter);
        }
        if (trial % 3 == language)
            word[bits % n] ^= 'a' ^ 'b';
        int accepted = recognise(grammars[language], word, n);
        if (accepted != check_directly(language, word, n))
            return 1;
        verdicts[trial] = accepted ? 'y' : 'n';
    }
    printf("%s of length %d: %s\n", argv[1], n, verdicts);
    return 0;
}
