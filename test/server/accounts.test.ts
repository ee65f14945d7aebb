import { readdirSync, readFileSync, statSync } from "node:fs"
import { join } from "node:path"
import { expect, onTestFinished, test, vi } from "vitest"
import { networkOf } from "../../server/net/site"
import { Ending } from "../../src/console/link/protocol"
import { Browser, closes, codeOn, dial, PASSWORD, person, serve, shows, signUp } from "./support"

function daysLater(days) {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + days * 86_400_000 })
  onTestFinished(() => vi.useRealTimers())
}

test("signing up, out and in again", async () => {
  const ann = await signUp(await serve(), "Ann")
  expect((await ann.get("/")).words).toContain("Hello, Ann")
  const before = ann.cookie
  await ann.post("/sign-out")
  expect((await ann.get("/", { cookie: before })).words).not.toContain("Hello")
  expect((await ann.post("/sign-in", { name: "Ann", password: "wrong" })).words).toContain("password is wrong")
  const { headers } = await ann.post("/sign-in", { name: " aNN ", password: PASSWORD })
  expect(headers["set-cookie"][0]).toMatch(/HttpOnly; SameSite=Lax$/)
  expect((await ann.get("/")).words).toContain("Hello, Ann")
})

test("of two who ask for one name, in any case of letters, one gets it", async () => {
  const server = await serve()
  const answers = await Promise.all(
    ["Ann", "ANN"].map((name) => new Browser(server).post("/sign-up", { name, password: PASSWORD + name })),
  )
  expect(answers.map(({ status }) => status).sort()).toEqual([303, 409])
})

test("a name holds only what the panel shows as it is, and a password has a least length", async () => {
  const browser = new Browser(await serve())
  for (const name of ["", "A", "ElevenChars", "A\tB", "A\nB", "A B", "<b>", "a@b", "a~", "Zoë", "A\0B", '"><i>']) {
    const { status, words, html } = await browser.post("/sign-up", { name, password: PASSWORD })
    expect([name, status]).toEqual([name, 400])
    expect(words).toContain("A name has 2 to 10")
    expect(html).not.toMatch(/<[bi]>/)
  }
  expect((await browser.post("/sign-up", { name: "Ann", password: "short" })).words).toContain("A password has 8")
  expect((await browser.post("/sign-up", {})).status).toBe(400)
  expect((await browser.post("/sign-up", { name: "Ann", password: "x".repeat(5000) })).status).toBe(413)
  for (const path of ["/players/%00", "/players/Nobody", "/players/%E0%A4%A", "/nowhere"]) {
    expect((await browser.get(path)).status).toBe(404)
  }
})

test("the data folder holds no password and no cookie, and is its owner's alone", async () => {
  const server = await serve()
  const ann = await signUp(server, "Ann")
  const files = readdirSync(server.data).map((name) => join(server.data, name))
  const all = files.map((file) => readFileSync(file, "latin1")).join("")
  expect(all).toContain("$argon2id$")
  expect(all).not.toContain(PASSWORD)
  expect(all).not.toContain(ann.cookie.split("=")[1])
  expect(files.map((file) => statSync(file).mode & 0o077)).toEqual(files.map(() => 0))
})

test("a session ends after 30 days", async () => {
  const ann = await signUp(await serve(), "Ann")
  daysLater(31)
  expect((await ann.get("/")).words).not.toContain("Hello")
  await shows(ann.play(), "End: Sign in")
})

test("a new password signs other browsers out, and their handhelds with them", async () => {
  const server = await serve()
  const ann = await signUp(server, "Ann")
  const other = new Browser(server)
  await other.post("/sign-in", { name: "Ann", password: PASSWORD })
  const handheld = other.play()
  await shows(handheld, "Online\tAnn")
  expect((await ann.post("/password", { password: "a guess", next: "another one" })).status).toBe(401)
  await ann.post("/password", { password: PASSWORD, next: "another one" })
  await shows(handheld, "End: This browser was signed out")
  expect((await ann.get("/")).words).toContain("Hello")
  expect((await other.get("/")).words).not.toContain("Hello")
  expect((await other.post("/sign-in", { name: "Ann", password: PASSWORD })).status).toBe(401)
  expect((await other.post("/sign-in", { name: "Ann", password: "another one" })).status).toBe(303)
})

