#include "supervisor/bisect/search.h"

#include <algorithm>

namespace tandem {
namespace {

bool listsClass(const ClassList& classes, std::size_t wanted) {
    return std::ranges::find(classes, wanted) != classes.end();
}

}  // namespace

ClassList Search::Question::trial(const ClassList& chosen, std::size_t from) const {
    ClassList classes;
    for (std::size_t position = 0; position < candidates.size(); ++position) {
        const std::size_t candidate = candidates[position];
        if (position >= from || listsClass(chosen, candidate) || listsClass(kept, candidate)) {
            classes.push_back(candidate);
        }
    }
    return classes;
}

Diagnosis Search::explain(const ClassList& onWorker, const ClassList& inSuite) {
    const TrialResult alone = check({});
    if (alone == TrialResult::Passed) {
        return findPolluters(onWorker, {});
    }
    if (inSuite.empty() || check(inSuite) != TrialResult::Passed) {
        return {alone == TrialResult::Failed ? Diagnosis::Kind::FailsAlone : Diagnosis::Kind::NotRun};
    }
    const std::optional<ClassList> needed = smallestSet({inSuite, {}, TrialResult::Passed});
    if (!needed) {
        return {Diagnosis::Kind::Unstable};
    }
    // If the worker ran what the test needs, as it does for #[Depends], the need is not why the test failed.
    if (std::ranges::all_of(*needed, [&](std::size_t one) { return listsClass(onWorker, one); })) {
        return findPolluters(onWorker, *needed);
    }
    return {Diagnosis::Kind::NeedsPredecessor, *needed};
}

Diagnosis Search::findPolluters(const ClassList& onWorker, const ClassList& needed) {
    const TrialResult replayed = onWorker == needed ? TrialResult::Passed : check(onWorker);
    if (replayed != TrialResult::Failed) {
        return {
            replayed == TrialResult::Passed ? Diagnosis::Kind::NotReproduced : Diagnosis::Kind::NotRun, {}, onWorker};
    }
    const Question question{onWorker, needed, TrialResult::Failed};
    const std::optional<ClassList> polluters = smallestSet(question);
    if (!polluters) {
        return {Diagnosis::Kind::Unstable};
    }
    return {Diagnosis::Kind::Polluted, *polluters, question.trial(*polluters)};
}

std::optional<ClassList> Search::smallestSet(const Question& question) {
    std::optional<ClassList> found = collect(question);
    if (!found && width_ > 1) {
        // Trials disturb each other if the suite shares a file or a port between processes.
        width_ = 1;
        found = collect(question);
    }
    // Leftovers that outlive their process would make any class look guilty.
    if (!found || check(question.trial({})) == question.wanted) {
        return std::nullopt;
    }
    // A disturbed trial may have let in an innocent class. The last one found is known to matter.
    for (std::size_t position = found->size() - 1; position-- > 0;) {
        ClassList without = *found;
        without.erase(without.begin() + static_cast<std::ptrdiff_t>(position));
        if (check(question.trial(without)) == question.wanted) {
            found = without;
        }
    }
    return found;
}

std::optional<ClassList> Search::collect(const Question& question) {
    ClassList found;
    for (std::size_t from = 0; from < question.candidates.size();) {
        from = shortestSuffix(question, found, from);
        found.push_back(question.candidates[from++]);
        if (check(question.trial(found)) == question.wanted) {
            return found;
        }
        // Sets of more than two are rare, so make sure that the rest still has the effect.
        if (found.size() >= 2 && check(question.trial(found, from)) != question.wanted) {
            break;
        }
    }
    return std::nullopt;
}

// Where the shortest suffix of the candidates starts that, after `found`, gives the wanted result. Its first class is
// a culprit. A suffix is what really ran before the test, so a class that happens to clean up misleads no trial.
std::size_t Search::shortestSuffix(const Question& question, const ClassList& found, std::size_t from) {
    std::size_t tooShort = question.candidates.size();
    while (tooShort - from > 1) {
        const std::size_t pieces = std::min(width_ + 1, tooShort - from);
        std::vector<std::size_t> cuts;
        std::vector<ClassList> trials;
        for (std::size_t piece = 1; piece < pieces; ++piece) {
            cuts.push_back(from + (tooShort - from) * piece / pieces);
            trials.push_back(question.trial(found, cuts.back()));
        }
        ++rounds_;
        const std::vector<TrialResult> results = round_(trials);
        for (std::size_t cut = cuts.size(); cut-- > 0;) {
            if (results.at(cut) == question.wanted) {
                from = cuts[cut];
                break;
            }
            tooShort = cuts[cut];
        }
    }
    return from;
}

}  // namespace tandem
