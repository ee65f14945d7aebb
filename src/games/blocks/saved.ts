// The build writes this from saved-layouts.json: the fields of a paused round, in their order.
export function savedFields() {
  return { bytes: 176, names: ["report", "due", "time", "peril", "phase", "hint", "score", "held", "seed", "table", "position", "landing", "shape", "fullRows", "owedMicros", "lowestRow", "lockAt", "restarts", "spun", "tookLastKick", "halfRows", "wiped", "level", "lines", "streak", "lastClearWasHard", "spare", "swapped", "drawn", "bag", "next", "upTurn", "doublePressDrops"] }
}
