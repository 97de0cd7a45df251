/* Enciphers a repeated message on a three-rotor Enigma and deciphers it with the same settings. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct rotor {
    char forward[26], backward[26];
    int position, notch;
};

static void set_up(struct rotor *rotors, const char *positions) {
    static const char *const wiring[] = {"EKMFLGDQVZNTOWYHXUSPAIBRCJ", "AJDKSIRUXBLHWTMCQGZNPYFVOE",
                                         "BDFHJLCPRTXVZNYEIWGAKMUSQO"};
    for (int r = 0; r < 3; r++) {
        rotors[r].position = positions[r] - 'A';
        rotors[r].notch = "QEV"[r] - 'A';
        for (int i = 0; i < 26; i++) {
            rotors[r].forward[i] = wiring[r][i] - 'A';
            rotors[r].backward[wiring[r][i] - 'A'] = i;
        }
    }
}

static void step_rotors(struct rotor *rotors) {
    int middle_at_notch = rotors[1].position == rotors[1].notch;
    int moves[3] = {middle_at_notch, middle_at_notch || rotors[2].position == rotors[2].notch, 1};
    for (int r = 0; r < 3; r++)
        rotors[r].position = (rotors[r].position + moves[r]) % 26;
}

static int pass_through(const char *wiring, int position, int letter) {
    return (wiring[(letter + position) % 26] + 26 - position) % 26;
}

static void transcribe(char *text, const char *positions) {
    struct rotor rotors[3];
    set_up(rotors, positions);
    for (; *text; text++) {
        step_rotors(rotors);
        int letter = *text - 'A';
        for (int r = 2; r >= 0; r--)
            letter = pass_through(rotors[r].forward, rotors[r].position, letter);
        letter = "YRUHQSLDPXNGOKMIEBFZCWVJAT"[letter] - 'A';
        for (int r = 0; r < 3; r++)
            letter = pass_through(rotors[r].backward, rotors[r].position, letter);
        *text = 'A' + letter;
    }
}

static int all_capitals(const char *text) {
    return *text && !text[strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")];
}

int main(int argc, char **argv) {
    char plain[1024] = "", text[1024];
    int length = argc == 4 ? atoi(argv[2]) : 0;
    if (length < 1 || length > 1023 || strlen(argv[1]) != 3 || !all_capitals(argv[1]) || !all_capitals(argv[3])) {
        fputs("usage: rotor_machine POSITIONS LENGTH MESSAGE\n", stderr);
        return 2;
    }
    for (int i = 0, period = strlen(argv[3]); i < length; i++)
        plain[i] = argv[3][i % period];
    transcribe(strcpy(text, plain), argv[1]);
    printf("ciphertext starts %.25s\n", text);
    transcribe(text, argv[1]);
    return strcmp(text, plain) != 0;
}
