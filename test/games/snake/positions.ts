import { Phase } from "../../../src/shell/rules"

/** A snake whose next move runs into its own body; a turn to the left or right would save it. */
export function layTrap(play) {
  play.command("food", [0, 0])
  play.command("snake", [8, 7], "rrrrruulld")
}

/** Ends a game with a score. */
export function dieWith(play, score) {
  play.command("set", { score })
  layTrap(play)
  play.until((state) => state.phase === Phase.Lost)
  play.wait("150ms")
}

export function nextMove(play) {
  const { head } = play.state
  return play.until((state) => state.head !== head)
}
