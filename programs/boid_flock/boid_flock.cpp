// Steers a flock by cohesion, alignment and separation and reports how well its headings line
// up.
#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

struct Vec {
    float x = 0, y = 0;
    Vec operator+(Vec o) const { return {x + o.x, y + o.y}; }
    Vec operator-(Vec o) const { return {x - o.x, y - o.y}; }
    Vec operator*(float k) const { return {x * k, y * k}; }
    float square() const { return x * x + y * y; }
};

struct Boid {
    Vec place, heading;
};

class Flock {
public:
    Flock(int size, float sight) : sight_(sight) {
        for (int i = 0; i < size; ++i)
            boids_.push_back({{i % 5 * 2.0f, i / 5 * 2.0f}, {i * 5 % 7 - 3.0f, i * 3 % 5 - 1.5f}});
    }

    void tick() {
        std::vector<Boid> next;
        next.reserve(boids_.size());
        for (const Boid &boid : boids_) {
            Vec heading = boid.heading + steering(boid);
            heading = heading * (1 / std::sqrt(heading.square()));
            next.push_back({boid.place + heading * 0.3f, heading});
        }
        boids_.swap(next);
    }

    float order() const {
        Vec sum;
        for (const Boid &boid : boids_)
            sum = sum + boid.heading;
        return std::sqrt(sum.square()) / boids_.size();
    }

private:
    Vec steering(const Boid &self) const {
        Vec follow, avoid;
        int seen = 0;
        for (const Boid &other : boids_) {
            const Vec offset = other.place - self.place;
            const float square = offset.square();
            if (&other == &self || square > sight_ * sight_)
                continue;
            ++seen;
            follow = follow + offset * 0.03f + (other.heading - self.heading) * 0.1f;
            if (square < 1)
                avoid = avoid - offset * (0.1f / (square + 0.1f));
        }
        return seen ? follow * (1.0f / seen) + avoid : Vec{};
    }

    std::vector<Boid> boids_;
    float sight_;
};

int main(int argc, char **argv) {
    if (argc != 4) {
        std::fputs("usage: boid_flock BOIDS TICKS SIGHT\n", stderr);
        return 1;
    }
    Flock flock(std::stoi(argv[1]), std::stof(argv[3]));
    flock.tick();
    const float first = flock.order();
    for (int left = std::stoi(argv[2]); left > 1; --left)
        flock.tick();
    std::printf("alignment %.2f at first, %.2f at last\n", first, flock.order());
    return 0;
}
