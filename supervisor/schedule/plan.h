// The plan: what there is to run, in suite order. See docs/protocol.md for the words.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace tandem {

struct Part {
    std::string key;
    std::string file;
    std::size_t unit = 0;     ///< Units are numbered from 0 by their first part.
    std::uint64_t first = 0;  ///< The position of its first test within its class.
    std::uint64_t tests = 0;
    std::uint64_t digest = 0;
    std::vector<std::string> locks;
    bool exclusive = false;
    std::string spec;  ///< Opaque. From the parent, it is a MessagePack value.
};

/// Whose tests they are. Only PHPUnit's have classes, locks and a history.
enum class Runner : std::uint8_t { Phpunit, Other };

struct Plan {
    std::vector<Part> parts;
    bool ordered = false;
    std::string cacheDirectory;  ///< May be empty.
    std::map<std::string, std::string> identity;
    Runner runner = Runner::Phpunit;
};

}  // namespace tandem
