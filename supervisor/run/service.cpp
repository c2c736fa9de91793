#include "supervisor/run/service.h"

#include "supervisor/process/environment.h"
#include "supervisor/results/messages.h"
#include "supervisor/run/merge.h"
#include "supervisor/run/ring_dialect.h"
#include "supervisor/run/run.h"
#include "supervisor/run/tokens.h"

namespace tandem {
namespace {

Settings settingsFromStart(const Json& start) {
    Settings settings;
    settings.command = optionalField<std::vector<std::string>>(start, "command");
    settings.environment = optionalField<std::vector<std::string>>(start, "environment");
    setVariable(settings.environment, "TANDEM_WORKER", "1");
    settings.directory = optionalField<std::string>(start, "directory");
    start.at("root").get_to(settings.root);
    settings.workers = std::max<std::size_t>(optionalField<std::size_t>(start, "workers"), 1);
    settings.mergedOutput = optionalField<bool>(start, "mergedOutput");
    settings.timeout = optionalField<double>(start, "timeout");
    settings.retryCrashed = optionalField<bool>(start, "retryCrashed");
    settings.recycle = optionalField<std::size_t>(start, "recycle");
    if (const auto shard = optionalField<Json>(start, "shard"); !shard.is_null()) {
        settings.shard = readShard(shard);
    }
    settings.timings = optionalField<std::string>(start, "timings");
    settings.record = optionalField<std::string>(start, "record");
    settings.trace = optionalField<std::string>(start, "trace");
    return settings;
}

/// The message to workers that passes on the opaque `field` of the parent's message.
std::string relayField(const Json& message, const char* field) {
    return messageFrame({{"type", field}, {field, optionalField<Json>(message, field)}});
}

class RunService final : public Service {
public:
    RunService(Loop& loop, ParentChannel& parent, const Settings& settings, const Json& start)
        : run_(loop, settings, dialect_, parent), sharded_(settings.shard.has_value()) {
        dialect_.setGreeting(relayField(start, "greeting"));
    }

    void onMessage(const Json& message) override {
        const std::string type = message.at("type");
        if (type == "bootstrapped") {
            run_.setCommands({optionalField<std::string>(message, "setup"),
                              optionalField<std::string>(message, "teardown"), message.at("environment")});
        } else if (type == "expect") {
            run_.expect(message.at("units"));
        } else if (type == "run") {
            run_.begin();
        } else if (type == "halt") {
            run_.halt();
        } else if (type == "interrupt") {
            run_.interrupt(message.at("signal"), optionalField<bool>(message, "patient"));
        } else {
            throw ProtocolError("the parent sent an unknown message: " + type);
        }
    }

    Json accept(Plan plan, const Json& message) override {
        dialect_.setBriefing(relayField(message, "briefing"));
        const std::vector<std::size_t> parts = run_.accept(std::move(plan));
        Json accepted{{"slots", run_.slots()}};
        if (sharded_) {
            accepted["parts"] = parts;
        }
        return accepted;
    }

    void wake() override { run_.wake(); }
    void fail(const std::string& message) override { run_.fail(message); }
    void abandon() override { run_.abandon(); }

private:
    RingDialect dialect_;
    Run run_;
    bool sharded_;
};

class MergeService final : public Service {
public:
    MergeService(ParentChannel& parent, const Settings& settings, const std::vector<std::string>& paths)
        : merge_(paths, settings, parent) {}

    void onMessage(const Json& message) override {
        if (message.at("type") == "run") {
            merge_.begin();
        } else if (message.at("type") == "halt" || message.at("type") == "interrupt") {
            merge_.halt();
        }
    }

    Json accept(Plan plan, const Json& /*message*/) override {
        Json classes = Json::array();
        for (const RecordedClass& recorded : merge_.accept(plan)) {
            const Recording& recording = merge_.recording(recorded);
            Json specs = Json::array();
            for (std::size_t slice = 0; slice < recorded.slices; ++slice) {
                specs.push_back(specOf(recording.slices[recorded.firstSlice + slice].part));
            }
            classes.push_back({{"root", recording.header.root}, {"specs", std::move(specs)}});
        }
        return {{"slots", 0}, {"recorded", std::move(classes)}};
    }

    void wake() override { merge_.advance(); }
    void fail(const std::string& message) override { merge_.fail(message); }
    void abandon() override { merge_.fail("the parent is gone"); }

private:
    Merge merge_;
};

}  // namespace

std::unique_ptr<Service> startService(Loop& loop, ParentChannel& parent, const Json& start) {
    const Settings settings = settingsFromStart(start);
    if (const auto paths = optionalField<std::vector<std::string>>(start, "merge"); !paths.empty()) {
        return std::make_unique<MergeService>(parent, settings, paths);
    }
    return std::make_unique<RunService>(loop, parent, settings, start);
}

}  // namespace tandem
