/* Replays one page-reference string under FIFO, LRU, clock and optimal replacement and counts
 * the faults. */
#include <stdio.h>
#include <stdlib.h>

enum policy { FIFO, LRU, CLOCK, OPTIMAL, POLICIES };
struct frame {
    int page, stamp;
};
static unsigned char trace[2000];
static int length, frame_count;

static int next_use(int now) {
    int later = now + 1;
    while (later < length && trace[later] != trace[now])
        later++;
    return later;
}

static int lowest_stamp(const struct frame *frames) {
    int victim = 0;
    for (int i = 1; i < frame_count; i++)
        if (frames[i].stamp < frames[victim].stamp)
            victim = i;
    return victim;
}

static int sweep_hand(struct frame *frames, int *hand) {
    for (;;) {
        *hand = (*hand + 1) % frame_count;
        if (!frames[*hand].stamp)
            return *hand;
        frames[*hand].stamp = 0;
    }
}

static int count_faults(enum policy policy) {
    struct frame frames[32] = {{0, 0}};
    int faults = 0, hand = 0;
    for (int now = 0; now < length; now++) {
        int at = 0;
        while (at < frame_count && frames[at].page != trace[now])
            at++;
        if (at == frame_count) {
            at = policy == CLOCK ? sweep_hand(frames, &hand) : lowest_stamp(frames);
            frames[at] = (struct frame){trace[now], ++faults};
        }
        if (policy != FIFO)
            frames[at].stamp = policy == OPTIMAL ? 1 + length - next_use(now) : now + 1;
    }
    return faults;
}

int main(int argc, char **argv) {
    if (argc != 4 || (length = atoi(argv[1])) > 2000 || (frame_count = atoi(argv[2])) < 1 || frame_count > 32) {
        fputs("usage: page_replacement REFERENCES FRAMES LOCAL_PERCENT\n", stderr);
        return 2;
    }
    unsigned r = 1966, locality = atoi(argv[3]);
    for (int i = 0; i < length; i++) {
        r = r * 663608941 + 1;
        trace[i] = 1 + ((r >> 7) % 100 < locality ? i / 60 + (r >> 20) % 6 : (r >> 20) % 40);
    }
    int faults[POLICIES];
    for (enum policy p = FIFO; p < POLICIES; p++)
        faults[p] = count_faults(p);
    printf("faults: fifo %d, lru %d, clock %d, optimal %d\n", faults[FIFO], faults[LRU], faults[CLOCK], faults[OPTIMAL]);
    return faults[OPTIMAL] > faults[LRU];
}
