/* Raises a sparse matrix to a power with Gustavson's row-wise product and checks the sum of
   its entries. */
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    unsigned short column;
    unsigned weight;
} Entry;

typedef struct {
    int length;
    Entry *entries;
} Row;

static Row make_row(int length) {
    Row row = {length, malloc(length * sizeof(Entry))};
    if (!row.entries)
        exit(1);
    return row;
}

static Row row_times_matrix(Row row, const Row *matrix) {
    static unsigned scatter[256];
    unsigned short touched[256];
    int count = 0;
    for (int i = 0; i < row.length; i++) {
        const Row *other = &matrix[row.entries[i].column];
        for (int j = 0; j < other->length; j++) {
            Entry e = other->entries[j];
            if (scatter[e.column] == 0)
                touched[count++] = e.column;
            scatter[e.column] += row.entries[i].weight * e.weight;
        }
    }
    Row result = make_row(count);
    for (int i = 0; i < count; i++) {
        result.entries[i] = (Entry){touched[i], scatter[touched[i]]};
        scatter[touched[i]] = 0;
    }
    return result;
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("usage: gustavson_product ORDER ENTRIES_PER_ROW POWER\n", stderr);
        return 2;
    }
    int order = atoi(argv[1]);
    int degree = atoi(argv[2]);
    int power = atoi(argv[3]);
    if (order < 1 || order > 256 || degree < 1 || degree > 8 || power > 6)
        return 2;
    Row matrix[256];
    unsigned long walk = 17;
    for (int i = 0; i < order; i++) {
        matrix[i] = make_row(degree);
        for (int k = 0; k < degree; k++) {
            walk = walk * 16807 % 2147483647;
            matrix[i].entries[k] = (Entry){walk % order, k + 1};
        }
    }
    long nonzeros = 0;
    for (int i = 0; i < order; i++) {
        Row row = make_row(1);
        unsigned expected = 1;
        row.entries[0] = (Entry){i, 1};
        for (int p = 0; p < power; p++) {
            Row next = row_times_matrix(row, matrix);
            free(row.entries);
            row = next;
            expected *= degree * (degree + 1) / 2;
        }
        for (int k = 0; k < row.length; k++)
            expected -= row.entries[k].weight;
        if (expected != 0)
            return 1;
        nonzeros += row.length;
        free(row.entries);
    }
    printf("%ld nonzeros in power %d, every row sum correct\n", nonzeros, power);
    return 0;
}
