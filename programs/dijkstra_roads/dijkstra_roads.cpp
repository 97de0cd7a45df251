// Runs Dijkstra's algorithm with a priority queue on a ring road with random shortcuts and
// certifies the distances.
#include <cstdio>
#include <cstdlib>
#include <queue>
#include <vector>

struct Leg {
    int town, length;
    bool operator<(const Leg &other) const { return length > other.length; }
};

using Roads = std::vector<std::vector<Leg>>;

static std::vector<int> distances_from(const Roads &roads, int source) {
    std::vector<int> distance(roads.size(), 1 << 30);
    std::priority_queue<Leg> frontier;
    distance[source] = 0;
    frontier.push({source, 0});
    while (!frontier.empty()) {
        const Leg nearest = frontier.top();
        frontier.pop();
        if (nearest.length > distance[nearest.town])
            continue;
        for (const Leg &road : roads[nearest.town]) {
            const int through = nearest.length + road.length;
            if (through < distance[road.town]) {
                distance[road.town] = through;
                frontier.push({road.town, through});
            }
        }
    }
    return distance;
}

static bool no_shortcut_remains(const Roads &roads, const std::vector<int> &distance) {
    for (std::size_t town = 0; town < roads.size(); ++town)
        for (const Leg &road : roads[town])
            if (distance[town] + road.length < distance[road.town])
                return false;
    return true;
}

int main(int argc, char **argv) {
    const int towns = argc == 4 ? std::atoi(argv[1]) : 0;
    if (towns < 2) {
        std::fputs("usage: dijkstra_roads TOWNS ROADS_PER_TOWN SOURCES\n", stderr);
        return 2;
    }
    const int degree = std::atoi(argv[2]);
    Roads roads(towns);
    unsigned dice = 1959;
    for (int town = 0; town < towns; ++town) {
        roads[town].push_back({(town + 1) % towns, 20});
        for (int k = 1; k < degree; ++k) {
            dice = dice * 32310901u + 1013;
            roads[town].push_back({int(dice >> 18) % towns, 1 + int(dice >> 9) % 90});
        }
    }
    long total = 0;
    for (int source = std::atoi(argv[3]); source > 0; --source) {
        const auto distance = distances_from(roads, source % towns);
        if (!no_shortcut_remains(roads, distance))
            return 1;
        for (int d : distance)
            total += d;
    }
    std::printf("distances total %ld, all certified\n", total);
    return 0;
}
