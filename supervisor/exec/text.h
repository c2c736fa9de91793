// Makes a worker's bytes safe to show.
#pragma once

#include <string>
#include <string_view>

namespace tandem {

/// Puts U+FFFD in place of what is not UTF-8.
std::string validUtf8(std::string_view bytes);

/// Valid UTF-8 in which what a terminal would obey, or XML forbids, is spelled out, as in `\u001b`.
/// Tabs stay, and so do line ends, as "\n".
std::string printableText(std::string_view bytes);

/// The same on one line.
std::string printableLine(std::string_view bytes);

}  // namespace tandem
