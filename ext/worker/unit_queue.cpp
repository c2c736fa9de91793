#include "ext/worker/unit_queue.h"

#include <set>

namespace tandem {
namespace {

using TestPlaces = std::set<std::pair<std::uint64_t, std::uint64_t>>;

/// Those of the tests that others depend on, without those that have crashed.
Selection producersIn(const Selection& ran, std::uint64_t part, const TestPlaces& crashed) {
    Selection producers{ran.key, ran.first, {}};
    std::uint64_t position = ran.first;
    for (SelectedMethod method : ran.methods) {
        std::erase_if(method.tests, [&](const SelectedTest&) { return crashed.contains({part, position++}); });
        if (method.isProducer && !method.tests.empty()) {
            producers.methods.push_back(std::move(method));
        }
    }
    return producers;
}

}  // namespace

const Assignment* UnitQueue::peek() {
    if (link_.ring().halted.load()) {
        parts_.clear();
    }
    while (parts_.empty() && !stopped_) {
        if (std::exchange(owesDone_, false)) {
            // Taking an offer before saying "done" saves the supervisor from making it again.
            if (const Json* next = link_.waiting(); next != nullptr && next->value("ticket", 0U) != 0) {
                accept(link_.receive());
            }
            link_.announce("done");
        } else if (const Json message = link_.receive(); message.at("type") == "run") {
            accept(message);
        } else {
            stopped_ = true;
        }
    }
    return parts_.empty() ? nullptr : &parts_.front();
}

Assignment UnitQueue::take() {
    Assignment next = std::move(parts_.front());
    parts_.pop_front();
    return next;
}

void UnitQueue::accept(const Json& run) {
    if (const std::uint32_t ticket = run.at("ticket"); ticket != 0 && !link_.ring().takeOffer(ticket)) {
        return;
    }
    owesDone_ = true;
    const Json resume = run.value("resume", Json{{"part", 0}, {"position", 0}});
    const auto crashed = run.value("crashed", TestPlaces{});
    std::vector<Selection> producers;
    for (const Json& given : run.at("parts")) {
        const std::uint64_t part = given.at("part");

        Selection selection = Selection::fromBytes(given.at("spec").get_binary());
        if (run.contains("resume") && part <= resume.at("part")) {
            const std::uint64_t end = selection.first + selection.size();
            const std::uint64_t position = part == resume.at("part") ? resume.at("position").get<std::uint64_t>() : end;
            if (Selection again = producersIn(selection.slice(0, position), part, crashed); !again.methods.empty()) {
                producers.push_back(std::move(again));
            }
            selection = selection.slice(position, end);
        }
        if (!selection.methods.empty()) {
            parts_.push_back({part, std::move(selection), std::exchange(producers, {})});
        }
    }
}

}  // namespace tandem
