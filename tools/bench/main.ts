import { randomInt } from "node:crypto"
import { resolve } from "node:path"
import { Command } from "commander"
import { steerOnTour } from "../../sim/harness/games/snake"
import { touring } from "../../sim/harness/games/snake/bench"
import type { Figure } from "../../sim/harness/meter"
import { buildFirmware, buildWeb } from "../build/index"
import { between } from "../commands"
import { loadBuild } from "../load-build"
import { playsOnline } from "../online/arena"
import { benchOnline } from "../online/bench"
import { benchMoves } from "./moves"
import { profile } from "./profile"
import { CLOCKS, figuresOfMoves, findSuites, overBudget } from "./suites"

const PROFILED_MOVES = 384
const MAX_SEED = 1_000_000

const shown = (value: number): string => value.toLocaleString("en", { maximumFractionDigits: value < 100 ? 1 : 0 })

function printTable(head: string[], rows: (string | number)[][]): void {
  const lines = [
    head,
    head.map(() => "---"),
    ...rows.map((row) => row.map((cell) => (typeof cell === "number" ? shown(cell) : cell))),
  ]
  console.log(`${lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}\n`)
}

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

function failIfOver(figures: Figure[], clock = CLOCKS[0]): void {
  for (const { name, value, unit, budget } of overBudget(figures, clock)) {
    console.error(`Over its budget of ${budget} at ${clock.mips} million a second: ${name}, ${shown(value)} ${unit}`)
    process.exitCode = 1
  }
}

async function printHost(runtime?: string): Promise<void> {
  await buildWeb()
  const figures = await (await import("./host")).benchHost(runtime && resolve(runtime))
  printSuite("On this computer", ["Measured"], [figures])
  failIfOver(figures)
}

async function printFigures(seed: number): Promise<void> {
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
  const suites = { ...(await findSuites(loadBuild())), ...(playsOnline(loadBuild()) && { Online: benchOnline }) }
  for (const [suite, bench] of Object.entries(suites)) {
    const runs: Figure[][] = []
    for (const { mips } of CLOCKS) runs.push(await bench(loadBuild(), { seed, mips }))
    printSuite(
      suite,
      CLOCKS.map(({ mips }) => `At ${mips} million`),
      runs,
    )
    for (const [place, clock] of CLOCKS.entries()) failIfOver(runs[place], clock)
  }
}

await new Command("npm run bench --")
  .description("Measures the flashed bytecode. All times are modelled.")
  .option("--seed <number>", "repeat a run (default: a fresh seed)", between(0, MAX_SEED))
  .option("--profile", "show instead where a Snake move's instructions go, steering included")
  .option("--host", "time instead what people wait for on this computer")
  .option("--runtime <file>", "with --host: a C3's runtime, to time making an image")
  .action(async ({ seed = randomInt(MAX_SEED), profile, host, runtime }) => {
    if (host) return printHost(runtime)
    await buildFirmware()
    console.log(`Seed ${seed}. Times are modelled.\n`)
    await (profile ? printProfile(seed) : printFigures(seed))
  })
  .parseAsync()
