import { expect, test } from "vitest"
import { LIMITS } from "../../server/limits"
import { frame, prove } from "../../server/net/frames"
import { Ask, Ending, LINK_ID_BYTES, PROTOCOL_VERSION, Tell } from "../../src/console/link/protocol"
import { Browser, choose, closes, codeOn, dial, people, person, serve, shows, signUp } from "./support"

test.each(["tcp", "ws"])(
  "a handheld shows a code, is linked by it and is known from then on, over %s",
  async (over) => {
    const server = await serve()
    const ann = await signUp(server, "Ann")
    const handheld = dial(server, { over })
    const code = await codeOn(handheld)
    expect(handheld.menu.rows).toContain(`127.0.0.1:${server.port}`)
    await ann.post("/link", { code: ` ${code.toLowerCase().replace("-", " ")}`, label: '<img src="x">' })
    await shows(handheld, "Online\tAnn")
    expect((await ann.get("/")).html).toContain("<td>&lt;img src=&quot;x&quot;&gt;</td>")
    handheld.back()
    await closes(handheld)
    expect(handheld.ending).toEqual({ why: Ending.Left, text: "" })
    await shows(dial(server, { over, secret: handheld.secret }), "Online\tAnn")
  },
)

test("a code works once, and only for someone who is signed in", async () => {
  const server = await serve()
  const browsers = [await signUp(server, "Ann"), await signUp(server, "Bob")]
  const code = await codeOn(dial(server))
  expect((await new Browser(server).post("/link", { code })).status).toBe(401)
  const answers = await Promise.all(browsers.map((browser) => browser.post("/link", { code })))
  expect(answers.map(({ status }) => status).sort()).toEqual([303, 404])
})

test("a code lasts five minutes, and no longer than its connection", async () => {
  const server = await serve()
  const ann = await signUp(server, "Ann")
  const handheld = dial(server)
  const first = await codeOn(handheld)
  await server.pass(LIMITS.codeMs - 100)
  expect(await codeOn(handheld)).toBe(first)
  await server.pass(100)
  await shows(handheld, "The code has expired")
  expect((await ann.post("/link", { code: first })).status).toBe(404)
  handheld.choose("Show a new code")
  const second = await codeOn(handheld)
  handheld.back()
  await closes(handheld)
  expect((await ann.post("/link", { code: second })).status).toBe(404)
})

test.each([
  ["codesTriedByAccount", 0],
  ["codesTriedByAddress", 1],
])("guessing codes is stopped by %s, even at a right one", async (quota, last) => {
  const server = await serve({ quotas: { [quota]: [3, 600] } })
  const browsers = [await signUp(server, "Ann"), await signUp(server, "Bob")]
  const code = await codeOn(dial(server))
  for (let guess = 0; guess < 3; guess++)
    expect((await browsers[0].post("/link", { code: "CCC-CCC-CCC" })).status).toBe(404)
  expect((await browsers[last].post("/link", { code })).status).toBe(429)
})

test("an address gets only so many codes, and an account only so many links", async () => {
  const server = await serve({ quotas: { codesShownByAddress: [2, 600] }, limits: { linksPerAccount: 1 } })
  const { browser } = await person(server, "Ann")
  expect((await browser.post("/link", { code: await codeOn(dial(server)) })).words).toContain("Unlink one first")
  await shows(dial(server), "End: Too many codes")
})

test("only its owner can unlink a handheld, which is told at once and can be linked again", async () => {
  const server = await serve()
  const [ann, bob] = await people(server, "Ann", "Bob")
  const [link] = await ann.browser.links()
  expect((await bob.browser.post("/unlink", { link })).status).toBe(404)
  expect(ann.ending).toBeUndefined()
  await ann.browser.post("/unlink", { link })
  await closes(ann)
  expect(ann.ending).toEqual({ why: Ending.Revoked, text: "This handheld was unlinked" })
  expect(bob.ending).toBeUndefined()

  const again = dial(server, { secret: ann.secret })
  await shows(again, "no longer linked")
  await choose(again, "Link it again", "Code")
  await ann.browser.post("/link", { code: await codeOn(again) })
  await shows(again, "Online\tAnn")
  expect(again.secret).not.toEqual(ann.secret)
})

test("a link's id without its secret, or a proof that was overheard, lets nobody in", async () => {
  const server = await serve()
  const { secret } = await person(server, "Ann")
  const id = secret.subarray(0, LINK_ID_BYTES)
  await shows(dial(server, { secret: Buffer.concat([id], secret.length) }), "no longer linked")

  let overheard: Buffer
  for (const outcome of ["Online\tAnn", "no longer linked"]) {
    const client = dial(server)
    client.onFrame = (kind, body) => {
      if (kind !== Tell.Challenge) return true
      overheard ??= frame(Ask.Proof, id, prove(secret, body))
      client.send(overheard)
      return false
    }
    await shows(client, outcome)
  }
})

test.each([
  [PROTOCOL_VERSION - 1, "this handheld"],
  [PROTOCOL_VERSION + 1, "the server"],
])("version %i is told to update %s, in the frame that every version reads", async (version, which) => {
  const client = dial(await serve(), { version })
  const frames = []
  client.onFrame = (kind, body) => frames.push([kind, body[0], body.toString("latin1", 1)])
  await closes(client)
  expect(frames).toEqual([[0, 1, `Versions differ. Update ${which}`]])
  expect([...frame(Ask.Hello, 9)]).toEqual([2, 0, 9])
})
