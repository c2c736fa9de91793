#include "supervisor/results/matching.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "supervisor/results/text.h"

namespace tandem {
namespace {

constexpr std::size_t kMostNamedShards = 10;
constexpr const char* kSameSuiteAdvice = "; merge with the checkout, configuration and filters that the shards had";
constexpr const char* kSameTimingsAdvice = "; all shards need the same timings file and --parallel-unit";

using Identity = std::map<std::string, std::string>;

/// A key, its number of tests and their digest.
using ClassSignature = std::tuple<std::string, std::uint64_t, std::uint64_t>;

[[noreturn]] void refuseRecording(const Recording& recording, const std::string& predicate) {
    throw std::runtime_error("the recording " + recording.path + " " + predicate);
}

std::string spellShard(ShardChoice shard) {
    return std::to_string(shard.index) + "/" + std::to_string(shard.count);
}

/// Checks the fields that `expected`, which is `whose`, has.
void checkIdentity(const Recording& recording, const Identity& expected, const std::string& whose) {
    for (const auto& [name, value] : expected) {
        const auto found = recording.header.identity.find(name);
        const std::string recorded = found == recording.header.identity.end() ? "" : found->second;
        if (recorded != value) {
            refuseRecording(
                recording,
                "is from another run: its " + printable(name) + " is \"" + printable(recorded) + "\", but that of " +
                    whose + " is \"" + printable(value) +
                    "\"; give the shards and the merge the same PHPUnit, coverage driver and coverage options");
        }
    }
}

void checkShards(const std::vector<Recording>& recordings) {
    const Recording& first = recordings.front();
    const unsigned count = first.header.shard.count;
    std::map<unsigned, const Recording*> shards;
    for (const Recording& recording : recordings) {
        const ShardChoice shard = recording.header.shard;
        if (shard.count != count) {
            refuseRecording(recording, "is from another run: it is shard " + spellShard(shard) + ", but " + first.path +
                                           " is shard " + spellShard(first.header.shard));
        }
        if (const auto [other, added] = shards.emplace(shard.index, &recording); !added) {
            throw std::runtime_error("shard " + spellShard(shard) + " is given twice, as " + other->second->path +
                                     " and as " + recording.path + "; leave one out");
        }
    }
    const std::size_t missing = count - shards.size();
    std::string names;
    for (unsigned index = 1, named = 0; named < std::min(missing, kMostNamedShards); ++index) {
        if (!shards.contains(index)) {
            names += (named++ == 0 ? "" : ", ") + spellShard({index, count});
        }
    }
    if (missing > 0) {
        throw std::runtime_error(missing == 1 ? "the recording of shard " + names + " is missing"
                                              : "the recordings of " + std::to_string(missing) +
                                                    " shards are missing: " + names +
                                                    (missing > kMostNamedShards ? ", ..." : ""));
    }
}

std::vector<std::pair<ClassSignature, RecordedClass>> recordedClasses(const Recording& recording, std::size_t number) {
    std::vector<std::pair<ClassSignature, RecordedClass>> classes;
    for (std::size_t slice = 0; slice < recording.slices.size(); ++slice) {
        const Part& part = recording.slices[slice].part;
        if (classes.empty() || part.first == 0 || part.key != std::get<0>(classes.back().first)) {
            classes.push_back({{part.key, 0, 0}, {number, slice, 0}});
        }
        auto& [key, tests, digest] = classes.back().first;
        if (part.first != tests) {
            refuseRecording(recording, "is damaged: it lacks some tests of " + printable(key));
        }
        tests += part.tests;
        digest += part.digest;
        ++classes.back().second.slices;
    }
    return classes;
}

/// Refuses a recording of another suite, by one of its classes if it has one that shows the difference.
void checkSuite(const Plan& plan, const std::vector<Recording>& recordings) {
    const std::uint64_t suite = suiteDigest(plan.parts);
    std::set<ClassSignature> expected;
    for (const Part& part : plan.parts) {
        expected.emplace(part.key, part.tests, part.digest);
    }
    for (const Recording& recording : recordings) {
        for (const auto& [signature, place] : recordedClasses(recording, 0)) {
            if (!expected.contains(signature)) {
                refuseRecording(recording, "is from another suite: it has tests of " +
                                               printable(std::get<0>(signature)) + " that differ from those here" +
                                               kSameSuiteAdvice);
            }
        }
    }
    for (const Recording& recording : recordings) {
        if (recording.header.suite != suite) {
            refuseRecording(recording, std::string("is from another suite than the one here") + kSameSuiteAdvice);
        }
    }
}

}  // namespace

std::vector<RecordedClass> matchRecordings(const Plan& plan, const std::vector<Recording>& recordings) {
    for (const Recording& recording : recordings) {
        checkIdentity(recording, plan.identity, "this merge");
        checkIdentity(recording, recordings.front().header.identity, recordings.front().path);
        checkIdentity(recordings.front(), recording.header.identity, recording.path);
        if (recording.stopped) {
            refuseRecording(recording, "is incomplete: its run was stopped early, by a --stop-on option or a signal");
        }
    }
    checkSuite(plan, recordings);
    checkShards(recordings);

    // A class may be in a suite more than once. Its occurrences are matched in order.
    std::multimap<ClassSignature, std::size_t> unmatched;
    for (std::size_t number = 0; number < plan.parts.size(); ++number) {
        const Part& part = plan.parts[number];
        unmatched.emplace(ClassSignature{part.key, part.tests, part.digest}, number);
    }
    std::vector<RecordedClass> matches(plan.parts.size());
    std::map<std::string, std::size_t> holders;
    for (std::size_t number = 0; number < recordings.size(); ++number) {
        for (const auto& [signature, place] : recordedClasses(recordings[number], number)) {
            const std::string& key = std::get<0>(signature);
            const std::size_t holder = holders.try_emplace(key, number).first->second;
            const auto found = unmatched.lower_bound(signature);
            if (found == unmatched.end() || found->first != signature) {
                throw std::runtime_error(printable(key) + " ran twice, in " + recordings[holder].path + " and in " +
                                         recordings[number].path + kSameTimingsAdvice);
            }
            matches[found->second] = place;
            unmatched.erase(found);
        }
    }
    if (!unmatched.empty()) {
        throw std::runtime_error(printable(std::get<0>(unmatched.begin()->first)) + " is in none of the recordings" +
                                 kSameTimingsAdvice);
    }
    return matches;
}

}  // namespace tandem
