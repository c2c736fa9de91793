// Takes the parts' frames in any order, and releases them in suite order. The part at the head streams.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "supervisor/results/spool.h"

namespace tandem {

class SuiteOrder {
public:
    struct Release {
        std::size_t part;
        std::string frames;
        bool endsPart;
    };

    /// `parts` holds the numbers of the parts to expect, rising.
    SuiteOrder(Spool& spool, const std::vector<std::size_t>& parts);

    /// Where the frames of a part go until it is closed.
    Backlog& backlog(std::size_t part) { return find(part).backlog; }
    /// Adds the part's PartEnd, unless it has one.
    void close(std::size_t part);
    void closeAll();
    [[nodiscard]] bool allClosed() const;

    /// The next frames, if they are there.
    std::optional<Release> release();
    [[nodiscard]] bool exhausted() const { return head_ == entries_.size(); }

private:
    struct Entry {
        std::size_t part;
        Backlog backlog;
        bool closed = false;
    };

    Entry& find(std::size_t part);

    std::vector<Entry> entries_;
    std::size_t head_ = 0;
};

}  // namespace tandem
