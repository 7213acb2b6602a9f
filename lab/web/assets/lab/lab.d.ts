/** What the lab's API sends, as far as its pages read it. */
declare namespace Lab {
  type Child = import("../page/dom.js").Child;
  type Spend = { usd: number; calls: number };
  type Interval = { mean: number; low: number; high: number };
  type Listed = { ref: string; about: string };

  interface Run<Result = unknown> {
    ref: string;
    kind: "match" | "compare" | "experiment" | "learning" | "lab" | "entry";
    title: string;
    game: string;
    interface: string;
    status: "running" | "finished" | "stopped" | "failed" | "interrupted";
    why: string | null;
    progress: { done: number; total: number };
    budget: { usd: number; calls: number | null };
    spend: Spend;
    headline: string;
    intent: string;
    learnings: string;
    started: string;
    seed: number | null;
    result: Result | null;
  }

  interface Comparison {
    verdict: string;
    score: number;
    low: number;
    high: number;
    pairs: number;
    record: number[];
    players: { name: string; plays: string }[];
    faults: number[];
    curve: [number, Interval][];
  }

  interface Standing {
    player: string;
    name: string;
    rating: { mean: number };
    bounds: [number, number];
    score: Interval;
    record: number[];
    faults: number;
  }

  interface Results {
    standings: Standing[];
    pairings: [string, string, number, number][];
    curve: [number, Record<string, number>][];
  }

  interface Row {
    name: string;
    is_control: boolean;
    learning: string | null;
    best: string;
    curve: number[];
    held_out: { probes: number; start: Interval; best: Interval; matches: { gains: number; losses: number } } | null;
  }

  interface Learnt {
    start: string;
    rows: Row[];
    published: Record<string, string>;
  }

  interface Match {
    ref: string;
    game: string;
    seats: { seat: number; side: number; role: string; name: string; plays: string }[];
    clock: "lockstep" | "realtime";
    pool: string | null;
    run: string | null;
    parent: string | null;
    started: string;
    outcome: Wire.Outcome | null;
    spend: Spend;
    is_finished: boolean;
    is_live: boolean;
    is_veiled: boolean;
    is_turn_based: boolean;
    has_oracle: boolean;
    grader: string;
  }

  /** A decision in a match's list. `at` is its moment on the reel. */
  interface Decision {
    ref: string;
    step: number;
    seat: number;
    tick: number;
    at: number;
    orders: Wire.Order[];
    reasoning: string | null;
    fault: string | null;
  }

  type Request = { tick: number; view: unknown; events: Wire.Event[]; skipped?: string[] };
  type Turn = { ref: string; seat: number; request: Request; example: Wire.Order };

  interface Watched {
    match: Match;
    lens: string;
    lenses: string[];
    end: number;
    mark: string;
    frames: Wire.Broadcast[];
    decisions: Decision[];
    asked: number[];
    turns: Turn[];
  }

  type Analysis<Value> = { target: string; value: Value; severity: number | null; note: string };

  interface Graded {
    ref: string;
    player: string;
    orders: Wire.Order[];
    reasoning: string | null;
    grade: { solved: boolean; note: string };
  }

  type ToolCall = { name: string; arguments: unknown };

  interface Reply {
    text: string;
    reasoning: string | null;
    tool_calls: ToolCall[];
    stop: string;
    usage: { input: number; output: number };
    usd: number;
    seconds: number;
    unreadable?: string;
  }

  type Message = { user: string } | { assistant: Reply } | { tool_result: { call: ToolCall; text: string } };

  interface Trace {
    actor: string;
    reasoning: string;
    system: string | null;
    system_text?: string;
    messages: Message[];
    rendered: { id: string }[];
    rejected: string[];
    fault: string | null;
    spend: Spend;
    seconds: number;
    mind: { plan: string; notes: string };
  }

  /** A decision in full. */
  interface GameStep {
    ref: string;
    player: { name: string; plays: string };
    request: Request;
    orders: Wire.Order[];
    trace?: Trace;
  }

  type Lesson = { id: string; text: string; when?: string };

  interface Version {
    ref: string;
    agent: {
      harness: string;
      learnable: string;
      lessons: Lesson[];
      models: Record<string, string>;
      access: string[];
      settings: Record<string, unknown>;
    };
  }

  type Edit = { op: "add" | "update" | "delete"; id?: string; text?: string; when?: string };

  interface Mutation {
    ref: string;
    parent: string;
    child: string;
    change: { edits?: Edit[]; role?: string; model?: string; harness?: string };
    producer: string;
    reflection: { refs: string[]; text: string };
    during: string | null;
    rejected: { edit: Edit; reason: string }[];
    accepted: boolean | null;
  }

  interface Lineage {
    versions: { ref: string; harness: string; models: Record<string, string>; lessons: number; rate: number | null }[];
    mutations: Mutation[];
    players: { ref: string; plays: string }[];
  }

  interface Dataset {
    ref: string;
    game: string;
    grader: { analyzer: string; threshold: number };
    counts: { train: number; validation: number; test: number };
    judged: number;
    mined: string;
    items: { ref: string; split: string; player: string; severity: number; note: string }[];
  }
}
