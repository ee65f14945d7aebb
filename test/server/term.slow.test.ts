import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import Sqlite from "libsql"
import { expect, test } from "vitest"
import { packFiles } from "../../builder/packed-files"
import { CALM } from "../../sim/core/wifi"
import { Note } from "../../src/console/link/protocol"
import { Command } from "../../src/games/navigator/rules/state"
import { Key } from "../../src/hardware/keys"
import { Arena } from "../../tools/online/arena"
import { cli, scratch } from "../support/cli"
import { BROKEN, beginRound, maker, note, playTaps, sendNotes, tapNotes, tapper } from "./makers"
import { Browser, give, instance, people, race, shows } from "./support"

const PUPILS = 30
const AT_ONCE = 6
/** Only play reaches it: the build's trial ends its rounds far sooner. */
const LOOP = "if (info.frame > 150 && pressed.left) while (true) state.count++"

const filesFor = (nth, version) => tapper({ name: `Game ${nth}`, points: `${nth + 100 * version}`, update: LOOP })

test("a whole term: 30 make, publish, change and play games beside a race, through a kill -9 and a restore", async () => {
  const data = scratch()
  let server = await instance({ data })
  const pupils = []
  for (let nth = 0; nth < PUPILS; nth++) pupils.push(await maker(server, `pupil${nth}`))
  const moveTo = (next) => {
    server = next
    for (const pupil of pupils) pupil.server = next
  }
  /** What the server has confirmed: each pupil's draft and published game, and each score on a panel. */
  const [drafts, games, scores] = [new Map(), new Map(), []]

  async function publish(nth, files) {
    const pupil = pupils[nth]
    expect((await pupil.save(files)).answer).toBe("saved")
    drafts.set(nth, packFiles(files))
    const { answer } = await pupil.call("POST", "drafts/draft/publish")
    if (!answer.length) games.set(nth, { source: packFiles(files), path: await pupil.pageOf() })
    return answer.length
  }

  async function play(nth, author) {
    const [pupil, { path }] = [pupils[nth], games.get(author)]
    const build = await pupil.buildOf(path.split("/")[2])
    // Its time passes no faster than the server's.
    const arena = new Arena(build, { ...server, clock: { pass: sleep } })
    const racer = arena.add({}, CALM, build.games[0])
    await racer.goOnline("Link this handheld")
    await pupil.post("/link", { code: /Code (\S+)/.exec(racer.text)[1] })
    const score = await playTaps(racer, 1 + (nth % 3))
    const [, table] = /href="(\/tables\/[^"]*)">Today/.exec((await pupil.get(path)).html)
    scores.push({ table, row: new RegExp(`\\d\\. ${pupil.name} ${score} `) })
    arena.remove(racer.handheld)
    expect(score).toBeAbove(0)
  }

  async function allPlay(players, authorFor) {
    for (let at = 0; at < players.length; at += AT_ONCE)
      await Promise.all(players.slice(at, at + AT_ONCE).map((nth) => play(nth, authorFor(nth))))
  }

  async function duringRace(names, work) {
    const [one, other] = await people(server, ...names)
    await race(one, other)
    let isDone = false
    const done = work().finally(() => (isDone = true))
    // A race is over after five minutes, which a slow machine may need.
    for (let turns = 0; !isDone && turns < 60; turns++, await sleep(1000))
      await give(one, Command.TurnLeft, Command.TurnRight)
    await give(one, Command.Act)
    await shows(other, `${names[0]} won`)
    await done
  }

  const everyone = [...pupils.keys()]
  const faulty = (nth) => [BROKEN, tapper({ update: "while (true) state.count++" })][nth % 10]
  await duringRace(["Ann", "Bob"], async () => {
    const problems = await Promise.all(everyone.map((nth) => publish(nth, faulty(nth) ?? filesFor(nth, 0))))
    expect(problems).toEqual(everyone.map((nth) => (faulty(nth) ? 1 : 0)))
  })
  await duringRace(["Cy", "Di"], async () => {
    const looping = await beginRound(await pupils[2].dialFrom(games.get(3).path.split("/")[2]), "Free round")
    await sleep(5000)
    sendNotes(looping, note(Note.Wait, 160), ...tapNotes(Key.Left))
    await shows(looping, "Game fault")
    await allPlay(everyone, (nth) => [...games.keys()].sort()[nth % 12])
  })

  // The server is killed while some of the changes are still being built.
  const changers = everyone.slice(0, 10)
  const changes = changers.map((nth) => publish(nth, nth === 5 ? BROKEN : filesFor(nth, 1)))
  await changes[3]
  await Promise.all([server.kill("SIGKILL"), Promise.allSettled(changes)])
  moveTo(await instance({ data }))
  await expectAllConfirmed()
  await Promise.all(
    changers
      .filter((nth) => nth !== 5 && games.get(nth)?.source !== drafts.get(nth))
      .map((nth) => publish(nth, filesFor(nth, 1))),
  )
  await allPlay(everyone.slice(10, 16), (nth) => nth - 10)

  const restored = scratch()
  expect((await cli(["backup", join(restored, "server.db"), "--data", data], data)).code).toBe(0)
  await server.kill("SIGKILL")
  moveTo(await instance({ data: restored }))
  await allPlay(everyone.slice(16, 22), (nth) => nth - 16)
  await expectAllConfirmed()
  const stored = new Sqlite(join(restored, "server.db")).prepare("select count(*) from bests where day != 'free'")
  expect(stored.pluck().all()).toEqual([scores.length])

  async function expectAllConfirmed() {
    const stranger = new Browser(server)
    for (const [nth, files] of drafts) expect((await pupils[nth].call("GET", "drafts/draft")).answer.files).toBe(files)
    for (const [nth, { path, source }] of games) {
      // A version that was stored in the instant of the kill counts too, though nobody was told.
      expect([source, drafts.get(nth)]).toContain((await stranger.get(`${path}/files`)).html)
      expect((await stranger.get(`${path}/firmware.js`)).status).toBe(200)
    }
    for (const { table, row } of scores) expect((await stranger.get(table)).words).toMatch(row)
    expect((await stranger.get("/leaderboard")).words).toMatch(/1. Ann 1 1 2. Cy 1 1/)
  }
}, 900_000)
