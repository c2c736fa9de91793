// The test method that a call into PHPUnit asks about, as far as its metadata can tell methods apart.
#pragma once

#include "ext/shortcuts/marking.h"

namespace tandem::shortcuts {

/// The methods of one class that are marked with nothing are one subject, and so are those with only #[Test].
struct Subject {
    Value className;
    Value method;  ///< Null unless the marking is Other.
    Marking marking = Marking::Other;

    /// From a call whose arguments begin with a test, or with the name of a class and perhaps of a method.
    static const Subject& of(const Call& call);

    bool operator==(const Subject& other) const;
};

}  // namespace tandem::shortcuts
