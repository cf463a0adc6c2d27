// `Lesson` in the leakage crate, as JSON.

type Measure = "Overlap" | "Jaccard" | "Cosine";

interface Mail {
  label: string;
  text: string;
}

interface Bench {
  labels: string[];
  stored: (Mail & { hash: number; is_fit_to_project: boolean })[];
  examples: (Mail & { is_spam: boolean })[];
  training_messages: number;
  shortened: number;
  practice: boolean;
}

interface TrickScore {
  accuracy: number;
  interval: Interval;
  dots: { right: boolean; copied: boolean }[];
}

interface Trick {
  training_messages: number;
  test_messages: number;
  untouched_messages: number;
  steps: { copied: number; test: TrickScore; untouched: TrickScore }[];
}

interface Cut {
  threshold: number;
  hits: number;
  false_alarms: number;
}

interface HeatMap {
  own: boolean;
  labels: string[];
  matrix: number[][];
  long_neighbour: { label: string; words: number; answered: number } | null;
}

interface Pipeline {
  balance: "never" | "before" | "after";
  words: "never" | "before" | "after";
  verdict: "removed" | "kept";
  split: "random" | "similar" | "sender" | "time";
  tries: "first" | "best" | "mean";
}

interface Outcome extends Pipeline {
  published: number;
  drawer: number;
  interval: Interval;
  copied: number;
}

interface Pipelines {
  drawers: number;
  messages: number;
  drawer_messages: number;
  shortened: number;
  has_imbalance: boolean;
  tries: number;
  words: number;
  earlier_filter_accuracy: number;
  outcomes: Outcome[];
  unavailable: Record<string, string | undefined>;
}

interface Twin {
  label: string;
  words: number;
  text: string | null;
  own_words: string[];
}

interface Twins {
  training: Twin;
  test: Twin;
  shared_words: number;
  similarity: number;
}

interface Lesson {
  positive: string;
  held_out: ScoreReport;
  leaks: { leaks: Experiment[] };
  too_little_mail: boolean;
  measure: Measure;
  bench: Bench;
  trick: Trick;
  sweep: Cut[];
  costs: number[];
  seeks_ham: boolean;
  heat_map: HeatMap;
  pipelines: Pipelines | { skipped: string };
  twins: Twins[];
}

interface WorkshopPage {
  lesson: Lesson;
  /** What to call the other label in a sentence. */
  negative: string;
  wording: Wording;
  measures: MeasureRow[];
  cases: Case[];
}
