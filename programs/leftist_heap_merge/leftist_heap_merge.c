/* Merges arithmetic progressions in increasing order with a leftist heap and counts the values
 * that coincide. */
#include <stdio.h>
#include <stdlib.h>

typedef struct stream {
    struct stream *left, *right;
    long value;
    short step, rank;
} stream;

static int rank_of(const stream *heap) {
    return heap ? heap->rank : 0;
}

static stream *merge(stream *a, stream *b) {
    if (!a)
        return b;
    if (!b)
        return a;
    if (b->value < a->value)
        return merge(b, a);
    stream *joined = merge(a->right, b);
    if (rank_of(a->left) < joined->rank) {
        a->right = a->left;
        a->left = joined;
    } else {
        a->right = joined;
    }
    a->rank = rank_of(a->right) + 1;
    return a;
}

static stream *advance_smallest(stream *heap) {
    stream *rest = merge(heap->left, heap->right);
    heap->value += heap->step;
    heap->left = heap->right = NULL;
    heap->rank = 1;
    return merge(rest, heap);
}

static int is_leftist(const stream *heap, long floor) {
    if (!heap)
        return 1;
    return heap->value >= floor && rank_of(heap->left) >= rank_of(heap->right) &&
           is_leftist(heap->left, heap->value) && is_leftist(heap->right, heap->value);
}

int main(int argc, char **argv) {
    int count = argc == 3 ? atoi(argv[1]) : 0;
    if (count < 1 || count > 1000) {
        fputs("usage: leftist_heap_merge STREAMS VALUES\n", stderr);
        return 2;
    }
    stream *streams = malloc(count * sizeof *streams), *heap = NULL;
    if (!streams)
        return 1;
    for (int i = 0; i < count; i++) {
        streams[i] = (stream){.value = i * 7 % 19, .step = 11 + 3 * i, .rank = 1};
        heap = merge(heap, &streams[i]);
    }
    long last = -1, repeats = 0;
    for (int left = atoi(argv[2]); left > 0; left--) {
        if (left % 16 == 0 && !is_leftist(heap, last))
            return 1;
        repeats += heap->value == last;
        last = heap->value;
        heap = advance_smallest(heap);
    }
    printf("reached %ld with %ld repeats\n", last, repeats);
    free(streams);
    return 0;
}
