// Has a run that failed outside any test end with "ERRORS!" rather than "OK", and tells each cause once.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace tandem {

class Summary {
public:
    /// Installs hooks, so the object must stay where it is. `failed` is asked when PHPUnit prints its summary.
    explicit Summary(std::function<bool()> failed);

    /// Notes a cause that has gone into PHPUnit's results.
    void addCause(std::string cause) { unshown_.push_back(std::move(cause)); }

    /// Says the causes on stderr, unless PHPUnit has printed its results. Calls no PHP.
    void sayUnshownCauses() const;

private:
    std::function<bool()> failed_;
    std::vector<std::string> unshown_;
    bool printing_ = false;
};

}  // namespace tandem
