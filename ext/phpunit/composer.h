// Composer's autoloader, whose class map says where PHPUnit's classes are.
#pragma once

#include "ext/engine/member.h"

namespace tandem::phpunit {

inline Class composerLoader{R"(Composer\Autoload\ClassLoader)"};
inline Property composerLoadersByVendor{composerLoader, "registeredLoaders"};
inline Property composerClassMap{composerLoader, "classMap"};

}  // namespace tandem::phpunit
