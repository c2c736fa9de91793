#include "ext/shortcuts/late_entries.h"

#include <span>

namespace tandem::shortcuts {
namespace {

std::span<const Bucket> bucketsFrom(const zend_array& table, std::uint32_t first) {
    return std::span(table.arData, table.nNumUsed).subspan(std::min(first, table.nNumUsed));
}

Listing listingOf(const zend_class_entry* type) {
    if ((type->ce_flags & ZEND_ACC_INTERFACE) != 0) {
        return Listing::Interfaces;
    }
    return (type->ce_flags & ZEND_ACC_TRAIT) != 0 ? Listing::Traits : Listing::Classes;
}

}  // namespace

template <typename Visit>
void LateEntries::forEachSince(Moment moment, const Visit& visit) {
    const auto listOf = [this](Listing listing) -> List& { return lists_.at(static_cast<std::size_t>(listing)); };
    for (const Bucket& bucket : bucketsFrom(*EG(class_table), moment.classes)) {
        const auto* type = static_cast<const zend_class_entry*>(Z_PTR(bucket.val));
        if (!Z_ISUNDEF(bucket.val) && (type->ce_flags & ZEND_ACC_LINKED) != 0 && !view(bucket.key).starts_with('\0')) {
            // An alias is listed by its key.
            visit(listOf(listingOf(type)), Z_TYPE(bucket.val) == IS_PTR ? type->name : bucket.key);
        }
    }
    for (const Bucket& bucket : bucketsFrom(EG(included_files), moment.files)) {
        if (!Z_ISUNDEF(bucket.val)) {
            visit(listOf(Listing::Files), bucket.key);
        }
    }
}

void LateEntries::markPlace() {
    forEachSince({}, [](List& list, const zend_string* /*name*/) { ++list.place; });
}

void LateEntries::addSince(Moment moment) {
    forEachSince(moment, [](List& list, const zend_string* name) { list.late.push_back(name); });
}

void LateEntries::putInPlace(Listing listing, zend_array* names) const {
    const std::size_t others = moveToEnd(listing, names);
    const std::size_t place = std::min(lists_.at(static_cast<std::size_t>(listing)).place, others);
    std::rotate(names->arPacked + place, names->arPacked + others, names->arPacked + names->nNumUsed);
}

void LateEntries::leaveOut(Listing listing, zend_array* names) const {
    for (const std::uint32_t others = moveToEnd(listing, names); names->nNumUsed > others;) {
        zend_hash_index_del(names, names->nNumUsed - 1);
    }
}

std::uint32_t LateEntries::moveToEnd(Listing listing, zend_array* names) const {
    const auto& wanted = lists_.at(static_cast<std::size_t>(listing)).late;
    std::vector<zval> late;
    std::uint32_t others = 0;
    for (const zval& entry : std::span(names->arPacked, names->nNumUsed)) {
        if (late.size() < wanted.size() && Z_STR(entry) == wanted[late.size()]) {
            late.push_back(entry);
        } else {
            names->arPacked[others++] = entry;
        }
    }
    std::ranges::copy(late, names->arPacked + others);
    return others;
}

}  // namespace tandem::shortcuts
