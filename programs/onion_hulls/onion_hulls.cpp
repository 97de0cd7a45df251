// Peels a point set into nested convex hulls with Andrew's monotone chain.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

struct Point {
    int x, y;
    bool peeled;
    bool operator<(const Point &other) const { return x != other.x ? x < other.x : y < other.y; }
};

static long cross(const Point &o, const Point &a, const Point &b) {
    return long(a.x - o.x) * (b.y - o.y) - long(a.y - o.y) * (b.x - o.x);
}

// Marks one half of the hull and returns its share of twice the area.
template <typename Iterator>
static long half_hull(Iterator at, Iterator end) {
    std::vector<Point *> chain;
    for (; at != end; ++at) {
        while (chain.size() > 1 && cross(*chain[chain.size() - 2], *chain.back(), *at) <= 0)
            chain.pop_back();
        chain.push_back(&*at);
    }
    long area = 0;
    for (size_t i = 0; i < chain.size(); i++) {
        chain[i]->peeled = true;
        if (i > 0)
            area += cross(Point{}, *chain[i - 1], *chain[i]);
    }
    return area;
}

static std::vector<Point> scatter(size_t count, const std::string &shape) {
    std::vector<Point> points;
    for (unsigned long state = 3; points.size() < count;) {
        state = state * 6364136223846793005UL + 1442695040888963407UL;
        int x = int(state >> 54) - 512, y = int(state >> 40 & 1023) - 512;
        if (shape == "band")
            y = y / 16 + x * x / 400;
        if (shape != "disc" || x * x + y * y < 512 * 512)
            points.push_back({x, y, false});
    }
    return points;
}

int main(int argc, char **argv) {
    if (argc != 3 || std::atoi(argv[1]) < 3) {
        std::fputs("usage: onion_hulls POINTS square|disc|band\n", stderr);
        return 2;
    }
    std::vector<Point> points = scatter(std::atoi(argv[1]), argv[2]);
    std::sort(points.begin(), points.end());
    std::vector<long> areas;
    while (!points.empty()) {
        long lower = half_hull(points.begin(), points.end());
        areas.push_back(lower + half_hull(points.rbegin(), points.rend()));
        auto kept = std::remove_if(points.begin(), points.end(), [](const Point &p) { return p.peeled; });
        points.erase(kept, points.end());
    }
    std::printf("%zu layers, outer area %.1f\n", areas.size(), areas.front() / 2.0);
    return !std::is_sorted(areas.rbegin(), areas.rend());
}
