import { expect, test, vi } from "vitest"
import { MOST_DRAFTS } from "../../builder/drafts"
import { bytesOf } from "../../builder/files"
import { MOST_GAME_BYTES, packFiles } from "../../builder/packed-files"
import { maker } from "./makers"
import { PASSWORD, serve } from "./support"

const filesWith = (code) => ({ "index.ts": bytesOf(code) })
const filesOf = async (who) => (await who.call("GET", "drafts/draft")).answer.files

test("a draft is there on any computer of its account, also after a restart, and for nobody else", async () => {
  const first = await serve()
  const [ann, bob] = [await maker(first, "Ann"), await maker(first, "Bob")]
  await ann.save(filesWith("one"))
  expect((await bob.call("GET", "drafts")).answer).toEqual([])
  for (const path of ["drafts/draft", "drafts/draft/earlier/1"]) expect((await bob.call("GET", path)).status).toBe(404)
  expect((await bob.call("POST", "drafts/draft/publish")).status).toBe(404)
  await bob.save(filesWith("Bob's own"))
  await bob.call("DELETE", "drafts/draft")
  await first.stop()

  Object.assign(ann, { server: await serve({ data: first.data }), cookie: "" })
  await ann.post("/sign-in", { name: "Ann", password: PASSWORD })
  expect((await ann.call("GET", "drafts")).answer).toMatchObject([{ id: "draft", name: "Tapper", isDeleted: false }])
  expect(await filesOf(ann)).toBe(packFiles(filesWith("one")))
})

test("a studio that was left open saves nothing once its session has run out, or into the next person's account", async () => {
  const server = await serve()
  const ann = await maker(server, "Ann")
  await ann.save(filesWith("one"))
  const bob = await maker(server, "Bob")
  ann.cookie = bob.cookie
  expect(await ann.save(filesWith("two"))).toEqual({ status: 401, answer: { fault: "Bob has signed in since." } })
  expect((await bob.call("GET", "drafts")).answer).toEqual([])
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 31 * 86_400_000 })
  const late = await bob.save(filesWith("two")).finally(() => vi.useRealTimers())
  expect(late).toEqual({ status: 401, answer: { fault: "You are signed out." } })
})

test("of two devices that change one game, the second is told, and a save that arrives late undoes nothing", async () => {
  const ann = await maker(await serve(), "Ann")
  const save = async (code, revision, base) => (await ann.save(filesWith(code), { revision, base })).answer
  await save("begun", "school:1", "")
  const both = await Promise.all([save("at home", "home:1", "school:1"), save("on the bus", "bus:1", "school:1")])
  expect(both.toSorted()).toEqual(["conflict", "saved"])
  const writer = both[0] === "saved" ? "home" : "bus"
  expect(await save("newer", `${writer}:3`, "school:1")).toBe("saved")
  expect(await save("older", `${writer}:2`, "school:1")).toBe("saved")
  expect(await filesOf(ann)).toBe(packFiles(filesWith("newer")))
})

test("earlier states can be read back, and the oldest go when an account's room for them is full", async () => {
  const ann = await maker(await serve({ limits: { earlierBytes: 2 * packFiles(filesWith("1")).length } }), "Ann")
  for (const changed of [1, 2, 3, 4]) await ann.save(filesWith(`${changed}`), { changed, keepsBefore: true })
  expect((await ann.call("GET", "drafts/draft/earlier")).answer).toEqual([2, 3])
  expect((await ann.call("GET", "drafts/draft/earlier/2")).answer).toBe(packFiles(filesWith("2")))
  await ann.call("DELETE", "drafts/draft")
  expect((await ann.call("GET", "drafts/draft/earlier")).answer).toEqual([])
})

test("an odd title, picture or origin does not keep work from being saved", async () => {
  const ann = await maker(await serve(), "Ann")
  const facts = { name: "Tab\t👩‍🚀".padEnd(99, "!"), picture: "?", origin: "../x" }
  expect((await ann.save(filesWith("one"), facts)).answer).toBe("saved")
  const [draft] = (await ann.call("GET", "drafts")).answer
  expect(draft).toMatchObject({ name: "Tab?👩‍🚀".padEnd(60, "!"), picture: "", origin: "" })
})

test("the size of a game, the number of games and the rate of saves have limits that are named", async () => {
  const ann = await maker(await serve({ quotas: { savesByAccount: [MOST_DRAFTS + 5, 60] } }), "Ann")
  const refusal = async (files, id = "draft") => (await ann.save(files, { id })).answer.fault
  expect(await refusal({ "index.ts": new Uint8Array(MOST_GAME_BYTES + 1) })).toContain("The largest is index.ts")
  expect(await refusal({ "../index.ts": bytesOf("") })).toContain("cannot name a file")
  expect((await ann.call("POST", "drafts", { draft: 7 })).answer.fault).toBe("That is no game.")
  expect(await refusal({ "index.ts": new Uint8Array(2 * MOST_GAME_BYTES) })).toBe("That game is too large.")
  for (let nth = 0; nth < MOST_DRAFTS; nth++) expect(await refusal(filesWith(""), `game${nth}`)).toBeUndefined()
  expect(await refusal(filesWith(""))).toContain(`may have ${MOST_DRAFTS} games`)
  expect(await refusal({ "index.ts": new Uint8Array(MOST_GAME_BYTES) }, "game0")).toBeUndefined()
  expect(await refusal(filesWith(""), "game0")).toContain("Too many tries")
})
