// The environment variables by which a worker knows its slot.
#pragma once

#include <string>
#include <vector>

namespace tandem {

/// A token for one worker process of `slot`, unique across runs too.
std::string makeUniqueToken(std::size_t slot);

/// `environment` with the token variables, in place of any that it has.
std::vector<std::string> withTokens(std::vector<std::string> environment, std::size_t slot, const std::string& unique);

}  // namespace tandem
