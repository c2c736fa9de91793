#include "supervisor/bisect/scene.h"

#include <algorithm>
#include <set>

#include "supervisor/protocol/settings.h"
#include "supervisor/results/text.h"

namespace tandem {
namespace {

bool namesFailure(const TestName& query, const TestName& failure) {
    const std::string bare = query.key.substr(query.key.starts_with('\\') ? 1 : 0);
    const std::string& key = failure.key;
    if (key == bare || key.ends_with('\\' + bare) || key.ends_with('/' + bare) || bare.ends_with('/' + key)) {
        return failure.method.empty() || query.covers(failure);
    }
    return query.method.empty() && !failure.method.empty() && query.key == failure.method;
}

std::string listFailures(const std::vector<History::Failure>& failures) {
    constexpr std::size_t kMost = 20;
    std::string list;
    for (std::size_t index = 0; index < std::min(failures.size(), kMost); ++index) {
        list += "\n  " + printable(failures[index].test);
    }
    return failures.size() > kMost ? list + "\n  and " + std::to_string(failures.size() - kMost) + " more" : list;
}

History::Failure pickFailure(const History& history, const std::string& query) {
    if (history.failures.empty()) {
        throw UsageError("no test failed in the last parallel run; run the suite until " + printable(query) +
                         " fails, then bisect");
    }
    const TestName wanted = TestName::parse(query);
    std::vector<History::Failure> matches;
    std::set<std::string> keys;
    for (const History::Failure& failure : history.failures) {
        if (const TestName name = TestName::parse(failure.test); namesFailure(wanted, name)) {
            matches.push_back(failure);
            keys.insert(name.key);
        }
    }
    if (matches.empty()) {
        throw UsageError(printable(query) + " is not among the tests that failed in the last parallel run:" +
                         listFailures(history.failures));
    }
    if (keys.size() > 1) {
        throw UsageError(printable(query) + " could be any of these; name one in full:" + listFailures(matches));
    }
    return matches.front();
}

std::size_t classOfPart(const History& history, std::size_t part) {
    while (part > 0 && history.parts[part - 1].key == history.parts[part].key) {
        --part;
    }
    return part;
}

}  // namespace

Scene findScene(const History& history, const std::string& query) {
    const History::Failure failure = pickFailure(history, query);
    const History::Worker& worker = history.workers[failure.worker];
    Scene scene{TestName::parse(failure.test), classOfPart(history, failure.part), worker.slot};
    if (!TestName::parse(query).dataSet) {
        scene.test.dataSet.reset();
    }
    const auto add = [&](ClassList& classes, std::size_t part) {
        const std::size_t owner = classOfPart(history, part);
        if (std::ranges::find(classes, owner) == classes.end()) {
            classes.push_back(owner);
        }
    };

    for (std::size_t part = 0; part < scene.ownClass; ++part) {
        add(scene.inSuite, part);
    }
    History::Visit own;
    for (const History::Visit& visit : worker.visits) {
        own = visit;
        if (visit.part == failure.part) {
            break;
        }
        add(scene.onWorker, visit.part);
    }
    std::erase(scene.onWorker, scene.ownClass);
    for (const History::Worker& other : history.workers) {
        for (const History::Visit& visit : other.visits) {
            if (&other == &worker) {
                break;
            }
            scene.split = scene.split || classOfPart(history, visit.part) == scene.ownClass;
            if (visit.start <= own.end && own.start <= visit.end) {
                add(scene.concurrent, visit.part);
            }
        }
    }
    return scene;
}

}  // namespace tandem
