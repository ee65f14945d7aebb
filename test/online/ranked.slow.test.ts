import { expect, test } from "vitest"
import { withRecord } from "../../sim/core/records"
import { CALM, Wifi } from "../../sim/core/wifi"
import { blocks } from "../../sim/harness/games/blocks"
import { navigator } from "../../sim/harness/games/navigator"
import { MOON, position } from "../../sim/harness/games/navigator/position"
import { snake } from "../../sim/harness/games/snake"
import { BUDGET } from "../../sim/harness/meter"
import { dialFromNode } from "../../sim/terminal/dial"
import { Thing } from "../../src/games/navigator/rules/house"
import { loadBuild } from "../../tools/load-build"
import { withLink } from "../../tools/online/arena"
import { checkRankedRounds } from "../../tools/online/ranked"
import { onBytecode } from "../support/play"
import { expectPicture, openArena } from "./support"

const stateOf = ({ handheld }) => handheld.inspector.read("activeState")

test.each(["Snake", "Blocks"])(
  "in %s the server ends in the handheld's very state, whatever a monkey and a storm do",
  async (name) => {
    const scores = await checkRankedRounds(loadBuild(), name, 1, 4)
    expect(scores.filter((score) => score > 1).length).toBeAbove(1)
  },
)

test("a ranked round pauses, gives its place, and leaves the paused offline round and the records alone", async () => {
  const offline = onBytecode(blocks)
  offline.tap("right", "left", "a")
  offline.pause()
  const arena = await openArena()
  const ann = arena.add({ saves: await withLink(offline.handheld.saves, arena.server, "Ann") }, CALM, blocks)
  const [saves, paused] = [ann.handheld.saves, stateOf(ann)]
  await ann.goOnline("Online Ann")
  await expectPicture(ann, "ranked-home")
  await ann.choose("Today's round", "starts Blocks")
  await ann.tap("right", "a", "pause")
  await expectPicture(ann, "ranked-pause")
  await arena.wait(130_000)
  await ann.tap("other")
  await arena.wait(500)
  await ann.tap("right")
  while (ann.screen !== "end") await ann.tap("a")
  const { score } = stateOf(ann)
  await ann.shows(`Round over Score ${score} 1st of 1 today`)
  await ann.shows("> Again")
  await expectPicture(ann, "ranked-result")
  await ann.choose("The table", `1. Ann ${score}`)
  await expectPicture(ann, "ranked-table")
  await ann.tap("left")
  await ann.shows("Free round")
  await ann.tap("left")
  await ann.shows("Blocks Paused")
  expect([ann.handheld.saves, stateOf(ann)]).toEqual([saves, paused])
})

async function inBlocks(settings) {
  const arena = await openArena(settings)
  const ann = await arena.enter("Ann", {}, CALM, blocks)
  await ann.choose("Free round", "starts Blocks")
  expect(ann.sight.status).toMatch(/Ranked <> menu$/)
  await ann.tap("right", "a")
  await arena.wait(1500)
  expect(ann.sight.line(0, 84)).toBe("Ranked")
  return [arena, ann]
}

test("after 30 s of held keys without Wi-Fi, all of the round counts", async () => {
  const [, ann] = await inBlocks()
  ann.handheld.apply("wifi-off")
  for (let holds = 0; holds < 32; holds++) await ann.hold([holds % 2 ? "left" : "right"], 900)
  expect(ann.handheld.inspector.heap().live / 1024).toBeAtMost(BUDGET.heapKb)
  ann.handheld.apply("wifi-on")
  await ann.tap("a", "pause")
  const { score } = stateOf(ann)
  await ann.choose("End the round", `You left Score ${score} `)
})

test("a round that ends in an outage says that its score is waiting, and delivers it minutes later", async () => {
  const [arena, ann] = await inBlocks()
  ann.handheld.apply("wifi-off")
  while (ann.screen !== "end") await ann.tap("a")
  const { score } = stateOf(ann)
  await ann.shows("Hold < to give up")
  expect(ann.sight.status).toContain(`Score ${score} is waiting`)
  await expectPicture(ann, "ranked-waiting")
  for (let taps = 0; taps < 10; taps++) {
    await ann.tap("left")
    await arena.wait(30_000)
  }
  ann.handheld.apply("wifi-on")
  await ann.shows(`Round over Score ${score} 1st of 1`)
})

test("holding left gives a waiting score up", async () => {
  const [, ann] = await inBlocks()
  ann.handheld.apply("wifi-off")
  while (ann.screen !== "end") await ann.tap("a")
  await ann.shows("Hold < to give up")
  await ann.hold(["left"], 600)
  await ann.shows("> Online")
})

