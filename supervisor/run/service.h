// What the parent's messages mean, after `start` has chosen between a run and a merge.
#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "supervisor/run/parent_channel.h"
#include "supervisor/schedule/plan.h"

namespace tandem {

class Service : Pinned {
public:
    virtual ~Service() = default;

    /// Any message but `start`, `weigh`, `part` and `plan`.
    virtual void onMessage(const nlohmann::json& message) = 0;
    /// Returns the fields of `accepted`.
    virtual nlohmann::json accept(Plan plan, const nlohmann::json& message) = 0;
    /// The channel may have room again.
    virtual void wake() = 0;
    virtual void fail(const std::string& message) = 0;
    /// The parent is gone.
    virtual void abandon() = 0;
};

std::unique_ptr<Service> startService(Loop& loop, ParentChannel& parent, const nlohmann::json& start);

}  // namespace tandem
