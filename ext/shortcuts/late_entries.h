// PHP lists classes and files in the order of their loading, and scripts take the last entry for the one that they have
// just loaded. This knows which entries are there only since a deferred class was compiled, and where they belong.
#pragma once

#include "ext/engine/zend.h"

namespace tandem::shortcuts {

enum class Listing : std::uint8_t { Classes, Interfaces, Traits, Files };

class LateEntries {
public:
    /// A moment, as the sizes of PHP's two tables.
    struct Moment {
        static Moment now() { return {EG(class_table)->nNumUsed, EG(included_files).nNumUsed}; }

        std::uint32_t classes = 0;
        std::uint32_t files = 0;
    };

    /// Late entries belong after those that PHP has now.
    void markPlace();

    /// What PHP has gained since then is late.
    void addSince(Moment moment);

    /// These two change the array that PHP's own function has just returned.
    void putInPlace(Listing listing, zend_array* names) const;
    void leaveOut(Listing listing, zend_array* names) const;

private:
    struct List {
        std::size_t place = 0;
        std::vector<const zend_string*> late;  ///< In PHP's order. They are only compared.
    };

    template <typename Visit>
    void forEachSince(Moment moment, const Visit& visit);
    /// Returns the number of entries that are not late.
    std::uint32_t moveToEnd(Listing listing, zend_array* names) const;

    std::array<List, 4> lists_;
};

}  // namespace tandem::shortcuts
