// Encrypts and decrypts a repetitive message with XTEA in one of three block modes.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <set>
#include <string>
#include <vector>

class Xtea {
public:
    explicit Xtea(unsigned cycles) : cycles_(cycles) {}

    uint64_t encrypt(uint64_t block) const {
        uint32_t left = block >> 32, right = block;
        for (uint32_t i = 0, sum = 0; i < cycles_; i++) {
            left += mix(right, sum, 0);
            sum += delta;
            right += mix(left, sum, 11);
        }
        return uint64_t{left} << 32 | right;
    }

    uint64_t decrypt(uint64_t block) const {
        uint32_t left = block >> 32, right = block;
        for (uint32_t i = 0, sum = delta * cycles_; i < cycles_; i++) {
            right -= mix(left, sum, 11);
            sum -= delta;
            left -= mix(right, sum, 0);
        }
        return uint64_t{left} << 32 | right;
    }

private:
    uint32_t mix(uint32_t half, uint32_t sum, int shift) const {
        return ((half << 4 ^ half >> 5) + half) ^ (sum + key_[sum >> shift & 3]);
    }

    static constexpr uint32_t delta = 0x9e3779b9;
    uint32_t key_[4] = {0x00010203, 0x04050607, 0x08090a0b, 0x0c0d0e0f};
    unsigned cycles_;
};

// A mode decides what is mixed into the next block. The base class is the electronic codebook.
struct Mode {
    virtual ~Mode() = default;
    virtual uint64_t feedback(uint64_t, uint64_t) const { return 0; }
};
struct Chained : Mode {
    uint64_t feedback(uint64_t, uint64_t cipher) const override { return cipher; }
};
struct Propagating : Mode {
    uint64_t feedback(uint64_t plain, uint64_t cipher) const override { return plain ^ cipher; }
};

static uint64_t message_block(size_t index) {
    return 0x4142434445464748 + index % 7;
}

int main(int argc, char **argv) {
    if (argc != 4 || std::atoi(argv[2]) < 1) {
        std::fputs("usage: xtea_block_modes ecb|cbc|pcbc BLOCKS CYCLES\n", stderr);
        return 2;
    }
    const std::string name = argv[1];
    Mode codebook;
    Chained chained;
    Propagating propagating;
    const Mode *mode = name == "cbc" ? &chained : name == "pcbc" ? &propagating : &codebook;
    const Xtea xtea(std::atoi(argv[3]));
    std::vector<uint64_t> cipher(std::atoi(argv[2]));
    for (uint64_t i = 0, carry = 0; i < cipher.size(); i++) {
        cipher[i] = xtea.encrypt(message_block(i) ^ carry);
        carry = mode->feedback(message_block(i), cipher[i]);
    }
    for (uint64_t i = 0, carry = 0; i < cipher.size(); i++) {
        uint64_t plain = xtea.decrypt(cipher[i]) ^ carry;
        if (plain != message_block(i))
            return 1;
        carry = mode->feedback(plain, cipher[i]);
    }
    const std::set<uint64_t> distinct(cipher.begin(), cipher.end());
    std::printf("%zu distinct blocks of %zu, first %016lx\n", distinct.size(), cipher.size(), cipher[0]);
}
