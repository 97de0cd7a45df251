// Finds the longest Collatz chain below a limit with a small direct-mapped cache, and confirms
// it by undoing the chain.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

class ChainCache {
public:
    explicit ChainCache(std::size_t slots) : slots_(slots) {}

    int steps(std::uint64_t n) {
        if (n == 1)
            return 0;
        if (n % 2 == 0)
            return 1 + steps(n / 2);
        Slot &slot = slots_[n / 2 % slots_.size()];
        if (slot.start == n) {
            ++hits;
            return slot.steps;
        }
        int result = 1 + steps(3 * n + 1);
        slot = {n, result};
        return result;
    }

    long hits = 0;

private:
    struct Slot {
        std::uint64_t start;
        int steps;
    };
    std::vector<Slot> slots_;
};

static std::vector<bool> parity_vector(std::uint64_t n) {
    std::vector<bool> parities;
    for (; n != 1; n = n % 2 ? 3 * n + 1 : n / 2)
        parities.push_back(n % 2);
    return parities;
}

static std::uint64_t undo(const std::vector<bool> &parities) {
    std::uint64_t n = 1;
    for (auto odd = parities.rbegin(); odd != parities.rend(); ++odd)
        n = *odd ? (n - 1) / 3 : 2 * n;
    return n;
}

int main(int argc, char **argv) {
    if (argc != 3 || std::atoi(argv[2]) < 1) {
        std::fputs("usage: hailstone_cache LIMIT SLOTS\n", stderr);
        return 2;
    }
    ChainCache cache(std::atoi(argv[2]));
    const int limit = std::atoi(argv[1]);
    int champion = 1;
    int record = 0;
    for (int start = 2; start < limit; ++start) {
        int steps = cache.steps(start);
        if (steps > record) {
            record = steps;
            champion = start;
        }
    }
    auto parities = parity_vector(champion);
    std::printf("%d takes %d steps, %ld cache hits\n", champion, record, cache.hits);
    return int(parities.size()) != record || int(undo(parities)) != champion;
}
