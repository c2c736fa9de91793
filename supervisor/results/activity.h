// What a slot is doing at the moment.
#pragma once

#include <optional>
#include <string>

namespace tandem {

struct Activity {
    std::string name;  ///< Empty if the slot is idle or between parts.
    double since = 0;
    std::optional<std::size_t> unit{};
    double unitSince = 0;
};

}  // namespace tandem
