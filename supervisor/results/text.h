// Messages, names and durations as people read them.
#pragma once

#include <string>
#include <string_view>

namespace tandem {

/// `text` with U+FFFD in place of anything that is not UTF-8.
std::string validUtf8(std::string_view text);

/// `text` with its control characters spelt out as well, so that a terminal only shows it.
std::string printable(std::string_view text);

/// Such as "1 second" or "0.5 seconds", for a number that the user chose.
std::string spellSeconds(double seconds);

/// Such as "0.35 s", "12.3 s" or "4 min 5 s".
std::string spellDuration(double seconds);

}  // namespace tandem
