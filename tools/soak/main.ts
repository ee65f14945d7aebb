import { randomInt } from "node:crypto"
import { Command, Option } from "commander"
import type { Build } from "../../sim/core/build"
import { buildFirmware } from "../build/index"
import { between } from "../commands"
import { loadBuild } from "../load-build"
import { checkRankedRounds } from "../online/ranked"
import { findScreens } from "./screens"
import { soak } from "./soak"
import { allStarters } from "./starters"

const MAX_SEED = 1_000_000_000

const ROUNDS_A_HANDHELD = 25

async function playRanked(seed: number, rounds: number): Promise<void> {
  const games = loadBuild().games.filter(({ ranked }) => ranked)
  const scores: number[] = []
  for (let nth = 0; scores.length < rounds; nth++) {
    scores.push(
      ...(await checkRankedRounds(loadBuild(), games[nth % games.length].name, seed + nth, ROUNDS_A_HANDHELD)),
    )
    process.stderr.write(`${scores.length} of ${rounds} rounds\r`)
  }
  console.log(
    `\nThe server ended in the handheld's very state in all ${scores.length} rounds. ${scores.filter(Boolean).length} scored above 0.`,
  )
}

async function soakAndReport(what: string, build: Build, seed: number, hours: number): Promise<void> {
  console.log(`\n${what}`)
  const onProgress = (minutes: number): boolean =>
    process.stderr.write(`${(minutes / 60).toFixed(1)} of ${hours} virtual hours\r`)
  const { all } = findScreens(build)
  const { screens, powerCycles, cuts, peakHeap, longestUnreadMs } = await soak(build, {
    seed,
    minutes: hours * 60,
    folder: ".",
    takesTurns: build.games.some(({ kind }) => kind === "kit"),
    onProgress,
  })
  console.log(`\n${all.map((screen) => `${String(screens.get(screen) ?? "never").padStart(9)}  ${screen}`).join("\n")}`)
  console.log(
    `Reached ${all.filter((screen) => screens.has(screen)).length} of ${all.length} screens, through ${powerCycles} power cycles.`,
  )
  console.log(`Power cuts inside saves, by what brought the handheld back: ${JSON.stringify(cuts)}`)
  console.log(
    `Peak live heap ${(peakHeap / 1024).toFixed(1)} KB; buttons unread for at most ${longestUnreadMs.toFixed(1)} modelled ms.`,
  )
}

await new Command("npm run soak --")
  .description("Lets a seeded monkey loose on the bytecode. A failure writes a replay.")
  .option(
    "--hours <number>",
    "of virtual time, for the built-in games and again for the starters",
    between(0.1, 1000, "any"),
    1,
  )
  .option("--seed <number>", "repeat a run (default: a fresh seed)", between(0, MAX_SEED))
  .addOption(new Option("--only <games>", "play only these").choices(["built-in", "starters"]))
  .option("--rounds <number>", "instead play so many ranked rounds, and check the server's scores", between(1, 100_000))
  .action(async ({ hours, rounds, only, seed = randomInt(MAX_SEED) }) => {
    await buildFirmware()
    console.log(`Seed ${seed}`)
    if (rounds) return playRanked(seed, rounds)
    if (only !== "starters") await soakAndReport("The built-in games", loadBuild(), seed, hours)
    if (only !== "built-in") await soakAndReport("The starters", allStarters(), seed, hours)
  })
  .parseAsync()
  .catch((error) => {
    console.error(`\n${error.message}`)
    process.exitCode = 1
  })
