#include "supervisor/bisect/test_name.h"

#include <string_view>

namespace tandem {

TestName TestName::parse(const std::string& text) {
    const std::size_t colons = text.find("::");
    TestName name{text.substr(0, colons)};
    if (colons == std::string::npos) {
        return name;
    }
    const std::string rest = text.substr(colons + 2);
    const std::size_t end = rest.find_first_of(" #@");
    name.method = rest.substr(0, end);
    if (end == std::string::npos) {
        return name;
    }
    constexpr std::string_view kLongForm = " with data set ";
    std::string_view set = std::string_view(rest).substr(end);
    if (set.starts_with(kLongForm)) {
        set.remove_prefix(kLongForm.size());
    }
    if (set.size() > 1 && set.starts_with('"') && set.ends_with('"')) {
        set.remove_suffix(1);
    }
    name.dataSet = set.substr(set.empty() ? 0 : 1);
    return name;
}

std::string TestName::text() const {
    return key + (method.empty() ? "" : "::" + method) + (dataSet ? "#" + *dataSet : "");
}

}  // namespace tandem
