// The build writes this from saved-layouts.json: the fields of a paused round, in their order.
export function savedFields() {
  return { bytes: 949, names: ["report", "due", "time", "peril", "phase", "hint", "score", "held", "seed", "table", "page", "cursor", "people", "sides", "lights", "memory", "chests", "firstTrader", "remaining", "winner", "ticksLeft", "difficulty", "stage", "step", "exit"] }
}
