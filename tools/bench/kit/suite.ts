import { freeBytes } from "../../../builder/costs"
import type { GameFiles } from "../../../builder/files"
import { STARTERS } from "../../../builder/project"
import { CHIPS } from "../../../sim/core/panel"
import type { Setup } from "../../../sim/core/setup"
import { BUDGET, type Figure } from "../../../sim/harness/meter"
import { loadToolchain } from "../../build/toolchain"
import { markdownTable, shown } from "../page"
import { CLOCKS } from "../suites"
import { benchFiles, besideBuiltIn, onStockDriver, starterFiles, withFullScreen, withPhysics } from "./builds"
import { measureKit, measureStock, type Speed } from "./measure"

/** 30 frames a second. A measurement may lack one frame at either end. */
const FRAME_MS = 33.4
/** Of the watchdog's 5 s. */
const PASS_MS = 1500
const USUAL_PRESSES = 2

interface Case {
  name: string
  files: () => GameFiles
  pressesASecond?: number
  /** It must show every frame. The others must only keep their speed. */
  showsAll?: boolean
  alsoOnStockDriver?: boolean
}

const scroller = (): GameFiles => benchFiles("scroller")

export const CASES: Case[] = [
  { name: "Scroller", files: scroller, showsAll: true, alsoOnStockDriver: true },
  { name: "Scroller, 4 presses a second", files: scroller, pressesASecond: 4, showsAll: true },
  { name: "Scroller, with walls and coins", files: () => withPhysics(scroller()), showsAll: true },
  { name: "Scroller, whole screen", files: () => withFullScreen(scroller()), alsoOnStockDriver: true },
  { name: "Invaders (not tuned to)", files: () => benchFiles("invaders") },
  { name: "Dungeon (not tuned to)", files: () => benchFiles("dungeon") },
  ...STARTERS.map((name) => ({ name: `Starter ${name}`, files: () => starterFiles(name), showsAll: true })),
]

export interface KitRow extends Case {
  /** One for each seed, clock and kind of panel. */
  runs: (Speed & Pick<Setup, "mips" | "chip">)[]
  /** Frames a second. */
  stock?: number
  /** Bytes of code, beside Snake, Blocks, Goose and online play. */
  free: number
}

export function benchKit(seeds: number[], cases = CASES): KitRow[] {
  const tools = loadToolchain()
  const setups = seeds.flatMap((seed) => CLOCKS.flatMap(({ mips }) => CHIPS.map((chip) => ({ seed, mips, chip }))))
  return cases.map((each) => {
    const files = each.files()
    const build = besideBuiltIn(tools, files)
    return {
      ...each,
      runs: setups.map((setup) => ({ ...setup, ...measureKit(build, setup, each.pressesASecond ?? USUAL_PRESSES) })),
      stock: each.alsoOnStockDriver ? measureStock(onStockDriver(tools, files), build, setups[0]) : undefined,
      free: freeBytes(build.costs),
    }
  })
}

const most = (runs: Speed[], field: keyof Speed): number => Math.max(...runs.map((run) => run[field]))
const least = (runs: Speed[], field: keyof Speed): number => Math.min(...runs.map((run) => run[field]))

/** What has a budget, on one clock. */
export function kitFigures(rows: KitRow[], mips: number): Figure[] {
  return rows.flatMap(({ name, runs: all, showsAll }) => {
    const runs = all.filter((run) => run.mips === mips)
    const figure = (what: string, value: number, budget: number): Figure => ({
      name: `${name}: ${what}`,
      value,
      unit: "ms",
      budget,
    })
    return [
      ...(showsAll ? [figure("from frame to frame, as a mean", 1000 / least(runs, "frames"), FRAME_MS)] : []),
      figure("from update to update, as a mean", 1000 / least(runs, "updates"), FRAME_MS),
      figure("between two readings of the buttons", most(runs, "longestUnreadMs"), BUDGET.gameUnreadMs),
      figure("one pass of the runtime", most(runs, "longestPassMs"), PASS_MS),
    ]
  })
}

export function kitTable(rows: KitRow[]): string {
  const [usual, slow] = CLOCKS.map(({ mips }) => mips)
  return markdownTable(
    [
      "Game",
      "Frames a second: SSD1306",
      "SH1106",
      `At ${slow} million`,
      "Stock driver",
      "Update + draw + bus, ms",
      "Bytes a frame",
      "Buttons unread, ms",
      "Heap, KB",
      "Free bytes of code",
    ],
    rows.map(({ name, runs: all, stock, free }) => {
      const runs = all.filter(({ mips }) => mips === usual)
      return [
        name,
        ...CHIPS.map((chip) =>
          least(
            runs.filter((run) => run.chip === chip),
            "frames",
          ),
        ),
        least(
          all.filter(({ mips }) => mips === slow),
          "frames",
        ),
        stock ?? "",
        (["update", "draw", "bus"] as const).map((part) => shown(most(runs, part))).join(" + "),
        Math.round(most(runs, "bytesAFrame")),
        most(runs, "longestUnreadMs"),
        most(runs, "heapKb"),
        free,
      ]
    }),
  )
}
