// Cuts the selected tests into parts, and joins parts into units. It decides from plain values.
#pragma once

#include <map>

#include "ext/phpunit/needs.h"
#include "ext/phpunit/selection.h"

namespace tandem {

struct ClassToRun {
    Selection selection;
    std::string name;                   ///< Of the class, or empty for a PHPT file.
    std::vector<phpunit::Needs> needs;  ///< Of each selected method.
    bool splittable = false;
    std::size_t group = 0;  ///< Classes with the same number other than 0 share a unit.
};

struct PartToRun {
    std::size_t classIndex = 0;
    std::size_t unit = 0;
    Selection selection;
    std::set<std::string> locks;
    bool exclusive = false;
};

struct Cutting {
    unsigned workers = 1;
    std::map<std::string, double> seconds;  ///< By key, where known.
    bool joinByMethodName = false;          ///< See confusesMethodsByName().
};

/// The parts in suite order. It also marks the methods that others depend on.
std::vector<PartToRun> cutIntoParts(std::vector<ClassToRun>& classes, const Cutting& cutting);

}  // namespace tandem
