// The end of both `tandem --help` and `phpunit --parallel --help`.
#pragma once

namespace tandem {

inline constexpr const char* kOptionsHelp = R"(
Tandem adds these to PHPUnit's arguments:
  --parallel[=N|auto]                 The number of workers. 1 is plain PHPUnit.
  --parallel-unit=suite|class|method  What one worker takes at a time. Default: class.
  --parallel-timeout=SECONDS          End a test that runs longer, and go on.
  --parallel-retry-crashed            Try a test whose worker died once more.
  --parallel-recycle=N                Replace a worker after N units.
  --parallel-shard=I/N                Run this share of the suite. I counts from 1.
  --parallel-timings=FILE             Timings that all shards share. A merge writes them.
  --parallel-record=FILE              Keep the run for tandem merge.
  --parallel-trace=FILE               Write a timeline for Perfetto.

tandem.json, beside phpunit.xml, holds defaults, and the commands that set up and tear down each worker's database.
)";

}  // namespace tandem
