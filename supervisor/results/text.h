// Names and durations as people read them.
#pragma once

#include <string>
#include <string_view>

namespace tandem {

/// `text` with its control characters and invalid UTF-8 spelt out, so that a terminal only shows it.
std::string printable(std::string_view text);

/// Such as "1 second" or "0.5 seconds", for a number that the user chose.
std::string spellSeconds(double seconds);

/// Such as "0.35 s", "12.3 s" or "4 min 5 s".
std::string spellDuration(double seconds);

}  // namespace tandem
