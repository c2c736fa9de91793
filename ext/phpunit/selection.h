// Which tests of a class run, and in what order: what the parent tells a worker, by position and by name.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tandem {

struct SelectedTest {
    std::uint64_t index = 0;  ///< Among the method's data sets, in the provider's order.
    std::string name;         ///< Of the data set.
    std::uint64_t data = 0;   ///< A hash of the data set, if its class may be split.
};

struct SelectedMethod {
    std::string name;
    std::uint64_t provided = 0;   ///< How many data sets the provider gave, or 0 without a provider.
    std::uint64_t namesHash = 0;  ///< Of all their names, in any order.
    std::uint64_t dataHash = 0;   ///< The sum of all their hashes.
    bool isProducer = false;      ///< Another test depends on it.
    std::vector<SelectedTest> tests;

    /// The same method with `count` of its tests.
    [[nodiscard]] SelectedMethod slice(std::uint64_t from, std::uint64_t count) const;
};

/// The `spec` of a part. Recordings store it.
struct Selection {
    std::string key;
    std::uint64_t first = 0;  ///< The position of the first test within its class.
    std::vector<SelectedMethod> methods;

    [[nodiscard]] std::string toBytes() const;
    static Selection fromBytes(std::span<const std::uint8_t> bytes);

    /// The tests at positions `from` to `to - 1`.
    [[nodiscard]] Selection slice(std::uint64_t from, std::uint64_t to) const;

    /// Adds the slice that follows this one.
    void append(Selection next);

    [[nodiscard]] std::uint64_t size() const;

    /// Independent of order and of data-set names. The digests of slices add up to that of the whole.
    [[nodiscard]] std::uint64_t digest() const;
};

}  // namespace tandem
