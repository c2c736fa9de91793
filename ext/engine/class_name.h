// Class names as PHP compares them. This needs none of PHP's headers.
#pragma once

#include <string>
#include <string_view>

namespace tandem {

/// As PHP's table of classes has it.
inline std::string lowerCaseClassName(std::string_view name) {
    std::string key(name.substr(name.starts_with('\\') ? 1 : 0));
    for (char& letter : key) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return key;
}

}  // namespace tandem
