// What `html/reports.rs` puts in a page.

interface Scores {
  name: string;
  report: ScoreReport;
  measures: MeasureRow[];
  wording: Wording | null;
  cases: Case[] | null;
}

interface Difference {
  first: string;
  second: string;
  better: string | null;
  only_first_right: number;
  only_second_right: number;
  corrected_p: number;
}

interface ComparisonPage {
  kind: "comparison";
  classifiers: Scores[];
  cheats: Scores[];
  differences: Difference[];
}

interface Finding {
  code: string;
  title: string;
  count: number;
  message: string | null;
  why: string;
  fix: string;
  price: Price | null;
  examples: { detail: string; messages: { id: string; label: string; excerpt: string }[] }[];
}

interface AuditPage {
  kind: "audit";
  messages: number;
  groups: number;
  near_copy_pairs: number;
  leaked_messages: number | null;
  findings: Finding[];
}

type ReportPage = { kind: "scores"; scores: Scores } | ComparisonPage | AuditPage;
