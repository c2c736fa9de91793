// Selections, as tests make and compare them.
#pragma once

#include "ext/phpunit/selection.h"
#include "tests/unit/support/dice.h"

namespace tandem {

/// Up to five methods, named "test0" and so on, each with some of its data sets in some order.
inline Selection randomSelection(Dice& dice, const std::string& key) {
    Selection selection{key, 0, {}};
    for (std::size_t left = dice.roll(1, 5); left > 0; --left) {
        SelectedMethod method{"test" + std::to_string(selection.methods.size()), dice.oneIn(2) ? dice.roll(1, 20) : 0};
        method.namesHash = dice.roll(1, SIZE_MAX);
        method.dataHash = dice.roll(1, SIZE_MAX);
        for (std::uint64_t index = 0; index < std::max<std::uint64_t>(method.provided, 1); ++index) {
            method.tests.push_back({index, dice.bytes(dice.roll(0, 3)), dice.roll(1, SIZE_MAX)});
        }
        dice.shuffle(method.tests);
        method.tests.resize(dice.roll(1, method.tests.size()));
        selection.methods.push_back(std::move(method));
    }
    return selection;
}

/// Such as "A@2 testOne#2,3 testTwo#0".
inline std::string outlineOf(const Selection& selection) {
    std::string outline = selection.key + '@' + std::to_string(selection.first);
    for (const SelectedMethod& method : selection.methods) {
        outline += ' ' + method.name;
        for (char separator = '#'; const SelectedTest& test : method.tests) {
            outline += separator + std::to_string(test.index);
            separator = ',';
        }
    }
    return outline;
}

}  // namespace tandem
