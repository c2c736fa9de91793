// Types for what has none: twd-cli's modules and the globals of a TWD page.

interface Mock {
  alias: string;
  /** Counts from 1 among the mocks of one test that share an alias. */
  occurrence: number;
  testName: string;
}

interface Window {
  __testRunner: typeof import('twd-js/runner').TestRunner;
  __TWD_STATE__: { handlers: Map<string, import('twd-js/runner').Handler> };
  __twdCollectMock: (mock: { alias: string }) => void;
  __coverage__?: import('istanbul-lib-coverage').CoverageMapData;
  __tandem: {
    tests: import('twd-js/runner').Handler[];
    registrations: Promise<ServiceWorkerRegistration>[];
    sentCounters: Map<string, string>;
  };
}

declare module 'twd-cli/src/contracts.js' {
  export function loadContracts(contracts: object[], folder: string): Promise<{ source: string }[]>;
  export function validateMocks(mocks: Map<unknown, Mock>, loaded: object[]): { results: object[]; skipped: object[] };
}

declare module 'twd-cli/src/contractReport.js' {
  /** Returns whether a contract in error mode was broken. */
  export function printContractReport(verdicts: object): boolean;
}

declare module 'twd-cli/src/contractMarkdown.js' {
  export function generateContractMarkdown(verdicts: object): string;
}
