#include "supervisor/run/serve.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <tuple>

#include "supervisor/protocol/message.h"
#include "supervisor/protocol/version.h"
#include "supervisor/run/parent_link.h"
#include "supervisor/run/ring_dialect.h"
#include "supervisor/run/run.h"
#include "supervisor/run/tokens.h"

namespace tandem {
namespace {

constexpr int kParentDescriptor = 3;

/// A field that may be absent or null.
template <typename Type>
Type optionalField(const Json& message, const char* name) {
    const auto found = message.find(name);
    return found == message.end() || found->is_null() ? Type{} : found->get<Type>();
}

Settings readSettings(const Json& start) {
    Settings settings;
    start.at("command").get_to(settings.command);
    start.at("environment").get_to(settings.environment);
    setVariable(settings.environment, "TANDEM_WORKER", "1");
    start.at("directory").get_to(settings.directory);
    start.at("root").get_to(settings.root);
    start.at("workers").get_to(settings.workers);
    settings.mergedOutput = optionalField<bool>(start, "mergedOutput");
    settings.timeout = optionalField<double>(start, "timeout");
    settings.retryCrashed = optionalField<bool>(start, "retryCrashed");
    settings.recycle = optionalField<std::size_t>(start, "recycle");
    if (const auto shard = optionalField<Json>(start, "shard"); !shard.is_null()) {
        settings.shard = Shard{shard.at("index"), shard.at("count")};
    }
    settings.timings = optionalField<std::string>(start, "timings");
    settings.record = optionalField<std::string>(start, "record");
    settings.trace = optionalField<std::string>(start, "trace");
    return settings;
}

Part readPart(const Json& message) {
    Part part;
    message.at("key").get_to(part.key);
    part.file = optionalField<std::string>(message, "file");
    message.at("unit").get_to(part.unit);
    message.at("first").get_to(part.first);
    message.at("tests").get_to(part.tests);
    message.at("digest").get_to(part.digest);
    part.locks = optionalField<std::vector<std::string>>(message, "locks");
    part.exclusive = optionalField<bool>(message, "exclusive");
    Json::to_msgpack(message.at("spec"), part.spec);
    part.spec.shrink_to_fit();
    return part;
}

/// The message to workers that passes on the opaque `field` of the parent's message.
std::string relay(const Json& message, const char* field) {
    std::string frame;
    putMessage(frame, {{"type", field}, {field, message.at(field)}});
    return frame;
}

/// Turns the parent's messages into calls on a run.
class Server : Pinned {
public:
    explicit Server(Loop& loop)
        : loop_(loop),
          link_(loop, Descriptor(kParentDescriptor),
                {[this](const Json& message) { onMessage(message); }, [this] { onChange(); }, [this] { onGone(); }}) {}

    [[nodiscard]] bool succeeded() const { return link_.succeeded(); }

    void fail(const std::string& message) {
        if (run_) {
            run_->fail(message);
        } else {
            link_.error(message);
            link_.end({});
        }
    }

private:
    void onChange() {
        if (run_) {
            run_->wake();
        }
    }

    void onGone() { run_ ? run_->abandon() : loop_.stop(); }

    void onMessage(const Json& message) {
        const std::string type = message.at("type");
        if (!run_) {
            start(message);
        } else if (type == "halt") {
            run_->halt();
        } else if (type == "interrupt") {
            run_->interrupt(message.at("signal"), optionalField<bool>(message, "patient"));
        } else if (link_.succeeded()) {
            prepare(type, message);
        }
    }

    void start(const Json& message) {
        if (const auto version = optionalField<std::string>(message, "version"); version != kVersion) {
            throw std::runtime_error("the extension has version " + version + ", but the tandem program has version " +
                                     kVersion + "; install both from one build");
        }
        dialect_.setGreeting(relay(message, "greeting"));
        run_ = std::make_unique<Run>(loop_, readSettings(message), dialect_, link_);
        sharded_ = !optionalField<Json>(message, "shard").is_null();
    }

    void prepare(const std::string& type, const Json& message) {
        if (type == "bootstrapped") {
            run_->setCommands({optionalField<std::string>(message, "setup"),
                               optionalField<std::string>(message, "teardown"), message.at("environment")});
        } else if (type == "expect") {
            run_->expect(message.at("units"));
        } else if (type == "part") {
            plan_.parts.push_back(readPart(message));
        } else if (type == "plan") {
            accept(message);
        } else if (type == "run") {
            run_->begin();
        } else {
            throw ProtocolError("the parent sent an unknown message: " + type);
        }
    }

    void accept(const Json& message) {
        plan_.ordered = optionalField<bool>(message, "ordered");
        plan_.cacheDirectory = optionalField<std::string>(message, "cacheDirectory");
        plan_.identity = optionalField<std::map<std::string, std::string>>(message, "identity");
        dialect_.setBriefing(relay(message, "briefing"));
        const std::vector<std::size_t> parts = run_->accept(std::move(plan_));
        Json accepted{{"type", "accepted"}, {"version", kVersion}, {"slots", run_->slots()}};
        if (sharded_) {
            accepted["parts"] = parts;
        }
        link_.send(accepted);
    }

    Loop& loop_;
    ParentLink link_;
    RingDialect dialect_;
    Plan plan_;
    bool sharded_ = false;
    std::unique_ptr<Run> run_;
};

}  // namespace

int serve() {
    struct stat status {};
    if (fstat(kParentDescriptor, &status) != 0 || !S_ISSOCK(status.st_mode)) {
        writeAll(STDERR_FILENO, "tandem: `tandem serve` is for the PHP extension to start; see `tandem --help`\n");
        return 2;
    }
    fcntl(kParentDescriptor, F_SETFD, FD_CLOEXEC);
    // The terminal sends these to the parent too, which knows how its PHPUnit treats them.
    std::ignore = std::signal(SIGINT, SIG_IGN);
    std::ignore = std::signal(SIGQUIT, SIG_IGN);
    try {
        Loop loop;
        Server server(loop);
        loop.run([&](const std::string& message) { server.fail(message); });
        return server.succeeded() ? 0 : 1;
    } catch (const std::exception& error) {
        writeAll(STDERR_FILENO, std::string("tandem: ") + error.what() + "\n");
        return 1;
    }
}

}  // namespace tandem
