// Seeded randomness for property tests.
#pragma once

#include <algorithm>
#include <random>
#include <string>

namespace tandem {

class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    /// From `least` to `most`, both included.
    std::size_t roll(std::size_t least, std::size_t most) { return least + engine_() % (most - least + 1); }
    bool oneIn(std::size_t count) { return roll(1, count) == 1; }

    std::string bytes(std::size_t count) {
        std::string bytes(count, '\0');
        std::generate(bytes.begin(), bytes.end(), [this] { return static_cast<char>(engine_()); });
        return bytes;
    }

    template <typename List>
    void shuffle(List& list) {
        std::shuffle(list.begin(), list.end(), engine_);
    }

private:
    std::mt19937_64 engine_;
};

}  // namespace tandem
