import { expect, test } from "vitest"
import { isWellFormed, plainCode } from "../../server/cluster/codes"
import { Browser, codeOn, dial, PASSWORD, person, serve, shows, signUp } from "./support"

/** The browser hears only the second answer, which may be worked out beside the first or after it. */
const DOUBLE_CLICKS = {
  "at once": (first, second) => Promise.all([first(), second()]),
  "in turn": async (first, second) => [await first(), await second()],
}

const markOfForm = async (browser) => /name="mark" value="(.*?)"/.exec((await browser.get("/sign-up")).html)[1]

test("a second pupil with the same name and password is turned away, and locks nobody out", async () => {
  const server = await serve()
  const signUpAs = async (name, password) => {
    const browser = new Browser(server)
    return (await browser.post("/sign-up", { name, password, mark: await markOfForm(browser) })).status
  }
  expect([await signUpAs("Max", PASSWORD), await signUpAs("max", PASSWORD)]).toEqual([303, 409])
  for (let tries = 0; tries < 6; tries++) expect(await signUpAs("Max", "purple otter")).toBe(409)
  expect((await new Browser(server).post("/sign-in", { name: "Max", password: PASSWORD })).status).toBe(303)
})

test.each(Object.keys(DOUBLE_CLICKS))("a form sent twice, %s, ends as if sent once", async (how) => {
  const server = await serve()
  const browser = new Browser(server)
  async function twice(path, fields) {
    const unheard = Object.assign(new Browser(server), { cookie: browser.cookie })
    const [first, second] = await DOUBLE_CLICKS[how](
      () => unheard.post(path, fields),
      () => browser.post(path, fields),
    )
    expect([path, first.status, second.headers.location]).toEqual([path, 303, first.headers.location])
    return (await browser.get(second.headers.location)).words
  }
  expect(await twice("/sign-up", { name: "Ann", password: PASSWORD, mark: await markOfForm(browser) })).toContain(
    "Hello, Ann",
  )
  const handheld = dial(server)
  expect(await twice("/link", { code: await codeOn(handheld) })).toContain("is linked")
  await shows(handheld, "Online\tAnn")
  const [link, ...more] = await browser.links()
  expect(more).toEqual([])
  expect(await twice("/unlink", { link })).toContain("is unlinked")
  const next = "purple otter"
  expect(await twice("/password", { name: "Ann", password: PASSWORD, next, again: next })).toMatch(
    /Hello, Ann Your password is changed/,
  )
  expect(await twice("/sign-out", {})).toContain("Sign in")
  expect(await twice("/sign-in", { name: "Ann", password: next })).toContain("Hello, Ann")
  const [, sure] = /name="sure" value="(.*?)"/.exec((await browser.get("/")).html)
  expect((await browser.post("/delete", { sure, password: "a guess" })).status).toBe(401)
  expect(await twice("/delete", { sure, password: next })).toContain("Your account is deleted")
  expect((await browser.get("/players/Ann")).status).toBe(404)
})

test.each([
  [{ password: "password" }, "among the commonest"],
  [{ password: "12345678" }, "among the commonest"],
  [{ password: "IloveYou" }, "among the commonest"],
  [{ password: "zzzzzzzzz" }, "among the commonest"],
  [{ again: "correct horsf" }, "The two passwords differ"],
  [{ name: "-rude" }, "cannot begin with -"],
  [{ name: "Maximiliane" }, "That name is too long"],
])("sign-up refuses %j, and keeps the name", async (change, cause) => {
  const fields = { name: "Ann", password: PASSWORD, ...change }
  const { words, html } = await new Browser(await serve()).post("/sign-up", fields)
  expect(words).toContain(cause)
  expect(html).toContain(`value="${fields.name}"`)
  expect(html).not.toContain("maxlength")
})

test("with --invite, sign-up needs the code, and no page names a player to a stranger", async () => {
  const server = await serve({ invite: "Class 7b" })
  const [ann, stranger] = [new Browser(server), new Browser(server)]
  const fields = { name: "Annabel", password: PASSWORD }
  for (const invite of ["", "class 7"]) expect((await ann.post("/sign-up", { ...fields, invite })).status).toBe(403)
  expect((await ann.post("/sign-up", { ...fields, invite: " class 7B" })).status).toBe(303)
  await server.services.database.updateTable("accounts").set({ wins: 1 }).execute()
  expect((await ann.get("/leaderboard")).words).toContain("1. Annabel")
  expect((await stranger.get("/")).words).not.toContain("Annabel")
  for (const path of ["/leaderboard", "/players/Annabel", "/players/Nobody", "/tables/snake/free"]) {
    expect((await stranger.get(path)).headers.location).toBe(`/sign-in?onward=${encodeURIComponent(path)}`)
  }
})

test("the way online leads through signing in, and never to another site", async () => {
  const server = await serve()
  await signUp(server, "Ann")
  const browser = new Browser(server)
  const onward = "/play/?game=snake&online"
  expect((await browser.get(onward)).headers.location).toBe(`/sign-in?onward=${encodeURIComponent(onward)}`)
  const signIn = async (to) =>
    (await browser.post("/sign-in", { name: "Ann", password: PASSWORD, onward: to })).headers.location
  expect([await signIn(onward), await signIn("//example.org")]).toEqual([onward, "/"])
})

test("the page's own handheld plays as whoever is signed in, whatever secret it holds", async () => {
  const server = await serve()
  const { secret, browser } = await person(server, "Ann")
  await browser.post("/sign-out")
  await shows(dial(server, { over: "ws", secret, headers: { origin: browser.origin } }), "End: Sign in")
})

test("any one wrong letter in a code shows", async () => {
  const code = plainCode(await codeOn(dial(await serve())))
  const slips = [...code].flatMap((_, at) =>
    [..."CDFHJKLMNPRTVWXZ3479O0"].map((letter) => code.slice(0, at) + letter + code.slice(at + 1)),
  )
  expect(new Set(slips.filter(isWellFormed))).toEqual(new Set([code]))
})
