// Passes a noisy square wave through a chain of averaging, resonant, echo and limiting stages
// and measures its level.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <vector>

struct Stage {
    virtual ~Stage() = default;
    virtual float process(float sample) = 0;
};

class Average : public Stage {
    float window_[8] = {};
    float sum_ = 0;
    unsigned next_ = 0;
    float process(float sample) override {
        float &oldest = window_[next_++ % 8];
        sum_ += sample - oldest;
        oldest = sample;
        return sum_ / 8;
    }
};

class Resonator : public Stage {
    float first_ = 0, second_ = 0;
    float process(float sample) override {
        const float out = 0.05f * sample + first_;
        first_ = second_ + 1.8f * out;
        second_ = -0.05f * sample - 0.9f * out;
        return out;
    }
};

class Echo : public Stage {
    std::vector<float> line_ = std::vector<float>(53);
    std::size_t at_ = 0;
    float process(float sample) override {
        at_ = (at_ + 1) % line_.size();
        return line_[at_] = sample + 0.6f * line_[at_];
    }
};

class Limiter : public Stage {
    float envelope_ = 0;
    float process(float sample) override {
        const float level = std::fabs(sample);
        envelope_ += (level - envelope_) * (level > envelope_ ? 0.5f : 0.01f);
        return envelope_ > 0.5f ? sample * 0.5f / envelope_ : sample;
    }
};

static std::unique_ptr<Stage> make_stage(char letter) {
    switch (letter) {
    case 'a':
        return std::make_unique<Average>();
    case 'r':
        return std::make_unique<Resonator>();
    case 'e':
        return std::make_unique<Echo>();
    default:
        return std::make_unique<Limiter>();
    }
}

int main(int argc, char **argv) {
    if (argc != 4 || std::atoi(argv[3]) < 2) {
        std::fputs("usage: filter_chain STAGES SAMPLES PERIOD (stages from a, r, e, l)\n", stderr);
        return 2;
    }
    std::vector<std::unique_ptr<Stage>> chain;
    for (const char *letter = argv[1]; *letter; ++letter)
        chain.push_back(make_stage(*letter));
    const int samples = std::atoi(argv[2]);
    const int period = std::atoi(argv[3]);
    unsigned hiss = 22222;
    double power = 0;
    float peak = 0;
    bool high = false;
    int crossings = 0;
    for (int t = 0; t < samples; ++t) {
        hiss = hiss * 196314165u + 907633515u;
        float sample = (t % period < period / 2 ? 0.75f : -1.25f) + (hiss >> 24) / 512.0f;
        for (auto &stage : chain)
            sample = stage->process(sample);
        if (high ? sample < -0.01f : sample > 0.01f) {
            high = !high;
            ++crossings;
        }
        power += sample * sample;
        peak = std::max(peak, std::fabs(sample));
    }
    std::printf("rms %.3f, peak %.3f, %d crossings\n", std::sqrt(power / samples), peak, crossings);
    return 0;
}
