// The classes and functions that PHP declares while it compiles a file, before it runs any of it.
#pragma once

#include "ext/engine/zend.h"

namespace tandem::warm {

/// The names are as PHP's tables have them.
struct Declarations {
    static Declarations of(zend_ast* file);

    std::vector<std::string> classes;
    std::vector<std::string> functions;
    bool haltsCompiler = false;
};

}  // namespace tandem::warm
