// Picks the comparable sections out of what twd-cli and the adapter print.

// The result tree, with each failure's message as a line of its own.
export function tree(stdout) {
  const [lines] = stdout.replace(/^[^]*^Tests to report: \d+\n/m, '').split(/\n\n|\nTotal Test Time/);
  return lines.split('\n').map((line) => (line.includes(' (at http') ? line.replace(/^ *(- Error: )?/, '') : line));
}

// The retried tests, without their suites, which twd-cli leaves out.
export function retried(stdout) {
  return stdout.match(/(?<=[✓>] )[^>\n]* \(passed on attempt \d+\)/g) ?? [];
}

export function contractReport(stdout) {
  return stdout.match(/^TWD Contract Validation$[^]*^Mocks validated.*/m)[0];
}

export function slotsThatRanTests(trace) {
  const parts = JSON.parse(trace).traceEvents.filter(({ cat }) => cat === 'part');
  return new Set(parts.map(({ tid }) => tid)).size;
}
