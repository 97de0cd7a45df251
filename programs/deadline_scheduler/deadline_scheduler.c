/* Schedules periodic tasks tick by tick, by earliest deadline, rate or least slack, and counts
 * missed deadlines. */
#include <stdio.h>
#include <stdlib.h>

struct task {
    int period, cost, remaining, deadline;
    int finished, missed, worst_response;
};

typedef int (*urgency)(const struct task *);

static int by_deadline(const struct task *t) {
    return t->deadline;
}

static int by_rate(const struct task *t) {
    return t->period;
}

static int by_slack(const struct task *t) {
    return t->deadline - t->remaining;
}

static void release_jobs(struct task *tasks, int count, int now) {
    for (struct task *t = tasks; t < tasks + count; t++)
        if (now % t->period == 0) {
            t->missed += t->remaining > 0;
            t->remaining = t->cost;
            t->deadline = now + t->period;
        }
}

static struct task *most_urgent(struct task *tasks, int count, urgency key) {
    struct task *best = NULL;
    for (struct task *t = tasks; t < tasks + count; t++)
        if (t->remaining > 0 && (!best || key(t) < key(best)))
            best = t;
    return best;
}

static void run_tick(struct task *t, int now) {
    if (--t->remaining > 0)
        return;
    int response = now + 1 - (t->deadline - t->period);
    t->finished++;
    if (response > t->worst_response)
        t->worst_response = response;
}

int main(int argc, char **argv) {
    struct task tasks[16] = {{0}}, *previous = NULL;
    int count = (argc - 3) / 2, idle = 0, preemptions = 0;
    if (count < 1 || count > 16) {
        fputs("usage: deadline_scheduler edf|rm|slack TICKS PERIOD COST...\n", stderr);
        return 2;
    }
    for (int i = 0; i < count; i++) {
        tasks[i].cost = atoi(argv[4 + 2 * i]);
        if ((tasks[i].period = atoi(argv[3 + 2 * i])) < 1)
            return 2;
    }
    urgency key = argv[1][0] == 'e' ? by_deadline : argv[1][0] == 'r' ? by_rate : by_slack;
    for (int now = 0, ticks = atoi(argv[2]); now < ticks; now++) {
        release_jobs(tasks, count, now);
        struct task *current = most_urgent(tasks, count, key);
        preemptions += previous && previous != current;
        if (current)
            run_tick(current, now);
        else
            idle++;
        previous = current && current->remaining ? current : NULL;
    }
    printf("%d idle ticks, %d preemptions\nfinished/missed/worst response:", idle, preemptions);
    for (int i = 0; i < count; i++)
        printf(" %d/%d/%d", tasks[i].finished, tasks[i].missed, tasks[i].worst_response);
    putchar('\n');
    return 0;
}
