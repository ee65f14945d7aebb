import { afterEach, expect, test, vi } from "vitest"
import { frame } from "../../server/net/frames"
import { RULES_IN_NODE } from "../../server/ranked/built-in"
import { PROGRESS_MS } from "../../server/ranked/round"
import { Ask, Note, ROUND_KEPT_MS } from "../../src/console/link/protocol"
import { Key } from "../../src/hardware/keys"
import { createScorer } from "../../src/scorer/scorer"
import { Action } from "../../src/shell/input"
import { Browser, choose, dial, gameOf, person, serve, shows, soon } from "./support"

const note = (what, ticks = 0, ms = 0) => Buffer.of(what, ticks, ms & 255, ms >> 8)
const send = (client, ...notes) => client.send(frame(Ask.Notes, ...notes))
const key = (which, action) => note((action << 3) | which)
const START = [note(Note.Start), key(Key.A, Action.Click), note(Note.Wait, 0, 10)]
const DROP = key(Key.A, Action.Press)

/** The last notes, with the score that these give. */
function ended(client, notes, more = 0) {
  const scorer = createScorer(RULES_IN_NODE.blocks, client.round.options, client.round.seed)
  scorer.give(Buffer.concat(notes), 0)
  while (scorer.step());
  return [note(Note.End), Buffer.from(Int32Array.of(scorer.state.score + more).buffer)]
}

async function begin(client, label = "Today's round") {
  await choose(client, label, "Sending")
  return client.round
}

/** Returns the score of so many hard drops. */
async function play(client, drops, label) {
  await begin(client, label)
  const notes = [...START, ...Array(drops).fill(DROP)]
  send(client, ...notes, ...ended(client, notes))
  await shows(client, "You left")
  return Number(/Score (\d+)/.exec(client.menu.title)[1])
}

afterEach(() => vi.useRealTimers())

test("today's round is the same for all, the maze changes by the day, and a free round is fresh", async () => {
  const server = await serve()
  const rounds = []
  for (const [name, day, label] of [
    ["Ann", 1],
    ["Bob", 1],
    ["Cy", 2],
    ["Di", 2, "Free"],
    ["Ed", 2, "Free"],
  ]) {
    vi.setSystemTime(new Date(2030, 0, day, 12))
    rounds.push(await begin(await person(server, name, gameOf("snake")), label))
  }
  const [ann, bob, cy, di, ed] = rounds
  expect(bob).toEqual(ann)
  expect(new Set([ann, cy, di, ed].map(({ seed }) => seed)).size).toBe(4)
  expect(cy.options[0]).not.toBe(ann.options[0])
  expect(di.options).toEqual(Buffer.alloc(8))
})

test("the best try counts, and the handheld and the page give the place", async () => {
  const server = await serve()
  const [ann, bob] = [await person(server, "Ann", gameOf("blocks")), await person(server, "Bob", gameOf("blocks"))]
  const best = await play(ann, 3)
  await play(bob, 2)
  expect(bob.menu.title).toContain("2nd of 2 today")
  ann.back()
  await shows(ann, "Today's round")
  expect(await play(ann, 1)).toBeBelow(best)
  await shows(ann, new RegExp(`1st of 2 today.*Your best counts: ${best}`, "s"))
  await choose(ann, "The table", new RegExp(`1. Ann\t${best}\n2. Bob`))
  const page = async (path) => (await new Browser(server).get(path)).words
  expect(await page("/leaderboard")).toMatch(
    new RegExp(`Blocks Today Player Score 1. Ann ${best} 2. Bob .* free rounds Nobody`),
  )
  expect(await page("/players/Ann")).toContain(`Today ${best} 1st of 2`)
  const day = /Best day: (\S+)/.exec(await page("/players/Ann"))[1]
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 2 * 86_400_000 })
  expect(await page("/leaderboard")).toContain(`Blocks Today Nobody has scored. Earlier days: ${day}`)
  expect(await page(`/tables/blocks/${day}`)).toContain(`1. Ann ${best}`)
})

