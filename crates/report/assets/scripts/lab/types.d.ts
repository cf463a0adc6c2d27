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

/** Files that were chosen together. */
interface Upload {
  id: number;
  files: Omit<NamedFile, "command">[];
}

interface Item extends Chosen {
  /** Whether it took the place of another with the same name. */
  hasReplaced?: boolean;
  /** Whether it is the test side of a split. */
  isTest?: boolean;
}

/** By the name of the flag. What is empty or false is left at its default. */
type Settings = Record<string, string | string[] | boolean | undefined>;

interface Reply<Kind = any> {
  result: Variant<LabResult, Kind>;
  commands: string[];
  warnings: string[];
  files: NamedFile[];
  /** Its files, once another request has needed one. */
  upload?: Upload;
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
  /** Tells when the items are no longer those that the settings were chosen for. */
  identity?: string;
}

interface ScoredMail extends ChosenMail {
  predictions: Item[];
  /** The flag that says what to do with copies across a given split. */
  copies: string | null;
  /** How things stood before the last fix. */
  earlier: { scored: ScoredMail; scoring: Settings; request: LabRequest } | null;
}

interface LabStep {
  id: string;
  name: string;
  title: string;
  draw: () => Child;
  /** The words on the button that leads here from the step before. */
  invitation?: string;
  /** Whether that button stands out, since the step before has no more pressing one. */
  isUrged?: boolean;
}

interface PageJob {
  id: string;
  title: string;
  summary: string;
  steps: LabStep[];
}

/** The learners' files of a challenge. For a learner without a class, `solo` is the reply that made it. */
type TeamTask = Variant<LabResult, "task"> & { training: Item; sealed: Item; solo?: Reply };

/** What a team has done in one challenge. */
interface TeamWork {
  name: string;
  /** By round. */
  claims: Record<number, string>;
  /** Those that its first filter reads. */
  columns: string[];
  isTrained: boolean;
  /** Its choice at each question so far, before and after. */
  choices: number[][];
  /** Once it is in round 2: the number of the reason that it gave for each suspect. */
  reasons: Record<string, number> | null;
}

/** The text of an instructor's files. */
interface Contest {
  key: string;
  answers: string;
  ledger: string;
  added: string;
  /** The one that the instructor has begun. Without it, the ledger's latest. */
  round?: number;
}

interface LabState {
  theme: Theme;
  /** By the fingerprint of the training table. */
  teams: Record<string, TeamWork>;
  /** The one that was last changed comes first. */
  contests: Contest[];
}
