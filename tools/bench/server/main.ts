// Measures one instance on loopback, and fails if it misses a budget.
import { type ChildProcess, fork } from "node:child_process"
import { once } from "node:events"
import { mkdtempSync, rmSync, statSync } from "node:fs"
import { availableParallelism, loadavg, tmpdir } from "node:os"
import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { Option, program } from "commander"
import { build } from "esbuild"
import type { RankedGame } from "../../../server/games"
import { today } from "../../../server/ranked/leaderboards"
import { buildPackage } from "../../build/index"
import { between } from "../../commands"
import { loadBuild, servedBuild } from "../../load-build"
import type { Client } from "../../online/client"
import { ROOT } from "../../paths"
import { markdownTable, writeSection } from "../page"
import { enrol, type Member, startRace } from "./crowd"
import { multiplyGame, playKitGame, publish, STARTERS, waitsDuring } from "./gallery"
import { atFullRate, atHumanPace, echoAtFullRate, PACE_MS } from "./load"
import { playRounds, startRound } from "./ranked"
import { begin, forPage, percentile, row } from "./report"
import type { Usage } from "./subject"

const PLAYERS = 2000
const ACCOUNTS = 20_000
const GAME_SIZE = 4
const FULL_RATE_PLAYERS = 200
const LARGE_GAME = 100
const ROUNDS = 5
const CLASS = 30
const BYTECODE_PLAYERS = 100
const GALLERY = 1000
/** Where the bundle finds the packages. */
const SUBJECT = join(ROOT, "node_modules/.cache/server-bench.mjs")

interface Subject {
  port: number
  usage(): Promise<Usage>
}

const PARTS = {
  races: () => play(`${PLAYERS} players in races of ${GAME_SIZE}`, PLAYERS, GAME_SIZE, 1000 * seconds),
  "one-race": () => play(`One race of ${LARGE_GAME} players`, LARGE_GAME, LARGE_GAME, 1000 * seconds),
  ranked: () => playRanked(2000 * seconds),
  bytecode: () => playPublished(2000 * seconds),
  publishing: publishAtOnce,
  pages: readPages,
  gallery: readGallery,
  echo: againstEcho,
  sizes: bySizeOfGame,
}

const { seconds, write, only } = program
  .description("measure the server for online play, on loopback")
  .option("--seconds <number>", "how long 2,000 play; the other parts take about as long each", between(2, 120), 10)
  .option("--write", "put the times into docs/figures.md")
  .addOption(new Option("--only <parts...>", "leave the others out").choices(Object.keys(PARTS)).conflicts("write"))
  .parse()
  .opts()
const children: ChildProcess[] = []
const folder = mkdtempSync(join(tmpdir(), "snake-bench-"))

async function launch(...args: string[]): Promise<Subject> {
  const child = fork(SUBJECT, args, { execArgv: [], env: { ...process.env, SERVED: JSON.stringify(servedBuild()) } })
  children.push(child)
  const answer = async () => (await once(child, "message", { signal: AbortSignal.timeout(30_000) }))[0]
  return {
    port: await answer(),
    usage() {
      child.send("usage")
      return answer()
    },
  }
}

async function launchWithPlayers(count: number, gameSize: number): Promise<Subject & { clients: Client[] }> {
  const data = mkdtempSync(join(folder, "data-"))
  const members: Member[] = await enrol(data, count)
  const subject = await launch(data)
  const clients: Client[] = []
  while (members.length) clients.push(...(await startRace(subject.port, members.splice(0, gameSize))))
  return { ...subject, clients }
}

function stopAll(): void {
  for (const child of children.splice(0)) child.kill()
}

/** The work's result, and the ms of the subject's processor time that it took. */
async function costOf<T>(subject: Subject, work: () => Promise<T>): Promise<[T, number]> {
  const before = await subject.usage()
  const result = await work()
  return [result, (await subject.usage()).cpuMs - before.cpuMs]
}