test("a stray key before the last notes have come does not cut the round off", async () => {
  const ann = await person(await serve(), "Ann", gameOf("blocks"))
  await begin(ann)
  send(ann, ...START)
  ann.back()
  send(ann, DROP, ...ended(ann, [...START, DROP]))
  await shows(ann, /You left\tScore [1-9]/)
})

test.each([
  ["keys ahead of real time", [note(Note.Wait, 0, 30_000), DROP]],
  ["ticks ahead of real time", [note(Note.Wait, 255)]],
  ["a flood of keys", Array(60).fill(key(Key.Left, Action.Release))],
  ["a note that means nothing", [note(200)]],
  ["half a note", [Buffer.of(1, 2)]],
])("%s end the round", async (_, notes) => {
  const ann = await person(await serve(), "Ann", gameOf("blocks"))
  await begin(ann)
  send(ann, ...START)
  for (let times = 0; times < 10; times++) send(ann, ...notes)
  await shows(ann, "Refused\tScore 0")
})

test.each([
  ["snake 0", "The server has other rules for this game"],
  ["snake 123456789abc", "The server has other rules for this game"],
  ["goose 1", "does not have this game"],
])("a handheld with %s is told so", async (game, words) => {
  await shows(dial(await serve(), { game }), words)
})

test.each(["its time runs out", "its player comes anew", "the server stops"])(
  "a round counts as far as it was seen when %s",
  async (how) => {
    let server = await serve()
    const ann = await person(server, "Ann", gameOf("blocks"))
    await begin(ann)
    send(ann, ...START, DROP)
    await soon(() => expect(ann.taken).toBeAbove(0))
    ann.hangUp()
    if (how === "its time runs out") await server.pass(ROUND_KEPT_MS + PROGRESS_MS)
    if (how === "the server stops") server = await server.stop().then(() => serve({ data: server.data }))
    const proof = how === "its player comes anew" ? Ask.Proof : Ask.ProofAgain
    await shows(
      dial(server, { ...gameOf("blocks"), secret: ann.secret, proof }),
      /Cut off\tScore [1-9]\d*\n1st of 1 today.*as far as/s,
    )
  },
)

test("a round whose instance is lost counts as it was last stored, before its player is back", async () => {
  const server = await serve()
  const ann = await person(server, "Ann", gameOf("blocks"))
  await begin(ann)
  send(ann, ...START, DROP)
  await soon(() => expect(ann.taken).toBeAbove(0))
  await server.pass(PROGRESS_MS)
  await server.services.database.updateTable("rounds").set({ id: "dead/1" }).execute()
  server.services.cluster.hear({ kind: "stopped", instance: "dead" })
  await soon(async () => expect((await new Browser(server).get("/leaderboard")).words).toContain("1. Ann"))
  await shows(dial(server, { ...gameOf("blocks"), secret: ann.secret }), /Cut off\tScore [1-9]\d*\n1st of 1/)
})

test("a start enters the rounds that a crash has left, and a table goes on past its first page", async () => {
  const before = await serve()
  const { database } = before.services
  for (let score = 1; score <= 101; score++) {
    const [id, name] = [`id${score}`, `P${score}`]
    await database.insertInto("accounts").values({ id, name, folded: id, password: "" }).execute()
    await before.services.leaderboards.begin({
      account: id,
      id: `dead/${score}`,
      game: "snake",
      day: "free",
      begun: 0,
      score,
      ending: null,
    })
  }
  await before.stop()
  const browser = new Browser(await serve({ data: before.data }))
  expect((await browser.get("/tables/snake/free")).words).toMatch(/1\. P101 101 .* 100\. P2 2 The next places/)
  expect((await browser.get("/tables/snake/free?after=100")).words).toMatch(/Score 101\. P1 1 (?!The next)/)
})

