// Composer's autoloader, whose class map says where PHPUnit's classes are.
#pragma once

#include "ext/engine/member.h"

namespace tandem::phpunit {

inline Class composerLoader{R"(Composer\Autoload\ClassLoader)"};
inline Property composerLoadersByVendor{composerLoader, "registeredLoaders"};
inline Property composerClassMap{composerLoader, "classMap"};

/// How the paths in that map go on after the vendor folder, for the packages of PHPUnit's two vendors.
inline constexpr const char* kMappedPhpunitPackages = "/composer/../phpunit/";
inline constexpr const char* kMappedSebastianPackages = "/composer/../sebastian/";

/// False for a class that this PHPUnit is known to lack. It asks none of the project's autoloaders, which may throw.
bool installationMayHave(std::string_view name);

}  // namespace tandem::phpunit