async function play(title: string, count: number, gameSize: number, ms: number): Promise<void> {
  begin(`${title}, with a command every ${PACE_MS} ms`)
  const server = await launchWithPlayers(count, gameSize)
  const [waits, cpuMs] = await costOf(server, () => atHumanPace(server.clients, ms))
  row("commands", waits.length / (ms / 1000), "/s")
  row("median answer", percentile(waits, 0.5), "ms")
  row("99 % of answers within", percentile(waits, 0.99), "ms", { most: 20 })
  row("share of one core", (100 * cpuMs) / ms, "%")
  row("peak resident memory", (await server.usage()).peakMegabytes, "MB", { most: 300 })
  row("still connected", server.clients.filter(({ isClosed }) => !isClosed).length, "", { least: count })
  stopAll()
}

const rankedGames = (): RankedGame[] => loadBuild().games.filter(({ ranked }) => ranked) as RankedGame[]

async function playRanked(ms: number): Promise<void> {
  begin(`${PLAYERS} ranked players`)
  const games = rankedGames()
  const data = mkdtempSync(join(folder, "data-"))
  const members = await enrol(data, PLAYERS)
  const server = await launch(data)
  const gameOf = (nth: number) => games[nth % games.length]
  const clients: Client[] = []
  for (const [nth, member] of members.entries()) clients.push(await startRound(server.port, member, gameOf(nth)))
  const [played, cpuMs] = await costOf(server, () =>
    Promise.all(clients.map((client, nth) => playRounds(client, gameOf(nth), ms))),
  )
  const waits = played.flatMap((each) => each.waits).sort((a, b) => a - b)
  row("median receipt", percentile(waits, 0.5), "ms")
  row("99 % of receipts within", percentile(waits, 0.99), "ms", { most: 20 })
  row("share of one core", (100 * cpuMs) / ms, "%")
  row("peak resident memory", (await server.usage()).peakMegabytes, "MB", { most: 300 })
  row("never refused", played.filter(({ refused }) => !refused).length, "", { least: PLAYERS })
  stopAll()
}

async function readPages(): Promise<void> {
  begin(`${ACCOUNTS} accounts`)
  const data = mkdtempSync(join(folder, "data-"))
  await enrol(data, ACCOUNTS, rankedGames())
  const server = await launch(data)
  const paths = [
    "/",
    "/leaderboard",
    `/tables/snake/${today()}`,
    "/tables/blocks/free",
    "/players/p7",
    "/players/p19999",
  ]
  await timePages(server, paths)
}

async function timePages(server: Subject, paths: string[]): Promise<void> {
  let slowestMs = 0
  await server.usage()
  for (const path of Array(ROUNDS).fill(paths).flat()) {
    const askedAt = performance.now()
    const response = await fetch(`http://127.0.0.1:${server.port}${path}`)
    if (!(await response.text()) || !response.ok) throw new Error(`${path} answers ${response.status}`)
    slowestMs = Math.max(slowestMs, performance.now() - askedAt)
  }
  row("the slowest page", slowestMs, "ms")
  row("the longest that a page holds up the races", (await server.usage()).heldMs, "ms", { most: 20 })
  stopAll()
}

async function publishAtOnce(): Promise<void> {
  begin(`${CLASS} publish a starter at once`)
  const data = mkdtempSync(join(folder, "data-"))
  const members = await enrol(data, CLASS + 2)
  const server = await launch(data)
  const [racer] = await startRace(server.port, members.splice(CLASS))
  const begunAt = performance.now()
  const all = members.map((member, nth) =>
    publish(server.port, member, STARTERS[nth % STARTERS.length], "const state", `const OWN = ${nth}\nconst state`),
  )
  const waits = await waitsDuring(racer, Promise.all(all))
  row("the last game is up after", (performance.now() - begunAt) / 1000, "s", { most: 60 })
  row("the longest that a race waits", percentile(waits, 1), "ms", { most: 50 })
  stopAll()
}

async function playPublished(ms: number): Promise<void> {
  begin(`${BYTECODE_PLAYERS} ranked players of a published Comet`)
  const data = mkdtempSync(join(folder, "data-"))
  const members = await enrol(data, BYTECODE_PLAYERS)
  const server = await launch(data)
  const id = await publish(server.port, members[0], "comet", "lives: 3", "lives: 999")
  const firmware = await (await fetch(`http://127.0.0.1:${server.port}/games/${id}/firmware.js`)).text()
  const [, fingerprint] = /fingerprint\W+(\w{12})\\"/.exec(firmware) ?? []
  const clients: Client[] = []
  for (const member of members) clients.push(await startRound(server.port, member, { id, ranked: { fingerprint } }))
  const [played, cpuMs] = await costOf(server, () => Promise.all(clients.map((client) => playKitGame(client, ms))))
  const waits = played.flat().sort((a, b) => a - b)
  row("median receipt", percentile(waits, 0.5), "ms")
  row("99 % of receipts within", percentile(waits, 0.99), "ms")
  row("share of one core", (100 * cpuMs) / ms, "%")
  row("peak resident memory", (await server.usage()).peakMegabytes, "MB")
  stopAll()
}

