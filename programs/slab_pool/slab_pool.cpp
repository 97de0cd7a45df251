// Allocates objects from size-class slabs with occupancy bitmaps and recycles slabs that become
// empty.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

class SlabPool {
public:
    struct Handle {
        short slab = -1, slot = 0;
    };
    int formatted = 0;

    Handle allocate(int bytes) {
        int size = 8;
        while (size < bytes)
            size *= 2;
        const short index = slab_for(size);
        Slab &slab = slabs_[index];
        short slot = 0;
        while (slab.occupied >> slot & 1)
            slot++;
        slab.occupied |= 1u << slot;
        return {index, slot};
    }

    void release(Handle handle) {
        if (handle.slab < 0)
            return;
        Slab &slab = slabs_[handle.slab];
        if (!(slab.occupied >> handle.slot & 1))
            std::exit(1);
        slab.occupied ^= 1u << handle.slot;
        if (slab.occupied == 0)
            slab.object_size = 0;
    }

    int count(bool in_use) const {
        int found = 0;
        for (const Slab &slab : slabs_)
            found += (slab.occupied != 0) == in_use;
        return found;
    }

private:
    static constexpr int slab_bytes = 256;
    struct Slab {
        int object_size = 0;
        uint32_t occupied = 0;
        bool full() const { return occupied == UINT32_MAX >> (32 - slab_bytes / object_size); }
    };

    size_t slab_for(int size) {
        const size_t count = slabs_.size();
        size_t idle = count;
        for (size_t i = 0; i < count; i++) {
            const Slab &slab = slabs_[i];
            if (slab.object_size == size && !slab.full())
                return i;
            if (slab.object_size == 0)
                idle = i;
        }
        if (idle == count)
            slabs_.emplace_back();
        slabs_[idle].object_size = size;
        formatted++;
        return idle;
    }

    std::vector<Slab> slabs_;
};

int main(int argc, char **argv) {
    const int largest = argc == 4 ? std::atoi(argv[3]) : 0;
    if (largest < 1 || largest > 256 || std::atoi(argv[2]) < 1) {
        std::fputs("usage: slab_pool REQUESTS LIVE_OBJECTS LARGEST\n", stderr);
        return 2;
    }
    SlabPool pool;
    std::vector<SlabPool::Handle> live(std::atoi(argv[2]));
    uint32_t noise = 2463534242;
    for (int left = std::atoi(argv[1]); left > 0; left--) {
        noise = noise * 1812433253 + 3;
        auto &handle = live[(noise >> 20) % live.size()];
        pool.release(handle);
        handle = pool.allocate(1 + (noise >> 10) % largest);
    }
    for (auto handle : live)
        pool.release(handle);
    std::printf("%d slabs reserved, formatted %d times\n", pool.count(false), pool.formatted);
    return pool.count(true);
}
