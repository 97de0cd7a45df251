// Finds the rank of a sparse matrix over GF(2) by merging sorted rows, and compares it with
// the transpose's.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <iterator>
#include <vector>

using Row = std::vector<short>;
using Matrix = std::vector<Row>;

static Row operator^(const Row &a, const Row &b) {
    Row sum;
    sum.reserve(a.size() + b.size());
    std::set_symmetric_difference(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(sum));
    return sum;
}

static int rank(const Matrix &matrix, int columns, int &additions) {
    Matrix pivots(columns);
    int independent = 0;
    for (Row row : matrix) {
        while (!row.empty() && !pivots[row.front()].empty()) {
            row = row ^ pivots[row.front()];
            ++additions;
        }
        if (!row.empty()) {
            pivots[row.front()].swap(row);
            ++independent;
        }
    }
    return independent;
}

static Matrix transpose(const Matrix &matrix, int columns) {
    Matrix result(columns);
    for (std::size_t i = 0; i < matrix.size(); ++i)
        for (short column : matrix[i])
            result[column].push_back(short(i));
    return result;
}

int main(int argc, char **argv) {
    if (argc != 4 || std::atoi(argv[1]) < 1 || std::atoi(argv[2]) < 1) {
        std::fputs("usage: sparse_rank ROWS COLUMNS ONES_PER_ROW\n", stderr);
        return 2;
    }
    const int columns = std::atoi(argv[2]);
    const int weight = std::atoi(argv[3]);
    Matrix matrix(std::atoi(argv[1]));
    auto draw = [state = 88172645u]() mutable { return (state = state * 22695477u + 1) >> 15; };
    for (Row &row : matrix)
        for (int k = 0; k < weight; ++k)
            row = row ^ Row{short(draw() % columns)};
    int additions = 0;
    const int by_rows = rank(matrix, columns, additions);
    const int by_columns = rank(transpose(matrix, columns), int(matrix.size()), additions);
    std::printf("row rank %d, column rank %d, %d row additions\n", by_rows, by_columns, additions);
    return by_rows != by_columns;
}
