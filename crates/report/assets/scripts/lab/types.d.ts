// What the lab keeps, and how it talks to its Worker. Requests and results have generated types.

/** The Worker's bindings to `worker.rs`. */
declare const wasm_bindgen: {
  (source: { module_or_path: ArrayBuffer }): Promise<unknown>;
  addFile(path: string, content: Uint8Array): void;
  finishUpload(id: number): void;
  keepOnly(uploads: number[]): void;
  answer(request: string, isWindows: boolean): string;
};

interface NamedFile {
  name: string;
  bytes: ArrayBuffer;
  command: string | null;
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

interface Item extends Chosen {
  /** Whether it took the place of another with the same name. */
  hasReplaced?: boolean;
}

/** By the name of the flag. What is empty or false is left at its default. */
type Settings = Record<string, string | string[] | boolean | undefined>;

interface Reply<Kind = any> {
  result: Variant<LabResult, Kind>;
  commands: string[];
  warnings: string[];
  files: NamedFile[];
}

/** Lets long work be followed and stopped. `total` is 0 where it is unknown. */
interface Watch {
  signal: AbortSignal;
  onProgress: (name: string, done: number, total: number) => void;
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

interface PageJob {
  id: string;
  title: string;
  summary: string;
  steps: LabStep[];
  /** Whether it lacks what its later steps need. */
  isWaiting?: () => boolean;
}

/** The learners' folder of a challenge. */
type TeamTask = Variant<LabResult, "task"> & { training: Item; sealed: Item };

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

/** The text of an instructor's files, which hold no mail. */
interface Contest {
  key: string;
  answers: string;
  ledger: string;
  added: string;
  last?: Omit<Reply<"graded">, "files"> & { page: string };
}

interface LabState {
  theme: Theme;
  /** By the fingerprint of the training table. */
  teams: Record<string, TeamWork>;
  lastTask: "practice" | "chosen" | null;
  /** The one in use comes first. */
  contests: Contest[];
}
