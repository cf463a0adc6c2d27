// The JSON that the Rust side puts in a page. This file is for the type checker alone.

type Interval = [number, number];
type Child = Node | string | null | undefined | false;
type Attributes = Record<string, string | number | boolean | null | undefined>;

type Theme = "system" | "light" | "dark";

interface Cell {
  row: number;
  column: number;
}

/** A row of the table in `measures.rs`. */
interface MeasureRow {
  key: string;
  title: string;
  name: string;
  meaning: string;
  rank: "headline" | "usual" | "on_request" | "absent";
  value: string;
  interval: string | null;
  note: string;
}

/** From `wording.rs`. */
interface Wording {
  hit: string;
  pass: string;
  eager_example: string;
  lazy_example: string;
}

interface Case {
  label: string;
  predicted: string;
  score: number | null;
  leaked: boolean;
  id: string | null;
  excerpt: string | null;
  why?: string[];
}

interface CurvePoint {
  false_positive_rate: number;
  recall: number;
  precision: number;
}

interface LabelFigures {
  precision: number | null;
  recall: number | null;
  f1: number | null;
}

interface Tally {
  messages: number;
  correct: number;
}

interface ScoreReport extends LabelFigures {
  messages: number;
  labels: string[];
  matrix: number[][];
  positive: string | null;
  leaked: boolean | null;
  accuracy: number;
  baseline_accuracy: number;
  specificity: number | null;
  macro: LabelFigures;
  per_label: Record<string, LabelFigures & { messages: number }>;
  intervals: Record<string, Interval | undefined>;
  risks: { code: string; headline: string; message: string; fix: string }[];
  warnings: { code: string; message: string }[];
  folds: { training_messages: number; messages: number; accuracy: number; threshold: number }[];
  seen_and_unseen: Record<string, { seen: Tally; unseen: Tally }>;
  learning_curve?: {
    training_messages: number;
    training_accuracy: number;
    held_out_accuracy: number;
  }[];
  curve: CurvePoint[];
  confusions: { label: string; predicted: string; messages: number }[];
  clean?: ScoreReport | null;
  by_similarity?: (Accuracy & { from: number; to: number; per_label: Record<string, Accuracy> })[];
}

interface Accuracy {
  messages: number;
  accuracy: number | null;
}

interface Price {
  leaky: number;
  honest: number;
  gap: number;
  noise: number;
  exceeds_noise: boolean;
  repeats: number;
}

/** The figures of one that was `skipped` are null. */
interface Experiment extends Price {
  name: string;
  title: string;
  measure: string;
  scored_on: string;
  skipped?: string;
  mistake: string;
  remedy: string;
  why: string;
  notes: string[];
}
