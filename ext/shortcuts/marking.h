// What PHPUnit's parser would find on a method, where that can be told without asking it.
#pragma once

#include "ext/shortcuts/shortcut.h"

namespace tandem::shortcuts {

enum class Marking : std::uint8_t { Nothing, OnlyTest, Other };

/// Not so once a project has put in a parser of its own, which may give any method any metadata.
bool parserIsPhpunits();

/// `method` is one of `type`'s, or null.
Marking markingOf(const zend_class_entry* type, const zend_function* method);

/// `sources`, and the code that a shortcut relies on by using markings.
std::vector<Source> withMarkingSources(std::vector<Source> sources);

}  // namespace tandem::shortcuts