async function readGallery(): Promise<void> {
  begin(`A gallery of ${GALLERY} games`)
  const data = mkdtempSync(join(folder, "data-"))
  const members = await enrol(data, GALLERY)
  const server = await launch(data)
  await publish(server.port, members[0], "platformer", "", "")
  await multiplyGame(data, GALLERY)
  row("the database", statSync(join(data, "server.db")).size / 1e6, "MB")
  const ofGame = ["", "/source", "/play", "/firmware.js", "/picture.png"].map((part) => `/games/p500${part}`)
  await timePages(server, ["/games", "/games?after=980", "/games?words=nowhere", "/players/p7", ...ofGame])
}

/** Runs the contenders in turns, so that all meet the same load of the machine. The first round only warms up. */
async function compare(contenders: [Subject, (ms: number) => Promise<number>][]) {
  const ms = (1000 * seconds) / ROUNDS / contenders.length
  const totals = contenders.map(() => ({ answers: 0, cpuMs: 0 }))
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [at, [subject, load]] of contenders.entries()) {
      const [answers, cpuMs] = await costOf(subject, () => load(ms))
      // For the answers that are still on their way.
      await sleep(100)
      if (round) totals[at] = { answers: totals[at].answers + answers, cpuMs: totals[at].cpuMs + cpuMs }
    }
  }
  stopAll()
  return totals.map(({ answers, cpuMs }) => ({
    perSecond: (1000 * answers) / (ROUNDS * ms),
    microseconds: (1000 * cpuMs) / answers,
  }))
}

async function racers(count: number, gameSize: number): Promise<[Subject, (ms: number) => Promise<number>]> {
  const server = await launchWithPlayers(count, gameSize)
  return [server, (ms) => atFullRate(server.clients, ms)]
}

async function againstEcho(): Promise<void> {
  console.log(`${FULL_RATE_PLAYERS} WebSockets at full rate`)
  const bare = await launch()
  const [server, echo] = await compare([
    await racers(FULL_RATE_PLAYERS, GAME_SIZE),
    [bare, await echoAtFullRate(bare.port, FULL_RATE_PLAYERS)],
  ])
  row("commands", server.perSecond, "/s")
  row("messages of a bare echo", echo.perSecond, "/s")
  row("the server against the echo", server.perSecond / echo.perSecond, "times", { least: 0.5 })
  row("processor time for a command", server.microseconds, "us")
  row("processor time for an echo", echo.microseconds, "us")
}

async function bySizeOfGame(): Promise<void> {
  console.log(`${LARGE_GAME} players at full rate`)
  const [small, large] = await compare([await racers(LARGE_GAME, GAME_SIZE), await racers(LARGE_GAME, LARGE_GAME)])
  row(`processor time for a command, in games of ${GAME_SIZE}`, small.microseconds, "us")
  row("and in one game", large.microseconds, "us")
  // 1 is a cost that grows exactly as the players do; the rest is for the noise of measuring.
  row("one game against many", large.microseconds / small.microseconds, "times", { most: 1.25 })
}

try {
  await buildPackage()
  // Bundled as the package is, so that no TypeScript loader counts towards its memory.
  const entryPoints = [join(ROOT, "tools/bench/server/subject.ts")]
  await build({ entryPoints, outfile: SUBJECT, bundle: true, platform: "node", format: "esm", packages: "external" })
  console.log(`Node ${process.version}, ${availableParallelism()} cores, load ${loadavg()[0].toFixed(1)} at the start`)
  for (const [name, measure] of Object.entries(PARTS)) if (!only || only.includes(name)) await measure()
  if (write)
    writeSection(
      "server",
      markdownTable([`On ${availableParallelism()} cores, with the players`, "Measured", "Budget"], forPage),
    )
} finally {
  stopAll()
  rmSync(folder, { recursive: true, force: true })
}
