// A test's name, in the spellings of PHPUnit's reports and of the history.
#pragma once

#include <optional>
#include <string>

namespace tandem {

struct TestName {
    std::string key;       ///< Its class, or its PHPT file.
    std::string method{};  ///< Empty for every test of the class.
    std::optional<std::string> dataSet{};

    /// Reads `Class`, `Class::method`, and the latter followed by `#set`, `@set` or ` with data set ...`.
    static TestName parse(const std::string& text);

    [[nodiscard]] std::string text() const;

    /// Whether this names the method and data set of `other`, or leaves them open. Keys are not compared.
    [[nodiscard]] bool covers(const TestName& other) const {
        return method.empty() || (method == other.method && (!dataSet || dataSet == other.dataSet));
    }
};

}  // namespace tandem
