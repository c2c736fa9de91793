// A hash that is the same on every machine and in every release, for digests that are stored or compared.
#pragma once

#include <cstdint>
#include <string_view>

namespace tandem {

inline constexpr std::uint64_t kHashSeed = 0xcbf29ce484222325;

/// FNV-1a. Pass an earlier result as `hash` to continue it.
constexpr std::uint64_t stableHash(std::string_view bytes, std::uint64_t hash = kHashSeed) {
    for (const char byte : bytes) {
        hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
    }
    return hash;
}

}  // namespace tandem
