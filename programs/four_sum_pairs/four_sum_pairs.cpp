// Counts the quadruples that reach a target with a map of pair sums, and again by recursive
// search.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <vector>

static long count_with_pairs(const std::vector<int> &values, int target) {
    std::map<int, int> earlier_pairs;
    long found = 0;
    for (std::size_t third = 0; third < values.size(); ++third) {
        for (std::size_t fourth = third + 1; fourth < values.size(); ++fourth) {
            auto match = earlier_pairs.find(target - values[third] - values[fourth]);
            if (match != earlier_pairs.end())
                found += match->second;
        }
        for (std::size_t first = 0; first < third; ++first)
            ++earlier_pairs[values[first] + values[third]];
    }
    return found;
}

template <int Terms> long count_directly(const int *begin, const int *end, int target) {
    if constexpr (Terms == 1) {
        return std::count(begin, end, target);
    } else {
        long found = 0;
        for (const int *p = begin; p != end; ++p)
            found += count_directly<Terms - 1>(p + 1, end, target - *p);
        return found;
    }
}

int main(int argc, char **argv) {
    if (argc != 4 || std::atoi(argv[1]) < 4 || std::atoi(argv[2]) < 1) {
        std::fputs("usage: four_sum_pairs COUNT RANGE TARGET\n", stderr);
        return 2;
    }
    const int range = std::atoi(argv[2]);
    const int target = std::atoi(argv[3]);
    std::vector<int> values(std::atoi(argv[1]));
    long state = 4;
    std::generate(values.begin(), values.end(), [&] {
        state = (state * 8121 + 28411) % 134456;
        return int(state * (2 * range + 1) / 134456) - range;
    });
    const long quick = count_with_pairs(values, target);
    const long slow = count_directly<4>(values.data(), values.data() + values.size(), target);
    std::printf("%ld quadruples by pair sums, %ld by search\n", quick, slow);
    return quick != slow;
}
