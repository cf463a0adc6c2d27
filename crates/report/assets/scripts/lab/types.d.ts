// What passes between the page and `crates/lab`, and what the lab keeps.

/** The Worker's bindings to `worker.rs`. */
declare const wasm_bindgen: {
  (source: { module_or_path: ArrayBuffer }): Promise<unknown>;
  addFile(path: string, content: Uint8Array): void;
  finishUpload(id: number): void;
  keepOnly(uploads: number[]): void;
  answer(request: string): string;
};

interface NamedFile {
  name: string;
  bytes: ArrayBuffer;
}

/** Several files, one after another in `bytes`. */
interface Batch {
  paths: string[];
  sizes: number[];
  bytes: ArrayBuffer;
}

/** Files that were chosen together. */
interface Upload {
  id: number;
  batches: Batch[];
}

/** A file or folder in an upload, or else the built-in mail. */
interface Item {
  upload?: Upload;
  path: string;
  label?: string;
  /** Whether it took the place of another with the same name. */
  hasReplaced?: boolean;
}

/** By the name of the flag. What is empty or false is left at its default. */
type Settings = Record<string, string | string[] | boolean | undefined>;

/** See `request.rs`. */
interface LabRequest {
  job: string;
  mail: Item[];
  test?: Item[];
  files?: Item[];
  claims?: Item;
  settings?: Settings;
  text?: string;
  columns?: string[];
  page?: number;
  name?: string;
  format?: string;
}

interface Reply<Result = unknown> {
  result: Result;
  commands: string[];
  warnings: string[];
  files: NamedFile[];
}

/** Lets long work be followed and stopped. `total` is 0 where it is unknown. */
interface Watch {
  signal: AbortSignal;
  onProgress: (name: string, done: number, total: number) => void;
}

/** From `terminal/data.rs`. */
type TerminalView = (
  | { tone: string; lead: string; text: string; is_indented: boolean }
  | { rows: { tone: string; cells: string[] }[] }
)[];

interface Fix {
  job: string;
  settings: Settings;
}

interface Reported {
  page: {
    heading: string;
    description: string;
    status: { style: string; word: string; reason: string };
    data: ReportPage;
  };
  fixes: (Fix | null)[];
}

interface Inspected {
  inspection: {
    messages: number;
    labels: Record<string, number>;
    positive: string | null;
    formats: string[];
    guesses: string[];
    skipped: { place: string; reason: string }[];
    ignored: { place: string; reason: string }[];
    samples: { id: string; label: string | null; excerpt: string }[];
  };
  columns: string[];
  is_mailbox: boolean;
}

/** Mail that the user chose, and how to read it. With no items it is the built-in mail. */
interface ChosenMail {
  items: Item[];
  settings: Settings;
}

interface LabStep {
  id: string;
  name: string;
  title: string;
  draw: () => Child[];
  /** The words on the button that leads here from the step before. */
  invitation?: string;
  /** Whether that button stands back, since the step before has a more pressing one. */
  isAside?: boolean;
}

interface LabJob {
  id: string;
  title: string;
  summary: string;
  steps: LabStep[];
  /** Whether it lacks what its later steps need. */
  isWaiting?: () => boolean;
}

/** The learners' folder of a challenge. */
interface TeamTask {
  training: Item;
  sealed: Item;
  fingerprint: string;
  rows: number;
  sealed_rows: number;
  columns: string[];
  further_columns: string[];
  positive: string | null;
}

interface TeamChoices {
  columns: string[];
  settings: Settings;
}

/** What a team has done in one challenge. */
interface TeamWork {
  name: string;
  firstClaim: string;
  claim: string;
  choices: TeamChoices;
  /** What it changed each time, and the estimate that followed. */
  changes: { change: string; accuracy: number | null }[];
  isImproving: boolean;
  /** The texts that had been removed when it last asked for the audit, if it has. */
  auditedWithout: string[] | null;
}

interface Graded {
  teams: { name: string; has_claim: boolean }[];
  problems: string[];
  notes: TerminalView;
}

/** The text of an instructor's files, which hold no mail. */
interface Contest {
  key: string;
  answers: string;
  ledger: string;
  added: string;
  last?: Omit<Reply<Graded>, "files"> & { page: string };
}

interface LabState {
  theme: Theme;
  /** By the fingerprint of the training table. */
  teams: Record<string, TeamWork>;
  lastTask: "practice" | "chosen" | null;
  /** The one in use comes first. */
  contests: Contest[];
}
