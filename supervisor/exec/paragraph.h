// Makes a worker's text of several lines safe to show.
#pragma once

#include <string>
#include <string_view>

namespace tandem {

/// As printable(), but tabs stay, and so do line ends, as "\n".
std::string printableParagraph(std::string_view text);

}  // namespace tandem