test("five wrong passwords stop that address for a while, but not the owner elsewhere", async () => {
  const server = await serve({ proxies: ["127.0.0.1"] })
  await signUp(server, "Ann")
  const from = (address, password) =>
    new Browser(server, { "x-forwarded-for": address }).post("/sign-in", { name: "Ann", password })
  const guesses = await Promise.all(Array.from({ length: 8 }, () => from("192.0.2.1", "guess")))
  expect(guesses.map(({ status }) => status).sort()).toEqual([401, 401, 401, 401, 401, 429, 429, 429])
  expect((await from("192.0.2.1", PASSWORD)).words).toContain("Wait 5 minutes")
  expect((await from("192.0.2.2", PASSWORD)).status).toBe(303)
  daysLater(1)
  expect((await from("192.0.2.1", PASSWORD)).status).toBe(303)
})

test.each([
  ["signUpsByAddress", "/sign-up", (n) => ({ name: `Ann${n}`, password: PASSWORD })],
  ["signInsByAddress", "/sign-in", (n) => ({ name: `Ann${n}`, password: PASSWORD })],
  ["passwordsByName", "/sign-in", () => ({ name: "Ann", password: PASSWORD })],
  ["requestsByAddress", "/sign-out", () => ({})],
])("%s is limited, whatever a client says that its address is", async (quota, path, fields) => {
  const browser = new Browser(await serve({ quotas: { [quota]: [2, 60] } }))
  const limited = []
  for (const n of [1, 2, 3]) {
    limited.push((await browser.post(path, fields(n), { "x-forwarded-for": `192.0.2.${n}` })).status === 429)
  }
  expect(limited).toEqual([false, false, true])
})

test("limits count an IPv6 subscriber once", () => {
  expect(networkOf("2001:db8:0:1::7")).toBe(networkOf("2001:db8::1:a:b:c:d"))
  expect(networkOf("2001:db8:0:2::7")).not.toBe(networkOf("2001:db8:0:1::7"))
  expect(networkOf("::ffff:192.0.2.1")).toBe("192.0.2.1")
})

test("another site cannot send a form for a signed-in browser, or frame its pages", async () => {
  const server = await serve()
  const { browser } = await person(server, "Ann")
  const [link] = await browser.links()
  const origins = ["https://example.org", "http://127.0.0.1:1", "null", ""]
  for (const origin of origins) {
    for (const type of ["application/x-www-form-urlencoded", "text/plain", "application/json", ""]) {
      expect([403, 415]).toContain((await browser.post("/unlink", { link }, { origin, "content-type": type })).status)
    }
  }
  expect(await browser.links()).toEqual([link])
  for (const path of ["/", "/play/"]) {
    expect((await browser.get(path)).headers["content-security-policy"]).toContain("frame-ancestors 'none'")
  }
})

test("a browser's WebSocket is its account only from the server's own page, and until it signs out", async () => {
  const ann = await signUp(await serve(), "Ann")
  for (const origin of ["https://example.org", "http://127.0.0.1:1", "null"]) await codeOn(ann.play({ origin }))
  const own = ann.play()
  await shows(own, "Online\tAnn")
  await ann.post("/sign-out")
  await closes(own)
  expect(own.ending.why).toBe(Ending.Revoked)
})

test("a site that points its own name at the server gets nothing", async () => {
  const server = await serve({ url: new URL("https://games.example.org") })
  const browser = new Browser(server)
  const { status, words } = await browser.get("/", { host: "example.net" })
  expect([status, words]).toEqual([421, expect.stringContaining("--url")])
  await expect(dial(server, { over: "ws", headers: { host: "example.net" } }).opened).rejects.toThrow("403")

  const asTold = { host: "games.example.org", origin: "https://games.example.org" }
  const { headers } = await browser.post("/sign-up", { name: "Ann", password: PASSWORD }, asTold)
  expect(headers["set-cookie"][0]).toMatch(/^__Host-.*Secure/)
  await shows(browser.play(asTold), "Online\tAnn")
  await shows(dial(server), "sign in at\ngames.example.org\n")
})

test("the web handheld is served with the socket's address, and nothing from beyond its folder", async () => {
  const browser = new Browser(await serve())
  expect((await browser.get("/play/")).html).toContain('<meta name="snake-handheld-socket" content="/socket" />')
  expect((await browser.get("/play/app.js")).status).toBe(200)
  for (const path of ["/play/../symbols.json", "/play/..%2fsymbols.json", "/play/%2e%2e/symbols.json", "/play/%00"]) {
    expect([400, 404], path).toContain((await browser.get(path)).status)
  }
})
