// Inserts keys in an AVL tree with subtree sizes, then selects every rank in turn.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <memory>

template <typename Key>
class AvlTree {
public:
    int rotations = 0;

    void insert(const Key &key) { insert(root_, key); }
    int height() const { return height(root_); }

    const Key &select(int rank) const {
        const Node *node = root_.get();
        for (int left; (left = size(node->child[0])) != rank;) {
            node = node->child[rank > left].get();
            if (rank > left)
                rank -= left + 1;
        }
        return node->key;
    }

private:
    struct Node;
    using Link = std::unique_ptr<Node>;
    struct Node {
        Key key;
        short height, size;
        Link child[2];
    };

    static int height(const Link &node) { return node ? node->height : 0; }
    static int size(const Link &node) { return node ? node->size : 0; }

    static void update(Node &node) {
        node.height = 1 + std::max(height(node.child[0]), height(node.child[1]));
        node.size = 1 + size(node.child[0]) + size(node.child[1]);
    }

    void lift(Link &node, int side) {
        Link risen = std::move(node->child[side]);
        node->child[side] = std::move(risen->child[!side]);
        update(*node);
        risen->child[!side] = std::move(node);
        node = std::move(risen);
        update(*node);
        rotations++;
    }

    void insert(Link &link, const Key &key) {
        if (!link) {
            link.reset(new Node{key, 1, 1, {}});
            return;
        }
        Node &node = *link;
        const int side = node.key < key;
        Link &grown = node.child[side];
        insert(grown, key);
        update(node);
        if (height(grown) - height(node.child[!side]) < 2)
            return;
        if (height(grown->child[!side]) > height(grown->child[side]))
            lift(grown, !side);
        lift(link, side);
    }

    Link root_;
};

int main(int argc, char **argv) {
    const int count = argc == 3 ? std::atoi(argv[1]) : 0;
    if (count < 1 || count > 1000) {
        std::fputs("usage: avl_order_statistics COUNT STRIDE\n", stderr);
        return 2;
    }
    AvlTree<int> tree;
    for (long i = 1, stride = std::atoi(argv[2]); i <= count; i++)
        tree.insert(i * stride % 1009);
    for (int rank = 1; rank < count; rank++)
        if (tree.select(rank) < tree.select(rank - 1))
            return 1;
    std::printf("median %d, height %d, %d rotations\n", tree.select(count / 2), tree.height(), tree.rotations);
}