test("a round that crosses midnight leads to its own day's table", async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: new Date(2030, 0, 1, 23, 59) })
  const ann = await person(await serve(), "Ann", gameOf("blocks"))
  await begin(ann)
  vi.setSystemTime(new Date(2030, 0, 2, 0, 1))
  send(ann, ...START, DROP, ...ended(ann, [...START, DROP]))
  await shows(ann, "1st of 1 that day")
  await choose(ann, "The table", /2030-01-01.*1\. Ann/s)
})

test("if the handheld's own score differs, the server's counts, and neither the player nor the log blames the player", async () => {
  const server = await serve()
  const ann = await person(server, "Ann", gameOf("blocks"))
  await begin(ann)
  send(ann, ...START, DROP, ...ended(ann, [...START, DROP], 1000))
  await shows(ann, /Scores differ\tScore [1-9]\d?\n1st of 1.*not yours/s)
  expect(server.faults.splice(0)).toEqual([
    expect.stringMatching(/Blocks \(blocks\) has a fault. A handheld scored 10\d\d/),
  ])
})

test("a round whose player has gone enters the table within two minutes, and can still be finished after ten", async () => {
  const server = await serve()
  const ann = await person(server, "Ann", gameOf("blocks"))
  await begin(ann)
  const last = ended(ann, [...START, DROP, DROP])
  send(ann, ...START, DROP)
  await soon(() => expect(ann.taken).toBeAbove(0))
  ann.hangUp()
  await server.pass(90_000)
  await soon(async () => expect((await new Browser(server).get("/leaderboard")).words).toContain("1. Ann"))
  await server.pass(600_000)
  const back = dial(server, { ...gameOf("blocks"), secret: ann.secret, proof: Ask.ProofAgain })
  await shows(back, "Sending")
  send(back, DROP, ...last)
  await shows(back, `You left\tScore ${last[1].readInt32LE()}`)
})

test("a result shows once, and one that was missed is no news a day later", async () => {
  const server = await serve()
  const ann = await person(server, "Ann", gameOf("blocks"))
  const comeBack = async () => {
    const client = dial(server, { ...gameOf("blocks"), secret: ann.secret })
    await shows(client, "Today's round")
    return client
  }
  await play(ann, 1)
  await soon(async () => expect(await server.services.database.selectFrom("rounds").selectAll().execute()).toEqual([]))
  const again = await comeBack()
  await begin(again)
  again.hangUp()
  await server.pass(ROUND_KEPT_MS + PROGRESS_MS)
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 86_400_000 })
  await comeBack()
})

test("a result that is stored late gets its place", async () => {
  const server = await serve()
  const ann = await person(server, "Ann", gameOf("blocks"))
  await begin(ann)
  const failing = vi.spyOn(server.services.leaderboards, "finish").mockRejectedValue(new Error("Full"))
  send(ann, ...START, DROP, ...ended(ann, [...START, DROP]))
  await soon(async () => [await server.pass(1000), expect(ann.menu.title).toContain("It is not saved yet")])
  failing.mockRestore()
  await server.pass(2000)
  await shows(ann, "1st of 1 today")
  expect(server.faults.splice(0)).toHaveLength(4)
})

test("a menu that is left open over midnight shows the new day's maze and place", async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: new Date(2030, 0, 1, 23, 59) })
  const server = await serve()
  const [ann, bob] = [await person(server, "Ann", gameOf("blocks")), await person(server, "Bob", gameOf("snake"))]
  await play(ann, 1)
  ann.back()
  await shows(ann, /1st of 1 today.*Free round/s)
  const maze = bob.menu.rows.at(-1)
  vi.setSystemTime(new Date(2030, 0, 2, 0, 1))
  await server.pass(1500)
  await shows(ann, "Your best try counts")
  await soon(() => expect(bob.menu.rows.at(-1)).not.toBe(maze))
})
