import { expect, test } from "vitest"
import { withRecord } from "../../sim/core/records"
import { CALM } from "../../sim/core/wifi"
import { blocks } from "../../sim/harness/games/blocks"
import { snake } from "../../sim/harness/games/snake"
import { BUDGET } from "../../sim/harness/meter"
import { loadBuild } from "../../tools/load-build"
import { withLink } from "../../tools/online/arena"
import { checkRankedRounds } from "../../tools/online/ranked"
import { onBytecode } from "../support/play"
import { expectPicture, openArena } from "./support"

const stateOf = ({ handheld }) => handheld.inspector.read("activeState")

test.each(["Snake", "Blocks"])(
  "in %s the server's score is the panel's, whatever a monkey and a storm do",
  async (name) => {
    const scores = await checkRankedRounds(loadBuild(), name, 1, 4)
    if (name === "Blocks") expect(Math.max(...scores)).toBeAbove(0)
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
  await expectPicture(ann, "ranked-result")
  await ann.choose("The table", `1. Ann ${score}`)
  await expectPicture(ann, "ranked-table")
  await ann.tap("left")
  await ann.shows("Free round")
  await ann.tap("left")
  await ann.shows("Blocks Paused")
  expect([ann.handheld.saves, stateOf(ann)]).toEqual([saves, paused])
})

test.each([
  [30_000, "You left"],
  [90_000, "Cut off"],
])("after %d ms of held keys without Wi-Fi, the round has gone on, and ends with %s", async (ms, title) => {
  const arena = await openArena()
  const ann = await arena.enter("Ann", {}, CALM, blocks)
  await ann.choose("Free round", "starts Blocks")
  await ann.tap("right", "a")
  await arena.wait(1500)
  ann.handheld.apply("wifi-off")
  for (const end = ann.handheld.time + ms; ann.handheld.time < end; ) {
    for (const key of ["left", "right"]) await ann.hold([key], 900)
  }
  expect(ann.handheld.inspector.heap().live / 1024).toBeAtMost(BUDGET.heapKb)
  expect(ann.screen).toBe("playing")
  ann.handheld.apply("wifi-on")
  await ann.tap("a", "pause")
  const { score } = stateOf(ann)
  await ann.shows(title === "Cut off" ? "The rest does not count" : "Online Paused")
  await ann.tap("down", "right")
  await arena.until(
    () => /Again|Try again/.test(ann.text),
    () => ann.text,
    60_000,
  )
  if (ann.text.includes("Try again")) await ann.tap("right")
  await ann.shows(title)
  expect(ann.text.includes(`Score ${score} `)).toBe(title === "You left")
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
