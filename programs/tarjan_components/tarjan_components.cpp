// Finds the strongly connected components of a random digraph and checks their topological
// order.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

using Graph = std::vector<std::vector<int>>;

class Tarjan {
public:
    std::vector<int> component, sizes;

    explicit Tarjan(const Graph &graph) : component(graph.size(), -1), graph_(graph), order_(graph.size()) {
        for (size_t v = 0; v < graph.size(); v++)
            if (!order_[v])
                visit(v);
    }

private:
    int visit(int v) {
        int low = order_[v] = ++clock_;
        stack_.push_back(v);
        for (int w : graph_[v])
            if (component[w] < 0)
                low = std::min(low, order_[w] ? order_[w] : visit(w));
        if (low == order_[v]) {
            int size = 0;
            for (; component[v] < 0; size++) {
                component[stack_.back()] = sizes.size();
                stack_.pop_back();
            }
            sizes.push_back(size);
        }
        return low;
    }

    const Graph &graph_;
    std::vector<int> order_, stack_;
    int clock_ = 0;
};

int main(int argc, char **argv) {
    const int vertices = argc == 3 ? std::atoi(argv[1]) : 0;
    if (vertices < 1) {
        std::fputs("usage: tarjan_components VERTICES EDGES\n", stderr);
        return 2;
    }
    auto pick = [state = 12u, vertices]() mutable {
        state = state * 1664525u + 1013904223u;
        return (state >> 12) % vertices;
    };
    Graph graph(vertices);
    const int edges = std::atoi(argv[2]);
    std::printf("components as edges arrive:");
    for (int added = 0, stage = 1; stage <= 6; stage++) {
        for (; added < edges / 6 * stage; added++) {
            unsigned from = pick();
            graph[from].push_back(pick());
        }
        Tarjan found(graph);
        for (int v = 0; v < vertices; v++)
            for (int w : graph[v])
                if (found.component[w] > found.component[v])
                    return 1;
        std::printf(" %zu", found.sizes.size());
    }
    std::puts("");
}
