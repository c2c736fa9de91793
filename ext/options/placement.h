// On which side a PHPUnit extension's subscribers run.
#pragma once

#include <algorithm>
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

inline Placement placementOfExtension(std::string_view className, const Placements& overrides) {
    static const Placements known{
        {R"(DAMA\DoctrineTestBundle\PHPUnit\PHPUnitExtension)", Placement::Worker},
        {R"(Ergebnis\PHPUnit\SlowTestDetector\Extension)", Placement::Parent},
        {R"(Qameta\Allure\PHPUnit\AllureExtension)", Placement::Worker},
        {R"(Symfony\Bridge\PhpUnit\SymfonyExtension)", Placement::Worker},
        {R"(Zenstruck\Foundry\PHPUnit\FoundryExtension)", Placement::Worker},
    };
    const auto bare = [](std::string_view name) { return name.substr(name.starts_with('\\') ? 1 : 0); };
    const auto sameLetter = [](unsigned char left, unsigned char right) {
        return std::tolower(left) == std::tolower(right);
    };
    for (const Placements* table : {&overrides, &known}) {
        for (const auto& [name, placement] : *table) {
            if (std::ranges::equal(bare(name), bare(className), sameLetter)) {
                return placement;
            }
        }
    }
    return Placement::Both;
}

}  // namespace tandem
