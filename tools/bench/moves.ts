import { readFileSync } from "node:fs"
import { join } from "node:path"
import { isDeepStrictEqual } from "node:util"
import { programOf } from "../../builder/link"
import type { Build } from "../../sim/core/build"
import { BOOT_MS, Handheld } from "../../sim/core/handheld"
import type { Fields } from "../../sim/core/inspector"
import { steerOnTour } from "../../sim/harness/games/snake"
import { type Cost, Meter, meanOf, type Trial } from "../../sim/harness/meter"
import { CELLS } from "../../src/games/snake/rules/field"
import { loadCompiler, readSources } from "../build/toolchain"
import { ROOT } from "../paths"
import { type SnakePlay, touring } from "./games/snake"

const BASELINE = "tools/bench/baseline/main.ts"
const LENGTHS = [8, 40, 200, 380]
/** The stock driver's cost hardly varies from move to move. */
const BASELINE_MOVES = 24

export interface MoveRow {
  length: number
  ours: Cost
  stock: Cost
}

function compileBaseline(build: Build): Build {
  const compiled = loadCompiler().compile(BASELINE, {
    ...readSources(),
    [BASELINE]: readFileSync(join(ROOT, BASELINE), "utf8"),
  })
  if (Array.isArray(compiled)) throw new Error(`The baseline does not compile: ${compiled[0].messageText}`)
  return { ...build, ...programOf(compiled, []) }
}

/** Once round the field. A beat in which a key was pressed is no plain move, and is left out. */
function ourCost(play: SnakePlay): Cost {
  const meter = new Meter(play.handheld)
  const costs: Cost[] = []
  for (let move = 0; move < CELLS; move++) {
    const keys = play.handheld.events.length
    const cost = meter.cost(() => steerOnTour(play))
    if (play.handheld.events.length === keys) costs.push(cost)
  }
  return meanOf(costs)
}

/** The baseline makes each of our moves from the same state, and must end with the same picture. */
function stockCost(play: SnakePlay, baseline: Build): Cost {
  const stock = new Handheld(baseline, { mips: play.handheld.setup.mips })
  const meter = new Meter(stock)
  const showNextFrame = (): void => {
    for (const bytes = stock.bus.bytes; stock.bus.bytes === bytes; ) stock.step()
  }
  stock.run(BOOT_MS)
  showNextFrame()
  const costs = Array.from({ length: BASELINE_MOVES }, () => {
    const before = play.handheld.inspector.read<Fields>("activeState")
    steerOnTour(play)
    const { heading } = play.state
    stock.inspector.write("activeState", { ...before, aim: heading })
    const cost = meter.cost(showNextFrame)
    if (!isDeepStrictEqual(stock.pixels(), play.handheld.pixels())) throw new Error("The baseline shows another frame")
    return cost
  })
  return meanOf(costs)
}

export async function benchMoves(build: Build, trial: Trial): Promise<MoveRow[]> {
  const baseline = compileBaseline(build)
  return LENGTHS.map((length) => {
    const play = touring(build, { ...trial, seed: trial.seed + length }, length)
    return { length, ours: ourCost(play), stock: stockCost(play, baseline) }
  })
}
