// Lists of strings as exec() and getopt() take them.
#pragma once

#include <string>
#include <vector>

namespace tandem {

/// Ends with a null pointer, and is valid while `strings` is unchanged.
inline std::vector<char*> pointersTo(std::vector<std::string>& strings) {
    std::vector<char*> pointers;
    pointers.reserve(strings.size() + 1);
    for (std::string& text : strings) {
        pointers.push_back(text.data());
    }
    pointers.push_back(nullptr);
    return pointers;
}

}  // namespace tandem
