import { createScorer, type Verdict } from "../../src/scorer/scorer"
import type { GameState, Phase, Rules } from "../../src/shell/rules"

/** How far a round has come. */
export interface Progress {
  verdict: Verdict
  phase: Phase
  score: number
  /** The handheld's own score, once the verdict is `Ended`. */
  claimed: number
}

/** The scoring of one round, wherever it runs. */
export interface Scoring {
  /** One call at a time. It fails if the game does. */
  take(notes: Uint8Array, elapsedMs: number): Promise<Progress>
  /** For tests: the game's whole state. */
  readState(): Promise<GameState>
  close(): void
}

export function scoreInNode(rules: Rules<GameState>, options: Uint8Array, seed: number): Scoring {
  const scorer = createScorer(rules, Buffer.from(options), seed)
  return {
    async take(notes, elapsedMs) {
      scorer.give(notes as Buffer, elapsedMs)
      while (scorer.step());
      const { verdict, claimed, state } = scorer
      return { verdict, claimed, phase: state.phase, score: state.score }
    },
    readState: async () => scorer.state,
    close: () => {},
  }
}
