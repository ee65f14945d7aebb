import { copyFileSync } from "node:fs"
import { join } from "node:path"
import Sqlite from "libsql"
import { expect, test } from "vitest"
import { today } from "../../server/ranked/leaderboards"
import { CALM } from "../../sim/core/wifi"
import { Note } from "../../src/console/link/protocol"
import { Key } from "../../src/hardware/keys"
import { Arena, withLink } from "../../tools/online/arena"
import { checkRankedRounds } from "../../tools/online/ranked"
import { scratch } from "../support/cli"
import { buildFiles, changed, filesOf, folderWith, SHELL_GAME } from "../support/games"
import { sample } from "../support/samples"
import {
  beginRound,
  buildIn,
  endRound,
  LATE_FRAME,
  lastNotes,
  maker,
  note,
  OPENING,
  onHandheld,
  playTaps,
  sendNotes,
  tapNotes,
  tapper,
} from "./makers"
import { Browser, choose, dial, serve, shows } from "./support"

const RANKED = ["index.ts", "  version: 1,", "  version: 1,\n  ranked: { version: 1 },"]
const shellGame = (...changes) => filesOf(SHELL_GAME, RANKED, ...changes)
const folderOf = (files, name = "game") => ({ name, shownAs: `${name}/`, files })
const rankedTapper = (parts = {}) => tapper({ fields: "ranked: true", ...parts })

