#include "supervisor/schedule/ramp.h"

#include <algorithm>

namespace tandem {

double delayOfNextStart(std::vector<double> ages, std::size_t cpus) {
    if (ages.size() < cpus) {
        return 0;
    }
    std::ranges::sort(ages);
    return std::max(kHeadStartSeconds - ages.at(cpus - 1), 0.0);
}

}  // namespace tandem
