// What `html/reports.rs` puts in a page.

interface Scores {
  name: string;
  report: ScoreReport;
  measures: MeasureRow[];
  wording: Wording | null;
  cases: Case[] | null;
  clean_lacks: string | null;
  band_names: string[];
}

interface Difference {
  first: string;
  second: string;
  better: string | null;
  messages_right_alone: [number, number];
  groups: number;
  corrected_p: number;
}

interface Standings {
  classifiers: Scores[];
  cheats: Scores[];
  differences: Difference[];
}

interface ComparisonPage {
  kind: "comparison";
  all: Standings;
  clean: Standings | null;
}

interface Finding {
  code: string;
  kind: "leak" | "risk" | "note";
  title: string;
  count: number;
  message: string | null;
  why: string;
  fix: string;
  price: Price | null;
  examples: { detail: string; messages: { id: string; label: string; excerpt: string }[] }[];
}

/** Every second piece is words that both messages have. */
interface MarkedPair {
  similarity: number;
  messages: { id: string; label: string; pieces: string[] }[];
}

interface AuditPage {
  kind: "audit";
  messages: number;
  groups: number;
  near_copy_pairs: number;
  leaked_messages: number | null;
  leaked_per_label: Record<string, { messages: number; leaked: number }>;
  findings: Finding[];
  pairs: MarkedPair[];
}

/** In the lab, the buttons that apply the fix of the finding or risk at this place. */
type Fixer = (place: number) => Child;

type ReportPage = { input_warnings: string[] } & (
  | { kind: "scores"; scores: Scores }
  | { kind: "leaks"; leaks: Experiment[] }
  | ComparisonPage
  | AuditPage
);
