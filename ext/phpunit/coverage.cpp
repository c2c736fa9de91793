#include "ext/phpunit/coverage.h"

#include <fcntl.h>
#include <sys/file.h>

#include "ext/engine/descriptor.h"

namespace tandem::phpunit {
namespace {

Property runnerIgnoredLines{coverageRunner, "linesToBeIgnored"};
Property runnerIsCollecting{coverageRunner, "collecting"};
Property libraryIgnoredLines{coverageLibrary, "linesToBeIgnored"};
Property libraryData{coverageLibrary, "data"};
Property libraryTests{coverageLibrary, "tests"};
Hook mergeCoverage{coverageLibrary, "merge"};
Method parseErrors{coverageLibrary, "parseErrors"};
Class processedCoverage{TANDEM_COVERAGE_CLASS("Data\\ProcessedCodeCoverageData")};
Hook addFiles{processedCoverage, "initializeUnseenData"};
Hook addHits{processedCoverage, "markCodeAsExecutedByTestCase"};
Class analysisCache{TANDEM_COVERAGE_CLASS("StaticAnalysis\\CachingSourceAnalyser") "|" TANDEM_COVERAGE_CLASS(
    "StaticAnalysis\\CachingFileAnalyser")};
Property analysisCacheDirectory{analysisCache, "directory"};
Hook readAnalysis{analysisCache, "read"};
Hook writeAnalysis{analysisCache, "write"};

/// The first byte of a Coverage frame. Recordings store these, so they never change.
enum class CoverageRecord : std::uint8_t {
    Files = 0,   ///< Lines and functions of files that may be new.
    Hits = 1,    ///< A test's id, its entry in the list of tests, and the lines and functions that it ran.
    Merged = 2,  ///< The data and the list of tests from an isolated test.
};

/// The library writes its cache files in place, so without a lock one worker may read half of another's.
Hook::Handler underCacheLock(int kind) {
    return [kind](Call& call) -> Answer {
        const std::string folder(analysisCacheDirectory.of(call.self()).text());
        const int number = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        if (number < 0) {
            return kRunMethod;
        }
        const Descriptor lock(number, "lock the coverage cache");
        flock(lock.get(), kind);
        return call.proceed();
    };
}

Value readRaw(Decoder& decoder, ByteReader& bytes) {
    Value raw = Value::blank(rawCoverage.get());
    for (Property* property : {&rawLines, &rawFunctions}) {
        Value array = decoder.read(bytes);
        static_cast<void>(array.array());
        property->set(raw, std::move(array));
    }
    return raw;
}

Value coverageRunnerInstance() {
    return callStatic(coverageRunner.get(), "instance");
}

void receiveFiles(const Value& coverage, const Value& raw) {
    addFiles.on(libraryData.of(coverage), raw);
    // The library warns of files that it could not parse, in the order in which it first met them.
    if (parseErrors.find() != nullptr) {
        for (const auto file : Items(rawLines.of(raw))) {
            if (callFunction("is_file", file.key()).isTrue()) {
                callMethod(callMethod(coverage, "analyser"), "analyse", file.key());
            }
        }
    }
    if (runnerIgnoredLines.find() != nullptr) {
        libraryIgnoredLines.set(coverage, runnerIgnoredLines.of(coverageRunnerInstance()));
    }
}

}  // namespace

Value activeCoverage() {
    const Value runner = coverageRunnerInstance();
    return callMethod(runner, "isActive").isTrue() ? callMethod(runner, "codeCoverage") : Value();
}

std::optional<std::string> missingCoverageMember() {
    for (Hook* hook : {&mergeCoverage, &addFiles, &addHits}) {
        if (!hook->inPlace()) {
            return hook->label();
        }
    }
    for (Property* property : {&libraryData, &libraryTests, &rawLines, &rawFunctions}) {
        if (property->find() == nullptr) {
            return property->label();
        }
    }
    return std::nullopt;
}

std::string ignoredLines() {
    Encoder encoder;
    if (runnerIgnoredLines.find() != nullptr) {
        encoder.write(runnerIgnoredLines.of(coverageRunnerInstance()));
    }
    return encoder.bytes();
}

void useIgnoredLines(std::string_view bytes) {
    if (ByteReader reader(bytes); !reader.done()) {
        runnerIgnoredLines.set(coverageRunnerInstance(), Decoder().read(reader));
    }
}

CoverageSender::CoverageSender(Encoder& encoder, std::function<void()> send)
    : encoder_(encoder), send_(std::move(send)) {
    readAnalysis.handle(underCacheLock(LOCK_SH));
    writeAnalysis.handle(underCacheLock(LOCK_EX));
    addFiles.handle([this](Call& call) -> Answer {
        if (!isRunsData(call)) {
            return kRunMethod;
        }
        sendFiles(Value(call.argument(0)).object());
        return Value();
    });
    addHits.handle([this](Call& call) -> Answer {
        if (!isRunsData(call)) {
            return kRunMethod;
        }
        sendHits(call.argument(0), Value(call.argument(1)).object());
        return Value();
    });
    mergeCoverage.handle([this](Call& call) -> Answer {
        if (coverage_.isNull() || call.self() != coverage_.object()) {
            return kRunMethod;
        }
        encoder_.bytes().push_back(static_cast<char>(CoverageRecord::Merged));
        encoder_.write(libraryData.of(call.argument(0)));
        encoder_.write(libraryTests.of(call.argument(0)));
        send_();
        return Value();
    });
}

void CoverageSender::beginPart() {
    coverage_ = activeCoverage();
    filesSent_ = Value::emptyArray();
    // After a test that covers code unintentionally, PHPUnit leaves this set and loses the next test's coverage.
    // Which test that is must not depend on the schedule.
    if (runnerIsCollecting.find() != nullptr) {
        runnerIsCollecting.set(coverageRunnerInstance(), false);
    }
}

bool CoverageSender::isRunsData(const Call& call) {
    return !coverage_.isNull() && call.self() == libraryData.of(coverage_).object();
}

void CoverageSender::sendFiles(zend_object* raw) {
    Value unsent = Value::emptyArray();
    for (const auto file : Items(rawLines.of(raw))) {
        if (!zend_hash_exists(filesSent_.array(), file.key().string())) {
            filesSent_.put(file.key(), true);
            // Xdebug lists all of a file's lines only the first time, which is the list that a sequential run keeps.
            if (!zend_hash_exists(firstLines_.array(), file.name)) {
                firstLines_.put(file.key(), file.value);
            }
            unsent.put(file.key(), zend_hash_find(firstLines_.array(), file.name));
        }
    }
    if (Items(unsent).size() + Items(rawFunctions.of(raw)).size() > 0) {
        encoder_.bytes().push_back(static_cast<char>(CoverageRecord::Files));
        encoder_.write(unsent);
        encoder_.write(rawFunctions.of(raw));
        send_();
    }
}

void CoverageSender::sendHits(const Value& id, zend_object* raw) {
    Value hits = Value::emptyArray();
    for (const auto file : Items(rawLines.of(raw))) {
        Value lines = Value::emptyArray();
        zend_hash_real_init_mixed(lines.array());
        for (const auto line : Items(file.value)) {
            if (Z_TYPE_P(line.value) != IS_LONG || Z_LVAL_P(line.value) > 0) {
                lines.put(line.key(), line.value);
            }
        }
        hits.put(file.key(), std::move(lines));
    }
    encoder_.bytes().push_back(static_cast<char>(CoverageRecord::Hits));
    encoder_.write(id);
    const zval* entry = zend_symtable_find(libraryTests.of(coverage_).array(), id.string());
    encoder_.write(entry != nullptr ? Value(entry) : Value());
    encoder_.write(hits);
    encoder_.write(rawFunctions.of(raw));
    send_();
    libraryTests.set(coverage_, Value::emptyArray());
}

void receiveCoverage(Decoder& decoder, ByteReader& bytes, bool wanted) {
    static const Value active = activeCoverage();
    const Value coverage = wanted ? active : Value();
    const auto record = static_cast<CoverageRecord>(bytes.byte());
    if (record == CoverageRecord::Files) {
        if (const Value raw = readRaw(decoder, bytes); !coverage.isNull()) {
            receiveFiles(coverage, raw);
        }
        return;
    }
    const Value first = decoder.read(bytes);
    const Value second = decoder.read(bytes);
    if (record == CoverageRecord::Hits) {
        if (const Value raw = readRaw(decoder, bytes); !coverage.isNull()) {
            Value tests = libraryTests.of(coverage);
            libraryTests.set(coverage, Value());
            tests.put(first, second);
            libraryTests.set(coverage, std::move(tests));
            addHits.on(libraryData.of(coverage), first, raw);
        }
    } else if (!coverage.isNull()) {
        if (!processedCoverage.describes(first.object()) || Z_TYPE_P(second.get()) != IS_ARRAY) {
            throw ProtocolError("a frame holds no coverage data");
        }
        const Value isolated = Value::cloneOf(coverage.object());
        libraryData.set(isolated, first);
        libraryTests.set(isolated, second);
        mergeCoverage.on(coverage, isolated);
    }
}

}  // namespace tandem::phpunit
