import { expect, test } from "vitest"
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
  await ann.choose("The table", `1. Ann ${score}`)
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
