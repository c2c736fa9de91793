#include "supervisor/results/suite_order.h"

#include <algorithm>

namespace tandem {

SuiteOrder::SuiteOrder(Spool& spool, const std::vector<std::size_t>& parts) {
    entries_.reserve(parts.size());
    for (const std::size_t part : parts) {
        entries_.push_back({part, Backlog(spool)});
    }
}

SuiteOrder::Entry& SuiteOrder::find(std::size_t part) {
    return *std::partition_point(entries_.begin(), entries_.end(), [&](const Entry& each) { return each.part < part; });
}

void SuiteOrder::close(std::size_t part) {
    Entry& entry = find(part);
    if (!std::exchange(entry.closed, true)) {
        entry.backlog.append({FrameType::PartEnd, {}});
        entry.backlog.seal();
    }
}

void SuiteOrder::closeAll() {
    for (const Entry& entry : entries_) {
        close(entry.part);
    }
}

bool SuiteOrder::allClosed() const {
    return std::all_of(entries_.begin(), entries_.end(), [](const Entry& entry) { return entry.closed; });
}

std::optional<SuiteOrder::Release> SuiteOrder::release() {
    if (exhausted() || entries_[head_].backlog.empty()) {
        return std::nullopt;
    }
    Entry& entry = entries_[head_];
    Release release{entry.part, entry.backlog.take(), false};
    release.endsPart = entry.closed && entry.backlog.empty();
    head_ += release.endsPart ? 1 : 0;
    return release;
}

}  // namespace tandem
