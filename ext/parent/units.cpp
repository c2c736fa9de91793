#include "ext/parent/units.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

namespace tandem {
namespace {

/// Sets of names and parts that must share a unit.
class Ties {
public:
    explicit Ties(std::size_t parts) : leader_(parts) { std::iota(leader_.begin(), leader_.end(), 0); }

    void tie(std::size_t part, const std::string& name) {
        leader_[leaderOf(part)] = leaderOf(partByName_.try_emplace(name, part).first->second);
    }

    std::size_t leaderOf(std::size_t part) {
        while (leader_[part] != part) {
            part = leader_[part] = leader_[leader_[part]];
        }
        return part;
    }

private:
    std::vector<std::size_t> leader_;
    std::unordered_map<std::string, std::size_t> partByName_;
};

using MethodTies = std::vector<std::vector<std::string>>;

/// For each method of each class, the names that tie it to other methods.
std::vector<MethodTies> tiesOfMethods(std::vector<ClassToRun>& classes, bool joinByMethodName) {
    std::set<std::string> targets;
    for (const ClassToRun& type : classes) {
        for (const phpunit::Needs& needs : type.needs) {
            targets.insert(needs.dependencies.begin(), needs.dependencies.end());
        }
    }
    std::vector<MethodTies> ties;
    std::set<std::string> confusable;
    for (ClassToRun& type : classes) {
        MethodTies& methods = ties.emplace_back(type.needs.size());
        for (std::size_t index = 0; index < methods.size() && !targets.empty(); ++index) {
            SelectedMethod& method = type.selection.methods[index];
            methods[index] = type.needs[index].dependencies;
            for (const std::string& member : {method.name, std::string("class")}) {
                if (std::string name = phpunit::dependencyName(type.name, member); targets.contains(name)) {
                    method.isProducer = true;
                    methods[index].push_back(std::move(name));
                    if (joinByMethodName && method.provided > 0 && member != "class") {
                        confusable.insert(method.name);
                    }
                }
            }
        }
    }
    for (std::size_t type = 0; type < classes.size() && !confusable.empty(); ++type) {
        for (std::size_t index = 0; index < ties[type].size(); ++index) {
            if (const std::string& name = classes[type].selection.methods[index].name; confusable.contains(name)) {
                ties[type][index].push_back(name);
            }
        }
    }
    return ties;
}

/// How many tests of each class go into one part. Many parts balance well, and few keep small tests cheap.
std::vector<std::uint64_t> batchSizes(const std::vector<ClassToRun>& classes, const Cutting& cutting) {
    constexpr double kPartsPerWorker = 32;
    constexpr double kShortestPart = 0.005;
    double knownSeconds = 0;
    double knownTests = 0;
    double tests = 0;
    for (const ClassToRun& type : classes) {
        const auto size = static_cast<double>(type.selection.size());
        tests += size;
        if (const auto known = cutting.seconds.find(type.selection.key); known != cutting.seconds.end()) {
            knownSeconds += known->second;
            knownTests += size;
        }
    }
    const double perTest = knownSeconds > 0 ? knownSeconds / knownTests : 1;
    const double perPart = std::max(tests * perTest / (cutting.workers * kPartsPerWorker), kShortestPart);
    std::vector<std::uint64_t> sizes;
    for (const ClassToRun& type : classes) {
        const auto size = static_cast<double>(type.selection.size());
        const auto known = cutting.seconds.find(type.selection.key);
        // A class that was never timed may be the slow one, so every worker gets some of it.
        const double parts = known != cutting.seconds.end()
                                 ? known->second / perPart
                                 : std::max<double>(size * perTest / perPart, cutting.workers);
        const bool whole = !type.splittable || cutting.workers == 1;
        sizes.push_back(static_cast<std::uint64_t>(whole ? size : std::ceil(size / std::max(parts, 1.0))));
    }
    return sizes;
}

}  // namespace

std::vector<PartToRun> cutIntoParts(std::vector<ClassToRun>& classes, const Cutting& cutting) {
    const auto methodTies = tiesOfMethods(classes, cutting.joinByMethodName);
    const auto batches = batchSizes(classes, cutting);
    std::vector<PartToRun> parts;
    std::vector<std::pair<std::size_t, std::string>> partTies;
    for (std::size_t index = 0; index < classes.size(); ++index) {
        const ClassToRun& type = classes[index];
        // PHPUnit judges a class or a provider's method as passed when it has run to its end, so those stay whole.
        // PHPUnit 10 also holds an earlier failure in the same class against such a method.
        const bool staysWhole =
            std::ranges::any_of(
                type.selection.methods,
                [](const SelectedMethod& method) { return method.isProducer && method.provided > 0; }) ||
            std::ranges::count(methodTies[index].at(0), phpunit::dependencyName(type.name, "class")) > 0;
        std::uint64_t position = 0;
        std::uint64_t room = 0;
        for (std::size_t number = 0; number < type.selection.methods.size(); ++number) {
            const SelectedMethod& method = type.selection.methods[number];
            for (std::uint64_t done = 0; done < method.tests.size();) {
                if (room == 0) {
                    parts.push_back({index, 0, {type.selection.key, position, {}}, {}, false});
                    room = staysWhole ? type.selection.size() : batches[index];
                }
                const std::uint64_t left = method.tests.size() - done;
                const std::uint64_t count = std::min(left, room);

                PartToRun& part = parts.back();
                part.selection.methods.push_back(method.slice(done, count));
                part.locks.insert(type.needs[number].locks.begin(), type.needs[number].locks.end());
                part.exclusive = part.exclusive || type.needs[number].exclusive;
                for (const std::string& name : methodTies[index][number]) {
                    partTies.emplace_back(parts.size() - 1, name);
                }
                done += count;
                position += count;
                room -= count;
            }
        }
    }
    Ties ties(parts.size());
    for (const auto& [part, name] : partTies) {
        ties.tie(part, name);
    }
    for (std::size_t part = 0; part < parts.size(); ++part) {
        if (const std::size_t group = classes[parts[part].classIndex].group; group != 0) {
            ties.tie(part, std::to_string(group));
        }
    }
    std::unordered_map<std::size_t, std::size_t> unitByLeader;
    for (std::size_t part = 0; part < parts.size(); ++part) {
        parts[part].unit = unitByLeader.try_emplace(ties.leaderOf(part), unitByLeader.size()).first->second;
    }
    return parts;
}

}  // namespace tandem
