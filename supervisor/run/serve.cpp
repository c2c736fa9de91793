#include "supervisor/run/serve.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <csignal>
#include <tuple>

#include "supervisor/protocol/say.h"
#include "supervisor/protocol/version.h"
#include "supervisor/results/messages.h"
#include "supervisor/results/state_folder.h"
#include "supervisor/results/text.h"
#include "supervisor/results/timings_file.h"
#include "supervisor/run/service.h"

namespace tandem {
namespace {

/// Greets the parent, gathers its plan, and leaves the rest to a service.
class Server : Pinned {
public:
    explicit Server(Loop& loop)
        : loop_(loop),
          parent_(
              loop, Descriptor(kParentDescriptor),
              {[this](const Json& message) { onMessage(message); }, [this] { onDrained(); }, [this] { onGone(); }}) {}

    [[nodiscard]] bool succeeded() const { return parent_.succeeded(); }

    void fail(const std::string& message) {
        if (service_) {
            service_->fail(message);
        } else if (parent_.succeeded()) {
            parent_.error(message);
            parent_.end({});
        }
    }

private:
    void onDrained() {
        if (service_) {
            service_->wake();
        }
    }

    void onGone() { service_ ? service_->abandon() : loop_.stop(); }

    void onMessage(const Json& message) {
        if (!service_) {
            start(message);
        } else if (message.at("type") == "part") {
            plan_.parts.push_back(readPart(message));
        } else if (message.at("type") == "weigh") {
            weigh(message);
        } else if (message.at("type") != "plan") {
            service_->onMessage(message);
        } else if (parent_.succeeded()) {
            accept(message);
        }
    }

    void start(const Json& message) {
        if (const auto version = optionalField<std::string>(message, "version"); version != kVersion) {
            throw std::runtime_error("the extension has version " + version + ", but the tandem program has version " +
                                     kVersion + "; install both from one build");
        }
        service_ = startService(loop_, parent_, message);
        root_ = message.at("root");
        timingsFile_ = optionalField<std::string>(message, "timings");
    }

    void weigh(const Json& message) {
        // A timings file that cannot be read is reported when the plan arrives.
        const TimingsStore store(stateFolder(root_, optionalField<std::string>(message, "cacheDirectory")),
                                 timingsFile_, false, [](const std::string& /*message*/) {});
        Json seconds = Json::object();
        for (const auto& [key, timing] : store.combined()) {
            seconds[key] = timing.largest.seconds;
        }
        parent_.send({{"type", "weights"}, {"seconds", std::move(seconds)}});
    }

    void accept(const Json& message) {
        plan_.ordered = optionalField<bool>(message, "ordered");
        plan_.cacheDirectory = optionalField<std::string>(message, "cacheDirectory");
        const auto identity = optionalField<Json>(message, "identity");
        for (const auto& [name, value] : identity.items()) {
            plan_.identity[name] = value;
        }
        Json accepted = service_->accept(std::move(plan_), message);
        accepted["type"] = "accepted";
        parent_.send(accepted);
    }

    Loop& loop_;
    ParentChannel parent_;
    std::string root_;
    std::string timingsFile_;
    Plan plan_;
    std::unique_ptr<Service> service_;
};

}  // namespace

int serve() {
    struct stat status {};
    if (fstat(kParentDescriptor, &status) != 0 || !S_ISSOCK(status.st_mode)) {
        sayOnStderr("`tandem serve` is for the PHP extension to start; see `tandem --help`");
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
        sayOnStderr(error.what());
        return 1;
    }
}

}  // namespace tandem
