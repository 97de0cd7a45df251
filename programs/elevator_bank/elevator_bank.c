/* Simulates lifts that sweep up and down a building until every passenger has been delivered. */
#include <stdio.h>
#include <stdlib.h>

enum { WAITING = -1, MAX_ACTIVE = 40, CAPACITY = 6 };
struct rider {
    int from, to, since, car;
};
struct car {
    int floor, direction, load;
};
static struct rider riders[MAX_ACTIVE];
static int active, delivered, now;
static long journey_time;

static int exchange_riders(struct car *car, int id) {
    int stopped = 0;
    for (int i = active - 1; i >= 0; i--) {
        struct rider *r = &riders[i];
        if (r->car == id && r->to == car->floor) {
            journey_time += now - r->since;
            delivered++;
            car->load--;
            *r = riders[--active];
            stopped = 1;
        } else if (r->car == WAITING && r->from == car->floor && car->load < CAPACITY &&
                   (r->to - r->from) * car->direction > 0) {
            r->car = id;
            car->load++;
            stopped = 1;
        }
    }
    return stopped;
}

static int work_ahead(const struct car *car, int id) {
    for (int i = 0; i < active; i++) {
        int goal = riders[i].car == id ? riders[i].to : riders[i].car == WAITING ? riders[i].from : car->floor;
        if ((goal - car->floor) * car->direction > 0)
            return 1;
    }
    return 0;
}

static void maybe_arrive(int floors, int lobby_percent) {
    static unsigned long state = 1854;
    state = state * 1181783497276652981UL + 1;
    if (state >> 62 || active == MAX_ACTIVE)
        return;
    int from = (int)((state >> 20) % 100) < lobby_percent ? 0 : (state >> 32) % floors;
    riders[active++] = (struct rider){from, (from + 1 + (state >> 44) % (floors - 1)) % floors, now, WAITING};
}

int main(int argc, char **argv) {
    int floors = argc == 5 ? atoi(argv[1]) : 0, count = argc == 5 ? atoi(argv[2]) : 0;
    if (floors < 2 || count < 1 || count > 8) {
        fputs("usage: elevator_bank FLOORS CARS PASSENGERS LOBBY_PERCENT\n", stderr);
        return 2;
    }
    struct car cars[8];
    for (int id = 0; id < count; id++)
        cars[id] = (struct car){id * floors / count, 1, 0};
    for (int passengers = atoi(argv[3]), lobby = atoi(argv[4]); delivered < passengers; now++) {
        if (delivered + active < passengers)
            maybe_arrive(floors, lobby);
        for (int id = 0; id < count; id++) {
            if (exchange_riders(&cars[id], id))
                continue;
            if (work_ahead(&cars[id], id))
                cars[id].floor += cars[id].direction;
            else
                cars[id].direction *= -1;
        }
    }
    printf("%d delivered by tick %d, total journey time %ld\n", delivered, now, journey_time);
    return 0;
}
