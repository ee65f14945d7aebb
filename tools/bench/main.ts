import { randomInt } from "node:crypto"
import { availableParallelism } from "node:os"
import { resolve } from "node:path"
import { Command } from "commander"
import { steerOnTour } from "../../sim/harness/games/snake"
import type { Figure } from "../../sim/harness/meter"
import { buildFirmware, buildWeb } from "../build/index"
import { between } from "../commands"
import { loadBuild } from "../load-build"
import { playsOnline } from "../online/arena"
import { touring } from "./games/snake"
import { benchKit, kitFigures, kitTable } from "./kit/suite"
import { benchMoves } from "./moves"
import { markdownTable, shown, summary, writeSection } from "./page"
import { profile } from "./profile"
import { benchOnline } from "./races"
import { benchRanked } from "./ranked"
import { CLOCKS, figuresOfMoves, OFFLINE_SUITES, overBudget } from "./suites"

const PROFILED_MOVES = 384
const MAX_SEED = 1_000_000

const WRITTEN_SEEDS = 3

const printTable = (head: string[], rows: (string | number)[][]): void => console.log(markdownTable(head, rows))

function printProfile(seed: number): void {
  const play = touring(loadBuild(), { seed, mips: CLOCKS[0].mips }, 40)
  const rows = profile(play.handheld, () => {
    for (let move = 0; move < PROFILED_MOVES; move++) steerOnTour(play)
  })
  printTable(
    ["Function", "Calls a move", "Instructions a move"],
    rows.map((row) => [row.function, row.calls / PROFILED_MOVES, row.instructions / PROFILED_MOVES]),
  )
}

/** A column for each run of the suite. */
function printSuite(suite: string, columns: string[], runs: Figure[][]): void {
  printTable(
    [suite, ...columns, "Budget"],
    runs[0].map(({ name, unit, budget }, row) => [
      name,
      ...runs.map((run) => `${shown(run[row].value)} ${unit}`),
      budget ?? "",
    ]),
  )
}

function failIfOver(figures: Figure[], clock?: (typeof CLOCKS)[0]): void {
  const where = clock ? ` at ${clock.mips} million a second` : ""
  for (const { name, value, unit, budget } of overBudget(figures, clock)) {
    console.error(`Over its budget of ${budget}${where}: ${name}, ${shown(value)} ${unit}`)
    process.exitCode = 1
  }
}

async function printHost(write: boolean, runtime?: string): Promise<void> {
  await buildWeb()
  const figures = await (await import("./host")).benchHost(runtime && resolve(runtime))
  const rows = figures.map(({ name, value, budget = 0 }) => [name, `${(value / 1000).toFixed(2)} s`, budget / 1000])
  const table = markdownTable([`On ${availableParallelism()} cores`, "Measured", "Budget"], rows)
  console.log(table)
  if (write) writeSection("host", table)
  failIfOver(figures)
}

async function printStudio(write: boolean): Promise<void> {
  await buildWeb()
  const { table, isWithinBudget } = await (await import("./studio")).benchStudio()
  console.log(table)
  if (write) writeSection("studio", table)
  if (!isWithinBudget) process.exitCode = 1
}

/** Adds those of offline and ranked play to `byClock`, and returns the least gain on the stock driver. */
async function printFigures(seed: number, byClock: Figure[][]): Promise<number> {
  console.log(`Seed ${seed}. Times are modelled.\n`)
  const moves = await benchMoves(loadBuild(), { seed, mips: CLOCKS[0].mips })
  const fields = ["bytes", "transactions", "instructions", "ms"] as const
  printTable(
    ["Length", "Drawn by", "I2C bytes", "Transactions", "Instructions", "Modelled ms"],
    moves.flatMap(({ length, ours, stock }) => [
      [length, "this firmware", ...fields.map((field) => ours[field])],
      ["", "stock driver", ...fields.map((field) => stock[field])],
      ["", "stock / ours", ...fields.map((field) => `${shown(stock[field] / ours[field])}x`)],
    ]),
  )
  failIfOver(figuresOfMoves(moves))
  const suites = {
    ...OFFLINE_SUITES,
    ...(playsOnline(loadBuild()) && { Ranked: benchRanked, Races: benchOnline }),
  }
  for (const [suite, bench] of Object.entries(suites)) {
    const runs: Figure[][] = []
    for (const { mips } of CLOCKS) runs.push(await bench(loadBuild(), { seed, mips }))
    printSuite(
      suite,
      CLOCKS.map(({ mips }) => `At ${mips} million`),
      runs,
    )
    for (const [place, clock] of CLOCKS.entries()) failIfOver(runs[place], clock)
    if (suite !== "Races") for (const [place, run] of runs.entries()) byClock[place].push(...run)
  }
  return Math.min(...moves.map(({ ours, stock }) => stock.ms / ours.shownMs))
}

function printKit(seed: number, write: boolean): void {
  const rows = benchKit(Array.from({ length: write ? WRITTEN_SEEDS : 1 }, (_, nth) => seed + nth))
  const table = kitTable(rows)
  console.log(table)
  for (const clock of CLOCKS) failIfOver(kitFigures(rows, clock.mips), clock)
  if (write) writeSection("kit", `${table}\nThat is the worst of seeds ${seed} to ${seed + WRITTEN_SEEDS - 1}.\n`)
}

async function measure(seed: number, write: boolean): Promise<void> {
  const byClock = CLOCKS.map((): Figure[] => [])
  const gains: number[] = []
  for (let nth = 0; nth < (write ? WRITTEN_SEEDS : 1); nth++) gains.push(await printFigures(seed + nth, byClock))
  if (!write) return
  const table = summary(
    CLOCKS.map(({ mips }) => `At ${mips} million`),
    byClock,
  )
  const gain = shown(Math.min(...gains))
  writeSection(
    "handheld",
    `${table}\nThat is over seeds ${seed} to ${seed + WRITTEN_SEEDS - 1}. The stock driver takes at least ${gain} times as long for a move.\n`,
  )
}

await new Command("npm run bench --")
  .description("Measures the flashed bytecode. All times are modelled.")
  .option("--seed <number>", "repeat a run (default: a fresh seed)", between(0, MAX_SEED))
  .option("--write", `put the figures into docs/figures.md; for the handheld, the worst of ${WRITTEN_SEEDS} seeds`)
  .option("--profile", "show instead where a Snake move's instructions go, steering included")
  .option("--kit", "time only the games that are written in the kit")
  .option("--host", "time instead what people wait for on this computer")
  .option("--studio", "time instead what a pupil waits for in the studio")
  .option("--runtime <file>", "with --host: a C3's runtime, to time making an image")
  .action(async ({ seed = randomInt(MAX_SEED), profile, kit, host, studio, runtime, write }) => {
    if (host) return printHost(write, runtime)
    if (studio) return printStudio(write)
    await buildFirmware()
    if (profile) return printProfile(seed)
    if (!kit) await measure(seed, write)
    printKit(seed, write)
  })
  .parseAsync()
