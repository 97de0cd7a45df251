/* Inserts keys in a B-tree, splitting full pages on the way down, and looks them all up again. */
#include <stdio.h>
#include <stdlib.h>

struct page {
    short count, keys[7], below[8];
};

static struct page pages[1024];
static int page_count = 2, root = 1, degree;

static int position(const struct page *page, int key) {
    int i = 0;
    while (i < page->count && page->keys[i] < key)
        i++;
    return i;
}

static void put(struct page *page, int at, int key, int right) {
    for (int i = page->count++; i > at; i--) {
        page->keys[i] = page->keys[i - 1];
        page->below[i + 1] = page->below[i];
    }
    page->keys[at] = key;
    page->below[at + 1] = right;
}

static void split(struct page *parent, int at) {
    struct page *full = &pages[parent->below[at]], *fresh = &pages[page_count];
    full->count = fresh->count = degree - 1;
    for (int i = 0; i < degree; i++) {
        fresh->below[i] = full->below[degree + i];
        if (i < degree - 1)
            fresh->keys[i] = full->keys[degree + i];
    }
    put(parent, at, full->keys[degree - 1], page_count++);
}

static void insert(int key) {
    if (pages[root].count == 2 * degree - 1) {
        pages[page_count].below[0] = root;
        root = page_count++;
    }
    struct page *page = &pages[root];
    while (page->below[0]) {
        int at = position(page, key);
        if (pages[page->below[at]].count == 2 * degree - 1) {
            split(page, at);
            at += key > page->keys[at];
        }
        page = &pages[page->below[at]];
    }
    put(page, position(page, key), key, 0);
}

static int contains(int index, int key) {
    const struct page *page = &pages[index];
    int at = position(page, key);
    if (at < page->count && page->keys[at] == key)
        return 1;
    return page->below[at] && contains(page->below[at], key);
}

int main(int argc, char **argv) {
    int count = argc == 3 ? atoi(argv[1]) : 0;
    if (count < 1 || count > 1000 || (degree = atoi(argv[2])) < 2 || degree > 4) {
        fputs("usage: btree_index KEYS DEGREE(2-4)\n", stderr);
        return 2;
    }
    for (int i = 0; i < count; i++)
        insert(i * i * i % 8009);
    int found = 0;
    for (int i = 0; i < count + 100; i++)
        found += contains(root, (long)i * i * i % 8009);
    printf("%d keys found in %d pages\n", found, page_count - 1);
    return found != count;
}
