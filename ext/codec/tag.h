// The first byte of each encoded value. Recordings store these, so they never change.
#pragma once

#include <cstddef>
#include <cstdint>

namespace tandem {

enum class Tag : std::uint8_t {
    Unset = 0,
    Null = 1,
    False = 2,
    True = 3,
    Integer = 4,
    Float = 5,
    String = 6,       ///< Its bytes.
    NewString = 7,    ///< Its bytes; it also gets the next number in the table of strings.
    KnownString = 8,  ///< Its number.
    List = 9,         ///< A count, then values.
    Map = 10,         ///< A count, then keys and values.
    Object = 11,      ///< A class, then a value for each property slot. It gets the next number once it is whole.
    KnownObject = 12,
    EnumCase = 13,  ///< A class, then the name of the case.
    Special = 14,   ///< Whatever the codec's user writes.
};

inline constexpr std::size_t kMaxValueDepth = 512;
inline constexpr std::size_t kMaxKnownStrings = 4096;

}  // namespace tandem
