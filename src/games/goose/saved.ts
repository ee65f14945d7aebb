// The build writes this from saved-layouts.json: the fields of a paused round, in their order.
export function savedFields() {
  return { bytes: 96, names: ["report", "due", "time", "peril", "phase", "hint", "score", "held", "seed", "table", "stage", "news", "mover", "turn", "firstDie", "secondDie", "steps", "direction", "hurried", "armed", "seats", "squares", "waits", "throws"] }
}
