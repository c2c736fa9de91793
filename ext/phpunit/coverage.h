// Code coverage across processes. A worker sends what each test would add to the coverage data, and the parent adds it
// through the library's own methods in suite order, so the data is built once and as in a sequential run.
#pragma once

#include "ext/codec/decoder.h"
#include "ext/codec/encoder.h"
#include "ext/engine/hook.h"

namespace tandem::phpunit {

/// The library's classes have another name in the phar.
#define TANDEM_COVERAGE_CLASS(name) \
    "SebastianBergmann\\CodeCoverage\\" name "|PHPUnitPHAR\\SebastianBergmann\\CodeCoverage\\" name

inline Class coverageRunner{R"(PHPUnit\Runner\CodeCoverage)"};
inline Hook startCoverage{coverageRunner, "init"};
inline Class coverageLibrary{TANDEM_COVERAGE_CLASS("CodeCoverage")};
inline Class rawCoverage{TANDEM_COVERAGE_CLASS("Data\\RawCodeCoverageData")};
inline Property rawLines{rawCoverage, "lineCoverage"};
inline Property rawFunctions{rawCoverage, "functionCoverage"};

/// The library's object for this run, or null if coverage is off.
Value activeCoverage();

std::optional<std::string> missingCoverageMember();

/// The lines that test classes exclude, which PHPUnit 10 works out from the whole suite. Empty in later versions.
std::string ignoredLines();
void useIgnoredLines(std::string_view bytes);

class CoverageSender {
public:
    /// Installs hooks, so the object must stay where it is. `send` takes what has been written to `encoder`.
    CoverageSender(Encoder& encoder, std::function<void()> send);
    CoverageSender(const CoverageSender&) = delete;
    CoverageSender& operator=(const CoverageSender&) = delete;
    ~CoverageSender() = default;

    /// Parts are replayed in another order than they ran, so each must bring all that it needs.
    void beginPart();

private:
    bool isRunsData(const Call& call);
    void sendFiles(zend_object* raw);
    void sendHits(const Value& id, zend_object* raw);

    Encoder& encoder_;
    std::function<void()> send_;
    Value coverage_;
    Value filesSent_;
    Value firstLines_ = Value::emptyArray();
};

/// Reads the payload of a Coverage frame and, if it is wanted, adds it to this run's data.
void receiveCoverage(Decoder& decoder, ByteReader& bytes, bool wanted);

}  // namespace tandem::phpunit
