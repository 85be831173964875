// The type of the JSON that runner/web returns for each route. Only the type checker reads this
// file; it is not part of the page.

declare const Chart: typeof import("chart.js").Chart;

interface Responses {
  index: Index;
  overview: Overview;
  highlights: Highlights;
  cases: Cases;
  round: Round;
  rounds: SearchResult;
  queries: { name: string; summary: string; sql: string }[];
  query: QueryResult;
}

interface Index {
  tournaments: { id: number; name: string; label: string }[];
  /** The tournament to show when the URL names none. */
  first: number;
  db_option: string;
}

// ---- overview ----

interface Overview {
  heading: Heading;
  answers: Answer[];
  standings: { sheet: TextTable | null; notes: string[]; methods: string[] } | null;
  tuning: Tuning | null;
  losses: TextTable | null;
  ranges: Ranges | null;
  cross: CrossTable | null;
  stages: Stages | null;
  versions: Trend | null;
  scores: Histogram | null;
  lengths: Histogram | null;
  move_times: Histogram | null;
}

interface Heading { name: string; facts: string[]; state: string; rounds: number; planned: number }
interface Answer { sentence: string; details: string[]; is_decided: boolean }
interface TextTable {
  columns: { title: string; holds: "words" | "numbers" | "rounds" }[];
  rows: string[][];
  left_out: number;
}

type Unit = "share" | "rating" | "number" | "ms";
interface Interval { value: number; low: number; high: number }
interface Ranges { title: string; unit: Unit; rows: (Interval & { label: string })[] }
interface Point extends Interval { x: number }
interface Trend {
  title: string;
  unit: Unit;
  across: string;
  /** The y values at which to draw a horizontal line. */
  levels: number[];
  series: { label: string; points: Point[] }[];
}
interface Tuning { sheet: TextTable | null; notes: string[]; unit: string; parameters: TunedParameter[] }
interface TunedParameter {
  name: string;
  is_logarithmic: boolean;
  /** If there are any, a value is an index into them. */
  choices: string[];
  /** The best estimate (y) after so many rounds (x). */
  path: { x: number; y: number }[];
  effect: Point[];
}
interface Histogram {
  title: string;
  unit: Unit;
  note: string;
  buckets: [low: number, high: number][];
  series: { label: string; shares: number[] }[];
}

interface HeadToHead {
  share: number;
  record: string;
  verdict: "better" | "worse" | "undecided" | "not tested";
}
interface CrossTable { labels: string[]; cells: (HeadToHead | null)[][]; note: string }

/** A duel with one side is a bye. */
interface Duel { sides: { label: string; points: number | null; won: boolean }[] }
interface Stages {
  is_bracket: boolean;
  stages: { title: string; ties: Duel[]; left_out: number }[];
}

// ---- highlights ----

interface Highlights {
  evidence: { title: string; lines: string[]; trend: Trend; note: string }[];
  picks: Highlight[];
  faults: SampleFault[];
  faults_left_out: number;
}

/** One round, or two rounds to show side by side. */
interface Highlight { why: string; rounds: RoundSummary[]; seat: number | null }
interface FaultDetails {
  label: string;
  verdict: string;
  meaning: string;
  reason: string;
  signal: string;
  output: string;
  errors: string;
  dialogue: string;
}
interface SampleFault extends FaultDetails { round: number | null }

// ---- cases ----

type CaseCell = [result: number | null, relative: number, hasFault: boolean, round: number];
interface CaseRow { label: string; cells: (CaseCell | null)[] }
interface Cases {
  versions: string[];
  unit: Unit;
  lower_is_better: boolean;
  rows: CaseRow[];
  is_whole: boolean;
}

// ---- rounds ----

interface SeatResult {
  label: string;
  outcome: "win" | "draw" | "loss" | null;
  place: number;
  score: number | null;
  verdict: string;
}
interface RoundSummary {
  /** A published round has no seed. */
  id: number; seed: number | null; case_name: string; plies: number; seats: SeatResult[];
}
interface SearchResult {
  rounds: RoundSummary[];
  /** The id at which the search continues; null at the end. */
  next: number | null;
  entrants: { id: number; label: string }[];
}

interface Seat extends SeatResult, FaultDetails {
  cpu_ms: number | null;
  longest_move_ms: number | null;
  memory_kib: number | null;
  /** On a private page: it is the reader's. */
  is_own?: boolean;
}
/** A move without text is a forfeit. */
type Move = [seat: number, text: string | null];
/** One turn. See Step in core/decoded_replay.hpp. */
type Step = [moves: Move[], dialogue: string[], position: string, added: number[], removed: number[]];
type Shape = [kind: number, ink: string, layer: number, numbers: number[], label: string];
interface PackedDrawing {
  width: number;
  height: number;
  /** Shapes whose first point is at 0, 0. */
  forms: Shape[];
  /** Three numbers for each shape: its form, and the x and y of its first point. */
  places: number[];
  legend: [ink: string, meaning: string][];
}
interface Round extends RoundSummary {
  seats: Seat[];
  tournament: number;
  payoff: "ranks" | "high" | "low";
  settings: string;
  metrics: { seat: number; name: string; value: number }[];
  same_seed: RoundSummary[];
  steps: Step[];
  picture: PackedDrawing | null;
  log: string;
  cut_short: boolean;
  /** Why there are no steps. */
  problem: string | null;
}

interface QueryResult {
  columns: { name: string; numeric: boolean }[];
  rows: (string | null)[][];
  complete: boolean;
}

// ---- published pages ----

/** `time` is when the version was entered: "2026-01-31 09:15", in UTC, perhaps with seconds. */
interface VersionPoint extends Interval { time: string; version: number }
/** The best entrant is first, and its oldest version. */
interface RatingHistory {
  title: string;
  unit: Unit;
  series: { label: string; points: VersionPoint[] }[];
}
interface PublishedPage {
  heading: { name: string; facts: string[] };
  history: RatingHistory | null;
  picks: Highlight[];
}
interface PublicPage extends PublishedPage { is_private: false; leaderboard: TextTable | null }
interface OwnGrade { result: "pass" | "fail" | "pending"; reason: string; marks: TextTable }
interface PrivatePage extends PublishedPage {
  is_private: true;
  name: string;
  is_alias: boolean;
  is_late: boolean;
  is_missing: boolean;
  place: number | null;
  places: number;
  grade: OwnGrade | null;
  versions: TextTable | null;
  rivals: TextTable | null;
  faults: SampleFault[];
}
