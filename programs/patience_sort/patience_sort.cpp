// Deals jittered keys onto patience piles and merges the piles back into sorted order.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

template <typename Key>
class Piles {
public:
    void deal(Key key) {
        size_t low = 0, high = piles_.size();
        while (low < high) {
            size_t middle = (low + high) / 2;
            if (piles_[middle].back() < key)
                low = middle + 1;
            else
                high = middle;
        }
        if (low == piles_.size())
            piles_.emplace_back();
        piles_[low].push_back(key);
    }

    // The tops stay in ascending order, so the smallest is always on the first pile.
    Key take() {
        Key key = piles_.front().back();
        piles_.front().pop_back();
        if (piles_.front().empty())
            piles_.erase(piles_.begin());
        else
            for (size_t i = 1; i < piles_.size() && piles_[i].back() < piles_[i - 1].back(); i++)
                piles_[i].swap(piles_[i - 1]);
        return key;
    }

    size_t count() const { return piles_.size(); }

private:
    std::vector<std::vector<Key>> piles_;
};

int main(int argc, char **argv) {
    if (argc != 3 || std::atoi(argv[2]) < 1) {
        std::fputs("usage: patience_sort COUNT JITTER\n", stderr);
        return 2;
    }
    const int count = std::atoi(argv[1]), jitter = std::atoi(argv[2]);
    Piles<int> piles;
    unsigned state = 2024;
    for (int i = 0; i < count; i++) {
        state = state * 214013u + 2531011u;
        piles.deal(count - i + static_cast<int>(state >> 16) % jitter);
    }
    const size_t longest = piles.count();
    std::vector<int> sorted;
    while (piles.count() > 0)
        sorted.push_back(piles.take());
    if (!std::is_sorted(sorted.begin(), sorted.end()))
        return 1;
    std::printf("%zu keys sorted, longest increasing subsequence %zu\n", sorted.size(), longest);
}
