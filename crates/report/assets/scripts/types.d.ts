// For the type checker alone. The types of what Rust sends are generated from it, by
// `crates/lab/examples/page_types.rs`.

/** What an element holds. Lists are spread, numbers get commas, and what is absent is left out. */
type Child = Node | string | number | null | undefined | false | Child[];
type Attributes = Record<string, string | number | boolean | null | undefined | EventListener>;
type Interval = [number, number];
type Theme = "system" | "light" | "dark";

interface Cell {
  row: number;
  column: number;
}

/** The variant of a Rust enum that has this kind. */
type Variant<Enum, Kind> = Extract<Enum, { kind: Kind }>;

/** In the lab, the buttons that apply the fix of the finding or risk at this place. */
type Fixer = (place: number) => Child;

type Mail = { label: string; text: string };
/** A learner's choices in the lesson's pipeline. */
type Pipeline = Pick<PipelineOutcome, "balance" | "words" | "verdict" | "split" | "tries">;
