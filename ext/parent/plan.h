// The plan: which tests PHPUnit's loop will come to in the parent, in which order, and in which parts they run.
#pragma once

#include <unordered_set>

#include "ext/options/options.h"
#include "ext/parent/stream.h"
#include "ext/parent/units.h"
#include "ext/phpunit/built_class.h"
#include "ext/phpunit/tree.h"

namespace tandem {

struct PlannedClass {
    zend_object* node = nullptr;      ///< Owned by the suite, like the tests.
    std::vector<zend_object*> tests;  ///< By position.
    std::string key;
    std::size_t parts = 0;
    std::string recordedRoot;  ///< In a merge, the project's folder where the class ran.
};

class Planner {
public:
    /// Call before PHPUnit sorts and filters the suite.
    Planner(zend_object* root, const std::string& projectRoot, const Options& options);

    /// Call afterwards. Queues the plan's parts on the link.
    void sendParts(ParentLink& link, ResultStream& stream);

    /// Takes the classes of other shards out of the suite.
    void keepShard(const std::vector<std::size_t>& parts);

    /// Puts the tests of each class in the order in which they were recorded.
    void followRecordings(const Json& recorded);

    std::vector<PlannedClass> takeClasses();

    /// The tests whose destruction could run code of the user's, which would be out of place in the parent.
    [[nodiscard]] std::vector<Value> testsWithDestructors() const;

private:
    struct Loaded {
        phpunit::LoadedClass place;
        phpunit::BuiltClass built;
    };

    void collect(zend_object* node, std::size_t group);
    void removeNodes(zend_object* suite, const std::unordered_set<zend_object*>& nodes);

    zend_object* root_;
    const Options& options_;
    std::unordered_map<zend_object*, Loaded> loaded_;
    std::vector<PlannedClass> classes_;
    std::vector<ClassToRun> toRun_;
    std::vector<std::size_t> classOfPart_;
    std::size_t groups_ = 0;
};

}  // namespace tandem
