// Fills a growing two-table cuckoo hash set and checks that exactly the inserted keys are found.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <utility>
#include <vector>

// The zero key marks an empty slot.
template <typename Key>
class CuckooSet {
public:
    long evictions = 0;

    bool contains(Key key) const {
        return slots_[index(key, 0)] == key || slots_[index(key, 1)] == key;
    }

    void insert(Key key) {
        for (int kick = 0; kick < 24; kick++) {
            std::swap(key, slots_[index(key, kick % 2)]);
            if (key == Key{})
                return;
            evictions++;
        }
        grow();
        insert(key);
    }

    size_t capacity() const { return slots_.size(); }

private:
    size_t index(Key key, int table) const {
        uint64_t mixed = (key + salt_) * (table ? 0xbf58476d1ce4e5b9 : 0x94d049bb133111eb);
        mixed = (mixed ^ mixed >> 31) * 0x9e3779b97f4a7c15;
        return (mixed >> 32) % (slots_.size() / 2) * 2 + table;
    }

    void grow() {
        std::vector<Key> old(slots_.size() * 3 / 2);
        old.swap(slots_);
        salt_ += 1000003;
        for (Key key : old)
            if (key != Key{})
                insert(key);
    }

    std::vector<Key> slots_ = std::vector<Key>(8);
    uint64_t salt_ = 0;
};

int main(int argc, char **argv) {
    if (argc != 3 || std::atoi(argv[2]) < 1) {
        std::fputs("usage: cuckoo_hash_set KEYS STRIDE\n", stderr);
        return 2;
    }
    const uint32_t count = std::atoi(argv[1]), stride = std::atoi(argv[2]);
    CuckooSet<uint32_t> set;
    for (uint32_t i = 1; i <= count; i++)
        if (!set.contains(i * stride))
            set.insert(i * stride);
    for (uint32_t i = 1; i <= 2 * count; i++)
        if (set.contains(i * stride) != (i <= count))
            return 1;
    std::printf("%u keys in %zu slots after %ld evictions\n", count, set.capacity(), set.evictions);
}
