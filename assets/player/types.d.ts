/** What the worker sends (components/playback) and what the player asks of it. */

export type Figure = { data: any[]; layout: any };
export type Row = { step: number; [column: string]: any };
export type Values = Record<string, string | number | boolean>;

export interface Chart {
  name: string;
  title: string;
  symbol: string;
  explanation: string;
  /** In a timeline, each trace's `meta` names the column of the rows that fills it. */
  figure: Figure;
}

export interface Beat {
  text: string;
  marks: { node: number; role: "candidate" | "lead" | "second"; label: string }[];
  path: number[];
}

export interface NetworkHeading {
  names: string[];
  /** The last colour is that of nodes in no group, whose colour number is -1. */
  palette: string[];
  /** Only when the nodes are coloured by an attribute. */
  legend: [string, number][] | null;
  groupWord: string;
}

export interface PaneHeading {
  label: string;
  network: NetworkHeading | null;
  note: string;
  timelines: Chart[];
}

export interface Heading {
  /** Without step and speed. */
  address: string;
  model: string;
  /** Steps a second; null is flat out. */
  speed: number | null;
  /** The usual length of such a run. */
  length: number;
  lastStep: number | null;
  /** At step 0. */
  values: Values;
  changes: { step: number; name: string; value: string | number }[];
  changeLabels: [number, string][];
  versus: Values;
  /** Where rounds end. */
  stops: number[];
  eventName: string;
  colour: string;
  colourChoices: [string, string][];
  /** The starting network's title, unless it is generated. */
  start: string | null;
  panes: PaneHeading[];
}

export interface PaneUpdate {
  /** A link is its lower node times N, plus its higher node. */
  added?: number[];
  removed?: number[];
  /** A node, its value, the next node, and so on. */
  colours?: number[];
  groups?: number[];
  /** A node, its x, its y, and so on. */
  moved?: number[];
  /** How firmly the layout gathers the groups, from 0 to 1. */
  contrast?: number;
  keptRows?: number;
  rows?: Row[];
  /** The latest sample, if it is not among the rows. */
  latest?: Row;
  /** The last tells the step, and the others lead up to it. */
  beats?: Beat[];
  /** In place of the beats, for a viewer too fast to follow them. */
  summary?: Beat;
  snapshots?: Chart[];
}

export interface Frame {
  step: number;
  /** Makes it a key frame, which holds everything. Other frames hold what has changed. */
  heading?: Heading;
  /** Something notable has happened since the previous frame. */
  event?: boolean;
  panes: PaneUpdate[];
}

export interface Trouble {
  kind: "refused" | "failed" | "full" | "offline";
  message: string;
  problems?: Record<string, string>;
  /** Set by a page that has put the problems beside its controls. */
  shownElsewhere?: boolean;
}

export interface Chunk {
  frames?: Frame[];
  /** How many of the frames lead up to the step ordered, and are shown at once. One unless given. */
  leading?: number;
  finished?: boolean;
  status?: string;
  error?: Trouble;
  /** The stream has ended early, and must be ordered again. */
  gone?: boolean;
}

export interface Order {
  /** With step and speed. */
  address: string;
  edit?: Record<string, unknown>;
  /** Of each pane: x, y, the next x, and so on. */
  positions?: number[][];
  /** Whether the layout should come to rest first, as it must after a jump. */
  settle?: boolean;
  /** Whether to tell that very step, rather than how things stand. */
  tell?: boolean;
  /** Go on from the address's step to the next event. */
  toEvent?: boolean;
}

export interface FrameSource {
  stream(order: Order, signal: AbortSignal): AsyncGenerator<Chunk>;
}

export interface View {
  /** A key frame has arrived. */
  reset?(): void;
  /** Frames have been applied, or the player's state has changed. */
  update?(): void;
  /** Once a screen refresh. Returns whether it has more to draw. */
  draw?(seconds: number): boolean;
}

declare global {
  interface Window {
    Plotly?: any;
    dash_clientside: any;
  }
}
