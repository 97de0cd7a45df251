// Tracks the running median of a drifting stream with a pair of binary heaps.
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <vector>

template <typename Before>
class Heap {
public:
    size_t size() const { return items_.size(); }
    int top() const { return items_.front(); }

    void push(int item) {
        size_t hole = size();
        items_.push_back(item);
        for (; hole > 0 && before_(item, items_[(hole - 1) / 2]); hole = (hole - 1) / 2)
            items_[hole] = items_[(hole - 1) / 2];
        items_[hole] = item;
    }

    int pop() {
        const int first = top(), item = items_.back();
        size_t hole = 0;
        for (size_t child = 1; child + 1 < size(); child = 2 * hole + 1) {
            child += before_(items_[child + 1], items_[child]);
            if (!before_(items_[child], item))
                break;
            items_[hole] = items_[child];
            hole = child;
        }
        items_[hole] = item;
        items_.pop_back();
        return first;
    }

private:
    std::vector<int> items_;
    Before before_;
};

int main(int argc, char **argv) {
    const int count = argc == 3 ? std::atoi(argv[1]) : 0;
    if (count < 2) {
        std::fputs("usage: two_heap_median COUNT DRIFT\n", stderr);
        return 2;
    }
    const int drift = std::atoi(argv[2]);
    Heap<std::greater<int>> lower;
    Heap<std::less<int>> upper;
    long total = 0, noise = 42;
    for (int i = 0; i < count; i++) {
        noise = noise * 16807 % 2147483647;
        lower.push(noise % 1000 + i * drift);
        upper.push(lower.pop());
        if (upper.size() > lower.size())
            lower.push(upper.pop());
        total += lower.top();
    }
    std::printf("final median %d, running medians sum to %ld\n", lower.top(), total);
    return lower.top() > upper.top();
}