test.each([
  ["a long outage", "playing", /Your round was cut off/],
  ["a second device", "playing", /Your round was cut off.*another\sdevice/s],
  ["a second device", "pause menu", /Your round was cut off.*another\sdevice/s],
  ["the server's stop", "pause menu", /Your round was cut off.*server stopped/s],
])("%s ends a round at once, with %s on the panel, and says so", async (cause, screen, words) => {
  const [arena, ann] = await inBlocks()
  if (screen === "pause menu") await ann.tap("pause")
  if (cause === "a long outage") {
    ann.handheld.apply("wifi-off")
    for (let holds = 0; holds < 99 && ann.screen === "playing"; holds++)
      await ann.hold([holds % 2 ? "left" : "right"], 900)
  } else if (cause === "a second device") {
    await arena.add({ saves: await withLink({}, arena.server, "Ann") }, CALM, blocks).goOnline("Cut off")
  } else await arena.server.stop()
  await arena.wait(1000)
  expect(ann.text).toMatch(words)
})

test("late keys after a crash do not skip the place", async () => {
  const [arena, ann] = await inBlocks()
  while (ann.screen !== "end") await ann.tap("a")
  await ann.shows("1st of 1")
  for (const _ of [1, 2, 3]) {
    await ann.tap("left")
    await arena.wait(300)
  }
  expect(ann.text).toMatch(/1st of 1.*\nAgain/)
  await ann.shows("> Again", 2000)
})

test("an attempt to connect that gets no answer does not hold up the next", async () => {
  const arena = await openArena()
  const ann = arena.add({ saves: await withLink({}, arena.server, "Ann") }, undefined, blocks)
  let attempts = 0
  new Wifi(ann.handheld, (...call) => (attempts++ ? dialFromNode(...call) : { write() {}, close() {} }))
  await ann.goOnline("Connecting")
  await ann.shows("Online Ann", 7000)
})

test("a paused Navigator's list works after a race online", async () => {
  const arena = await openArena()
  const offline = onBytecode(navigator)
  offline.command("position", position({ sides: [Thing.Trader], trader: { items: [MOON] } }))
  offline.tap("up")
  offline.pause()
  const ann = await arena.enter("Ann", { saves: await withLink(offline.handheld.saves, arena.server, "Ann") })
  await ann.choose("Race the computer", "The exit!")
  await ann.tap("pause", "down", "right")
  await ann.shows("> Join a game")
  await ann.tap("left")
  await ann.shows("> Online")
  await ann.tap("left")
  await arena.wait(2000)
  await ann.tap("down")
  await arena.wait(200)
  expect([16, 24].map((y) => ann.sight.line(y, 0, 80))).toEqual(["Leave", expect.stringMatching(/^> Buy/)])
})

test("in Snake, all counts after 30 s without Wi-Fi in which a key is held and others are tapped", async () => {
  const arena = await openArena()
  const ann = await arena.enter("Ann", {}, CALM, snake)
  await ann.choose("Free round", "Press any arrow")
  await ann.hold(["right"], 1500)
  ann.handheld.apply("wifi-off")
  ann.handheld.setKey("right", true)
  for (let taps = 0; taps < 150; taps++) await ann.hold(["other"], 150)
  expect(ann.handheld.inspector.heap().live / 1024).toBeAtMost(BUDGET.heapKb)
  ann.handheld.apply("wifi-on")
  ann.handheld.setKey("right", false)
  await ann.tap("pause")
  const { score } = stateOf(ann)
  await ann.tap("down", "right")
  await ann.shows(`You left Score ${score} `)
})

test("a paused round that cannot be saved outlasts a ranked one", async () => {
  const arena = await openArena()
  const newer = withRecord({}, "snake.p", { version: 9, data: Buffer.of(4) })
  const ann = arena.add({ saves: await withLink(newer, arena.server, "Ann") }, CALM, snake)
  await ann.shows("is left alone")
  await ann.tap("right")
  await ann.shows("Press any arrow")
  await ann.hold(["up"], 800)
  await ann.tap("pause")
  const paused = stateOf(ann)
  await ann.goOnline("Online Ann")
  await ann.choose("Free round", "Press any arrow")
  await ann.hold(["down"], 800)
  await ann.tap("pause")
  await ann.choose("End the round", "> Again")
  await ann.tap("left")
  await ann.shows("Free round")
  await ann.tap("left")
  await ann.shows("Snake Not saved")
  expect(stateOf(ann)).toEqual(paused)
})

test("a game that is not played online says so", () => {
  const play = onBytecode({ name: "Goose" })
  play.pause()
  play.choose("Online")
  expect(play.sight.rows.join(" ")).toContain("not played online")
})

test("Snake's hints show in a ranked round", async () => {
  const ann = await (await openArena()).enter("Ann", {}, CALM, snake)
  await ann.choose("Free round", "Press any arrow")
  await ann.tap("up", "other")
  await ann.shows("Key is not supported!")
})
