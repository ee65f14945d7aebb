// The build writes this from saved-layouts.json: the fields of a paused round, in their order.
export function savedFields() {
  return { bytes: 188, names: ["tail", "aim", "trailStart", "report", "due", "time", "peril", "phase", "hint", "score", "held", "seed", "table", "trail", "length", "turns", "food", "bonusMoves", "bonusOwed", "hanging", "laterAim", "eaten", "bonus", "options"] }
}
