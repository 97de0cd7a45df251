// Builds Walker's alias table for a discrete distribution and measures how closely its samples
// follow the weights.
#include <cmath>
#include <cstdio>
#include <numeric>
#include <random>
#include <string>
#include <vector>

class AliasTable {
public:
    AliasTable(const std::vector<long> &weights, long total) : total_(total) {
        std::vector<int> light, heavy;
        for (long weight : weights) {
            const int index = int(columns_.size());
            columns_.push_back({weight * long(weights.size()), index});
            (columns_.back().keep < total ? light : heavy).push_back(index);
        }
        while (!light.empty() && !heavy.empty()) {
            Column &poor = columns_[light.back()];
            Column &rich = columns_[heavy.back()];
            light.pop_back();
            poor.alias = heavy.back();
            rich.keep -= total - poor.keep;
            if (rich.keep < total) {
                light.push_back(heavy.back());
                heavy.pop_back();
            }
        }
    }

    template <class Engine> int operator()(Engine &engine) const {
        const int index = int(engine() % columns_.size());
        return long(engine() % total_) < columns_[index].keep ? index : columns_[index].alias;
    }

private:
    struct Column {
        long keep;
        int alias;
    };
    std::vector<Column> columns_;
    long total_;
};

int main(int argc, char **argv) {
    if (argc != 4 || std::stoi(argv[2]) < 1) {
        std::fputs("usage: alias_sampler zipf|ramp|spikes OUTCOMES DRAWS\n", stderr);
        return 2;
    }
    const std::string shape = argv[1];
    const int outcomes = std::stoi(argv[2]);
    const int draws = std::stoi(argv[3]);
    std::vector<long> weights;
    for (int i = 1; i <= outcomes; ++i)
        weights.push_back(shape == "zipf" ? 10000 / i : shape == "ramp" ? i : i % 5 ? 1 : 50);
    const long total = std::accumulate(weights.begin(), weights.end(), 0L);
    const AliasTable table(weights, total);
    std::minstd_rand0 engine;
    std::vector<int> seen(outcomes);
    for (int i = 0; i < draws; ++i)
        ++seen[table(engine)];
    double distance = 0;
    for (int i = 0; i < outcomes; ++i)
        distance += std::fabs(double(seen[i]) / draws - double(weights[i]) / total) / 2;
    std::printf("total variation distance %.4f\n", distance);
    return distance > 0.2;
}