test("a game that loops, throws or fills its heap ends its own round, the log names its line, and others play on", async () => {
  const faults = {
    Loop: ["while (true) state.count++", /(long|loop)/i],
    Throw: ['throw new Error("Oops\\x1b[2J")', /Oops\?\[2J/],
    Heap: ["{ const all: Buffer[] = []; while (true) all.push(Buffer.alloc(900)) }", /memory/i],
  }
  const server = await serve()
  const [ann, bob] = [await maker(server, "Ann"), await maker(server, "Bob")]
  const bystander = await beginRound(await bob.dialFrom(await bob.publish(tapper())))
  for (const [name, [code, reason]] of Object.entries(faults)) {
    const id = await ann.publish(tapper({ name, update: `if (info.frame === ${LATE_FRAME}) ${code}` }), { id: name })
    const player = await beginRound(await ann.dialFrom(id))
    await server.pass(8000)
    sendNotes(player, note(Note.Wait, LATE_FRAME + 1))
    await shows(player, /Game fault\tScore 1\n1st of 1.*The game failed, not you/s)
    const logged = server.faults.splice(0)
    expect(logged).toEqual([expect.stringMatching(new RegExp(`^The game ${name} \\(${id}\\) .*index.ts:5`, "s"))])
    expect(logged[0]).toMatch(reason)
  }
  await endRound(bystander, 1)
})

test("a seed on which create never ends costs only those rounds, and a tick that gets too short is not the player's fault", async () => {
  const files = shellGame(
    ["rules.ts", "  return state\n", "  while (seed === 777) dropFromTop(state, 0)\n  return state\n"],
    ["rules.ts", "  state.due += Math.max(", "  state.due += state.due > 60_000 ? 8 : Math.max("],
    ["rules.ts", "else state.phase = Phase.Lost", "else state.facesLeft = true"],
  )
  const seeds = [777, 5]
  const server = await serve({ folders: [folderOf(files)], drawSeed: () => seeds.shift() })
  const ann = await (await maker(server, "Ann")).dialFrom("comet")
  await shows(ann, "Today's round")
  await choose(ann, "Today's round", "Game fault")
  expect(server.faults.splice(0)).toEqual([expect.stringMatching(/Comet \(comet\).*game\/rules.ts:\d+/s)])

  ann.back()
  await shows(ann, "Free round")
  await choose(ann, "Free round", "Sending")
  sendNotes(ann, ...OPENING)
  await server.pass(400_000)
  for (let frames = 0; frames < 3; frames++) sendNotes(ann, ...Array(60).fill(note(Note.Wait, 255)))
  await shows(ann, "The game failed, not you")
  expect(server.faults.splice(0)).toEqual([expect.stringContaining("ticks more often than every 10 ms")])
})

test("rounding and a fraction as an index score on the server as on the panel", async () => {
  const tick = "state.due += 50; state.score = 100 + Math.round(-2.5) + TENS[1.5]"
  const files = shellGame(
    ["rules.ts", "const TOP = 16", "const TOP = 16\nconst TENS = [10, 20, 30]"],
    ["rules.ts", "  steer(state)\n", `  ${tick}\n  if (state.held & (1 << Key.Down)) state.phase = Phase.Lost\n`],
  )
  const server = await serve({ folders: [folderOf(files)] })
  const build = buildIn((await new Browser(server).get("/games/comet/firmware.js")).html)
  const arena = new Arena(build, server)
  const ann = await onHandheld(arena, build, "Ann")
  await ann.choose("Today's round", "Ranked")
  await ann.tap("right")
  await ann.hold(["down"], 300)
  // JavaScript would make NaN of it, or 118 with a whole index.
  await ann.shows("Round over Score 117 ")
  expect((await new Browser(server).get(`/tables/comet/${today()}`)).words).toContain("1. Ann 117")
})

test("a variable outside the state never mixes two players' rounds: such a folder is left out, and the server starts", async () => {
  const streaky = shellGame(
    ["rules.ts", "const TOP = 16", "const TOP = 16\nlet streak = 0"],
    ["rules.ts", "state.score++", "state.score += ++streak"],
  )
  const server = await serve({ folders: [folderOf(streaky, "streaky"), folderOf(rankedTapper())] })
  expect(server.faults.splice(0)).toEqual([expect.stringMatching(/left out.*streaky\/rules.ts\(\d+.*streak/s)])

  // A kit game's state is a variable of its file, so only an instance for each round keeps the players apart.
  const players = []
  for (const name of ["Ann", "Bob"]) players.push(await beginRound(await (await maker(server, name)).dialFrom("test")))
  sendNotes(players[0], ...tapNotes(Key.Up))
  await endRound(players[1], 1)
  await endRound(players[0], 2)
})

test("a folder that changes is served as it was until a restart, and then has new tables beside the old", async () => {
  const [before, after] = [rankedTapper(), rankedTapper({ points: "10" })]
  const first = await serve({ folders: [folderOf(before)] })
  const ann = await maker(first, "Ann")
  const [served, rebuilt] = [await ann.buildOf("test"), buildFiles(after)]
  await shows(dial(first, { game: `test ${rebuilt.games[0].ranked.fingerprint}` }), "other rules for this game")
  expect(await playTaps(await onHandheld(new Arena(served, first), served, "Ann"), 5)).toBe(5)
  await first.stop()

  const second = await serve({ folders: [folderOf(after)], data: first.data })
  ann.server = second
  const outdated = new Arena(served, second).add({ saves: await withLink({}, second, "Ann") }, CALM, served.games[0])
  await outdated.goOnline("This game has changed")
  expect(outdated.sight.rows.join(" ")).toContain("Reload its page, or flash it again")
  expect(await playTaps(await onHandheld(new Arena(rebuilt, second), rebuilt, "Bob"), 5)).toBe(50)
  const { words, html } = await ann.get("/games/test")
  expect(words).toMatch(/Today Player Score 1. Bob 50 (?!2\.)/)
  const [, older] = /other versions: <a href="(.*?)\/free"/.exec(html)
  expect((await ann.get(`${older}/${today()}`)).words).toMatch(/another version.* 1. Ann you 5 (?!2\.)/)
  await second.stop()

  const commented = changed(after, ["index.ts", "const state", "// A comment changes no rule.\nconst state"])
  ann.server = await serve({ folders: [folderOf(commented)], data: first.data })
  expect((await ann.get("/games/test")).words).toContain("1. Bob 50")
})

test("if a handheld's score differs from its bytecode's on the server, the log names the game, not the player", async () => {
  const server = await serve({ folders: [folderOf(rankedTapper())] })
  const ann = await beginRound(await (await maker(server, "Ann")).dialFrom("test"))
  sendNotes(ann, ...lastNotes(50))
  await shows(ann, /Scores differ\tScore 1\n.*not yours/s)
  expect(server.faults.splice(0)).toEqual([expect.stringMatching(/^The game Tapper.* scored 50.* score 1 here/)])
})

test("the tables of 0.3.0 stay those of the built-in games and of a folder, start after start", async () => {
  const data = scratch()
  copyFileSync(sample("0.3.0", "server.db"), join(data, "server.db"))
  const old = new Sqlite(join(data, "server.db"))
  old.exec("insert into bests select account, 'comet', day, 42, made from bests where game = 'snake' and day = 'free'")
  old.close()
  for (const _ of [1, 2]) {
    const server = await serve({ data, folders: [folderOf(shellGame())] })
    expect((await new Browser(server).get("/games/snake")).words).toMatch(/free rounds Player Score 1. Ann 17/)
    expect((await new Browser(server).get("/games/comet")).words).toMatch(/free rounds Player Score 1. Ann 42/)
    await server.stop()
  }
})

test.each([
  ["the shell's way", shellGame()],
  ["the kit's way", filesOf("starters/comet", ["index.ts", "  lives: 3,", "  lives: 3,\n  ranked: true,"])],
])("a game in %s ends on the server in the handheld's very state, under a monkey and a storm", async (_, files) => {
  const scores = await checkRankedRounds(buildFiles(files), "Comet", 1, 5, [folderWith(files)])
  expect(Math.max(...scores)).toBeAbove(0)
})
