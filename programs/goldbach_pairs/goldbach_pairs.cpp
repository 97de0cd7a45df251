// Draws primes from an incremental sieve and counts the ways to write each even number as a
// sum of two.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <unordered_map>
#include <vector>

class PrimeStream {
public:
    int next() {
        for (;; candidate_ += 2) {
            auto marked = strides_.find(candidate_);
            if (marked == strides_.end())
                break;
            int stride = marked->second;
            strides_.erase(marked);
            int multiple = candidate_ + stride;
            while (strides_.count(multiple))
                multiple += stride;
            strides_.emplace(multiple, stride);
        }
        int prime = candidate_;
        strides_.emplace(prime * prime, 2 * prime);
        candidate_ += 2;
        return prime;
    }

private:
    std::unordered_map<int, int> strides_;
    int candidate_ = 3;
};

static int count_pairs(const std::vector<int> &primes, int even) {
    int low = 0;
    int high = int(std::lower_bound(primes.begin(), primes.end(), even) - primes.begin()) - 1;
    int pairs = 0;
    while (low <= high) {
        int sum = primes[low] + primes[high];
        pairs += sum == even;
        if (sum < even)
            ++low;
        else
            --high;
    }
    return pairs;
}

int main(int argc, char **argv) {
    const int top = argc == 3 ? std::atoi(argv[1]) & ~1 : 0;
    if (top < 6 || top > 40000) {
        std::fputs("usage: goldbach_pairs LARGEST_EVEN COUNT\n", stderr);
        return 2;
    }
    PrimeStream stream;
    std::vector<int> primes;
    for (int p = stream.next(); p < top; p = stream.next())
        primes.push_back(p);
    int fewest = top;
    int most = 0;
    for (int i = 0, count = std::atoi(argv[2]); i < count && top - 2 * i >= 6; ++i) {
        int pairs = count_pairs(primes, top - 2 * i);
        fewest = std::min(fewest, pairs);
        most = std::max(most, pairs);
    }
    std::printf("between %d and %d pairs for each even number\n", fewest, most);
    return fewest == 0;
}
