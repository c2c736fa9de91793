#include "supervisor/schedule/balance.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace tandem {
namespace {

constexpr std::int64_t kBalanceSteps = 1'000'000;

/// The exhaustive search recurses once for each weight, and past so many it would not get anywhere.
constexpr std::size_t kMostSearchedWeights = 200;

class Balancer {
public:
    Balancer(const std::vector<std::uint64_t>& weights, std::size_t bins)
        : weights_(weights),
          bins_(weights.size()),
          loads_(bins),
          total_(std::accumulate(weights.begin(), weights.end(), std::uint64_t{0})) {}

    std::vector<std::size_t> solve() {
        fillEmptiestFirst();
        for (steps_ = kBalanceSteps; !goodEnough() && steps_ > 0 && relieveFullest();) {
        }
        for (steps_ = kBalanceSteps; !goodEnough() && weights_.size() <= kMostSearchedWeights && searchBetter();) {
        }
        return bins_;
    }

private:
    [[nodiscard]] std::uint64_t fullest() const { return *std::max_element(loads_.begin(), loads_.end()); }
    [[nodiscard]] std::uint64_t onePercentLess() const { return fullest() - fullest() / 100 - 1; }
    [[nodiscard]] bool goodEnough() const { return onePercentLess() < std::max(weights_[0], total_ / loads_.size()); }

    void fillEmptiestFirst() {
        std::set<std::pair<std::uint64_t, std::size_t>> emptiest;
        for (std::size_t bin = 0; bin < loads_.size(); ++bin) {
            emptiest.emplace(0, bin);
        }
        for (std::size_t item = 0; item < weights_.size(); ++item) {
            const std::size_t bin = bins_[item] = emptiest.extract(emptiest.begin()).value().second;
            emptiest.emplace(loads_[bin] += weights_[item], bin);
        }
    }

    /// Makes the swap with a lighter item elsewhere that best relieves the fullest bin, if there is one.
    bool relieveFullest() {
        const auto full = static_cast<std::size_t>(std::max_element(loads_.begin(), loads_.end()) - loads_.begin());
        std::uint64_t best = loads_[full];
        std::pair<std::size_t, std::size_t> swap;
        for (std::size_t item = 0; item < weights_.size(); ++item) {
            for (std::size_t other = item + 1; bins_[item] == full && other < weights_.size(); ++other, --steps_) {
                const std::uint64_t moved = weights_[item] - weights_[other];
                const std::uint64_t worse = std::max(loads_[full] - moved, loads_[bins_[other]] + moved);
                if (worse < best) {
                    best = worse;
                    swap = {item, other};
                }
            }
        }
        if (best == loads_[full]) {
            return false;
        }
        const std::uint64_t moved = weights_[swap.first] - weights_[swap.second];
        loads_[full] -= moved;
        loads_[bins_[swap.second]] += moved;
        std::swap(bins_[swap.first], bins_[swap.second]);
        return true;
    }

    /// Looks through all arrangements for one whose fullest bin is one percent lighter.
    bool searchBetter() {
        Attempt attempt{onePercentLess(), bins_, std::vector<std::uint64_t>(loads_.size())};
        if (!place(attempt, 0)) {
            return false;
        }
        bins_ = std::move(attempt.bins);
        loads_ = std::move(attempt.loads);
        return true;
    }

    struct Attempt {
        std::uint64_t capacity;
        std::vector<std::size_t> bins;
        std::vector<std::uint64_t> loads;
    };

    bool place(Attempt& attempt, std::size_t item) {
        if (item == weights_.size()) {
            return true;
        }
        std::uint64_t usable = 0;
        for (const std::uint64_t load : attempt.loads) {
            usable += load + weights_.back() <= attempt.capacity ? attempt.capacity : load;
        }
        for (auto load = attempt.loads.begin(); usable >= total_ && load != attempt.loads.end() && --steps_ > 0;
             ++load) {
            if (*load + weights_[item] > attempt.capacity || std::find(attempt.loads.begin(), load, *load) != load) {
                continue;
            }
            attempt.bins[item] = static_cast<std::size_t>(load - attempt.loads.begin());
            *load += weights_[item];
            if (place(attempt, item + 1)) {
                return true;
            }
            *load -= weights_[item];
        }
        return false;
    }

    const std::vector<std::uint64_t>& weights_;
    std::vector<std::size_t> bins_;
    std::vector<std::uint64_t> loads_;
    std::uint64_t total_;
    std::int64_t steps_ = 0;
};

}  // namespace

std::vector<std::size_t> balance(const std::vector<std::uint64_t>& weights, std::size_t bins) {
    return weights.empty() ? std::vector<std::size_t>{} : Balancer(weights, std::min(bins, weights.size())).solve();
}

}  // namespace tandem
