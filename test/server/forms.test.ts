import * as argon2 from "@node-rs/argon2"
import { expect, test, vi } from "vitest"
import { isWellFormed, plainCode } from "../../server/cluster/codes"
import { scratch } from "../support/cli"
import { Browser, codeOn, dial, PASSWORD, person, serve, shows, signUp } from "./support"

vi.mock("@node-rs/argon2", { spy: true })

/** The browser hears only the second answer, which may be worked out beside the first or after it. */
const DOUBLE_CLICKS = {
  "at once": (first, second) => Promise.all([first(), second()]),
  "in turn": async (first, second) => [await first(), await second()],
}

const markOfForm = async (browser) => /name="mark" value="(.*?)"/.exec((await browser.get("/sign-up")).html)[1]

const viewerOf = async (browser) => /name="viewer" value="(.*?)"/.exec((await browser.get("/")).html)[1]

test("every form has its mark, and those of an account name it", async () => {
  const server = await serve()
  const { browser } = await person(server, "Ann")
  const formsOn = async (from, path) => (await from.get(path)).html.match(/<form.*?<\/form>/gs)
  const own = await formsOn(browser, "/")
  const all = [
    ...own,
    ...(await formsOn(new Browser(server), "/sign-in")),
    ...(await formsOn(new Browser(server), "/sign-up")),
  ]
  expect([own.length, all.filter((form) => !form.includes('name="mark"'))]).toEqual([5, []])
  expect(own.filter((form) => !form.includes('name="viewer"'))).toEqual([])
})

test("a page that was left open does nothing to whoever has signed in since", async () => {
  const server = await serve()
  const browser = await signUp(server, "Ann")
  const viewer = await viewerOf(browser)
  await browser.post("/sign-up", { name: "Bob", password: PASSWORD })
  const code = await codeOn(dial(server))
  for (const path of ["/delete", "/password", "/link", "/sign-out"]) {
    const { status, words } = await browser.post(path, { viewer, password: PASSWORD, next: "purple otter", code })
    expect([path, status, words]).toEqual([
      path,
      409,
      expect.stringContaining("Hello, Bob That page was somebody else"),
    ])
  }
  expect((await browser.post("/delete", { password: PASSWORD })).status).toBe(400)
})

test("a wrong present password changes nothing, even if the new one is the present one", async () => {
  const browser = await signUp(await serve(), "Ann")
  const fields = { password: "a guess", next: PASSWORD, mark: crypto.randomUUID() }
  expect((await browser.post("/password", fields)).words).toContain("Your present password is wrong")
})

test("a wrong sign-in works out one hash, whether or not the name exists", async () => {
  const server = await serve()
  await signUp(server, "Ann")
  const hashesFor = async (name) => {
    for (const spy of [argon2.hash, argon2.verify]) spy.mockClear()
    expect((await new Browser(server).post("/sign-in", { name, password: "a guess" })).status).toBe(401)
    return argon2.hash.mock.calls.length + argon2.verify.mock.calls.length
  }
  expect([await hashesFor("Ann"), await hashesFor("Nobody")]).toEqual([1, 1])
})

test("a closed class stays closed until it is opened on purpose", async () => {
  const data = scratch()
  const startedWith = async (settings) => {
    const server = await serve({ data, ...settings })
    const browser = new Browser(server)
    const signUpWith = async (invite) =>
      (await browser.post("/sign-up", { name: invite, password: PASSWORD, invite })).status
    const statuses = [(await browser.get("/leaderboard")).status, await signUpWith("voles")]
    await server.stop()
    return statuses
  }
  expect(await startedWith({ invite: "otters" })).toEqual([302, 403])
  expect(await startedWith({})).toEqual([302, 403])
  expect(await startedWith({ open: true })).toEqual([200, 303])
  expect(await startedWith({})).toEqual([200, 409])
})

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
  async function twice(path, typed) {
    const fields = { ...typed, mark: crypto.randomUUID() }
    const unheard = Object.assign(new Browser(server), { cookie: browser.cookie })
    const [first, second] = await DOUBLE_CLICKS[how](
      () => unheard.post(path, fields),
      () => browser.post(path, fields),
    )
    expect([path, first.status, second.headers.location]).toEqual([path, 303, first.headers.location])
    return (await browser.get(second.headers.location)).words
  }
  expect(await twice("/sign-up", { name: "Ann", password: PASSWORD })).toContain("Hello, Ann")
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
  const viewer = await viewerOf(browser)
  expect((await browser.post("/delete", { viewer, password: "a guess" })).status).toBe(401)
  expect(await twice("/delete", { viewer, password: next })).toContain("Your account is deleted")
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
