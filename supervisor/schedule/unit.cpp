#include "supervisor/schedule/unit.h"

#include <unordered_map>

namespace tandem {

std::vector<Unit> gatherUnits(const std::vector<Part>& parts, const std::vector<std::size_t>& chosen,
                              const std::vector<double>& seconds) {
    std::vector<Unit> units;
    std::unordered_map<std::size_t, std::size_t> places;
    for (const std::size_t number : chosen) {
        const Part& part = parts[number];
        const auto [place, added] = places.try_emplace(part.unit, units.size());
        Unit& unit = added ? units.emplace_back() : units[place->second];
        unit.parts.push_back(number);
        unit.seconds += seconds[number];
        unit.locks.insert(part.locks.begin(), part.locks.end());
        unit.exclusive = unit.exclusive || part.exclusive;
    }
    return units;
}

}  // namespace tandem
