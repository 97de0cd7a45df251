/* Checks branch-free saturating sums, minima and averages of bytes against plain arithmetic, for
   every byte and a range of partners. */
#include <stdio.h>
#include <stdlib.h>

typedef unsigned char byte;

static byte saturating_sum(byte a, byte b) {
    unsigned sum = (unsigned)a + b;
    unsigned carry = sum & 0x100;
    return (byte)(sum | (carry - (carry >> 8)));
}

static byte minimum(byte a, byte b) {
    byte a_is_less = (byte)(0xff * (a < b));
    return (byte)(b ^ ((a ^ b) & a_is_less));
}

/* Rounds down, and never needs a ninth bit. */
static byte average(byte a, byte b) {
    return (byte)((a & b) + ((a ^ b) >> 1));
}

int main(int argc, char **argv) {
    if (argc != 3 || atoi(argv[1]) < 0 || atoi(argv[2]) > 255) {
        fputs("usage: branchless_bytes FIRST_PARTNER LAST_PARTNER\n", stderr);
        return 2;
    }
    int last = atoi(argv[2]);
    int pairs = 0, saturated = 0, wrong = 0;
    for (int partner = atoi(argv[1]); partner <= last; partner++) {
        for (int value = 0; value < 256; value++) {
            byte a = (byte)value, b = (byte)partner;
            int sum = value + partner;
            wrong += average(a, b) != sum / 2;
            wrong += minimum(a, b) != (value < partner ? value : partner);
            if (sum > 255) {
                sum = 255;
                saturated++;
            }
            wrong += saturating_sum(a, b) != sum;
            pairs++;
        }
    }
    printf("%d pairs, %d saturated, %d wrong answers\n", pairs, saturated, wrong);
    return wrong != 0;
}
