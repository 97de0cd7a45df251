// Groups generated words into anagram classes with an ordered map and reports the largest class.
#include <array>
#include <cstdlib>
#include <iostream>
#include <map>
#include <string>
#include <vector>

static std::string signature(const std::string &word) {
    std::array<int, 32> counts{};
    for (char letter : word)
        counts[letter & 31]++;
    std::string sorted;
    for (int i = 1; i <= 26; i++)
        if (counts[i])
            sorted.append(counts[i], static_cast<char>('a' + i - 1));
    return sorted;
}

class WordSource {
public:
    WordSource(std::string letters, unsigned longest) : letters_(std::move(letters)), longest_(longest) {}

    std::string next() {
        std::string word;
        for (unsigned left = longest_ - roll(3); left > 0; left--)
            word += letters_[roll(letters_.size())];
        return word;
    }

private:
    unsigned roll(unsigned sides) {
        state_ = state_ * 25214903917ULL + 11;
        return (state_ >> 24) % sides;
    }

    std::string letters_;
    unsigned longest_;
    unsigned long long state_ = 77;
};

int main(int argc, char **argv) {
    if (argc != 4 || !*argv[2] || std::atoi(argv[3]) < 3) {
        std::cerr << "usage: anagram_classes WORDS LETTERS LONGEST\n";
        return 2;
    }
    WordSource source(argv[2], std::atoi(argv[3]));
    std::map<std::string, std::vector<std::string>> classes;
    for (int left = std::atoi(argv[1]); left > 0; left--) {
        std::string word = source.next();
        classes[signature(word)].push_back(word);
    }
    std::string largest;
    size_t most = 0, total = 0;
    for (const auto &[key, words] : classes) {
        total += words.size();
        if (words.size() > most) {
            most = words.size();
            largest = key;
        }
    }
    std::cout << total << " words in " << classes.size() << " classes; " << largest << " has " << most << '\n';
}
