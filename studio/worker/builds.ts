import { toBase64 } from "@exodus/bytes/base64.js"
import type { Costs } from "../../builder/costs"
import type { GameFiles } from "../../builder/files"
import { type Firmware, link } from "../../builder/firmware"
import type { PreparedGame } from "../../builder/game"
import { unpackFiles } from "../../builder/packed-files"
import { prepare, type Toolchain } from "../../builder/prepare"
import { type Outcome, outcomeOf, type Problem } from "../../builder/problems"
import { nameIn } from "../../builder/project"
import { rehearse } from "../../builder/rehearsal"
import { thumbnail } from "../../builder/thumbnail"
import { runTrial } from "../../builder/trial"
import { type Build, firmwareScript, toJson, withOwnLinesOnly } from "../../sim/core/build"

export interface Playable extends Omit<Build, "runtime"> {
  warnings: Problem[]
}

export interface Tried {
  warnings: Problem[]
  /** A PNG in base64. */
  picture: string
}

export interface ForBoard {
  costs: Costs
  /** For a flasher that is open, and as the script of one that is to be downloaded. */
  facts: string
  script: string
}

/** The builder's work, in the steps that the page waits for. */
export class Builds {
  private last?: { game: PreparedGame; firmware: Firmware }
  /** The games that were last ticked for a board, by their packed files. */
  private ticked = new Map<string, PreparedGame>()

  constructor(private readonly tools: Toolchain) {}

  build(files: GameFiles): Outcome<Playable> {
    return outcomeOf(() => {
      const game = prepare(this.tools, files)
      const firmware = link(this.tools, [game], { online: false })
      this.last = { game, firmware }
      return { ...withOwnLinesOnly(firmware), games: firmware.games, warnings: game.warnings }
    })
  }

  /** Plays the last game that was built. That takes longer than showing it. */
  tryOut(): Outcome<Tried> {
    if (!this.last) throw new Error("No game has been built")
    const { game, firmware } = this.last
    return outcomeOf(() => {
      runTrial(this.tools.runtime, game)
      const { warnings, pixels } = rehearse(firmware, game)
      return { warnings: [...game.warnings, ...warnings], picture: toBase64(thumbnail(pixels)) }
    })
  }

  private tried(packed: string): PreparedGame {
    const files = unpackFiles(packed)
    const game = prepare(this.tools, files, { shownAs: `${nameIn(files) ?? "A game"}/` })
    runTrial(this.tools.runtime, game)
    return game
  }

  /** `own` are packed files, and `builtIn` are ids. */
  forBoard(own: string[], builtIn: string[]): Outcome<ForBoard> {
    return outcomeOf(() => {
      this.ticked = new Map(own.map((packed) => [packed, this.ticked.get(packed) ?? this.tried(packed)]))
      const others = WORKER_DATA.builtIn.filter(({ info }) => builtIn.includes(info.id)) as PreparedGame[]
      const firmware = link(this.tools, [...this.ticked.values(), ...others])
      const program = { ...withOwnLinesOnly(firmware), games: firmware.games }
      return { costs: firmware.costs, facts: toJson(program), script: firmwareScript(program, WORKER_DATA.migrations) }
    })
  }
}
