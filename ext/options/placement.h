// On which side a PHPUnit extension's subscribers run.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace tandem {

enum class Placement : std::uint8_t { Worker, Parent, Both };
inline constexpr std::array<std::string_view, 3> kPlacementNames{"worker", "parent", "both"};

/// By the name of an extension's bootstrap class.
using Placements = std::map<std::string, Placement>;

Placement placementOfExtension(std::string_view className, const Placements& overrides);

}  // namespace tandem
