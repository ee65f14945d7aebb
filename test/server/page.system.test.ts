import { execFileSync } from "node:child_process"
import { once } from "node:events"
import { createServer } from "node:http"
import { chromium } from "playwright-core"
import { afterAll, expect, onTestFinished, test } from "vitest"
import { frame } from "../../server/net/frames"
import { Ask, PROTOCOL_VERSION, Tell } from "../../src/console/link/protocol"
import { codeOn, dial, PASSWORD, serve, shows, soon } from "./support"

const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim()
const browser = await chromium.launch({ executablePath })
afterAll(() => browser.close())

async function signedUp(server, name) {
  const page = await browser.newPage({
    viewport: { width: 320, height: 640 },
    timezoneId: "America/Lima",
    locale: "en-GB",
  })
  onTestFinished(() => page.close())
  const complaints = []
  page.on("pageerror", (error) => complaints.push(error.message))
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()))
  await page.goto(server.url)
  await page.getByRole("navigation").getByRole("link", { name: "Sign up" }).click()
  await page.getByLabel("Name").fill(name)
  for (const label of ["Password", "The same again"]) await page.getByLabel(label).fill(PASSWORD)
  await page.getByRole("button", { name: "Sign up" }).dblclick()
  await page.getByRole("heading", { name: `Hello, ${name}` }).waitFor()
  return { page, complaints }
}

/** The title of the first menu that a script of the page gets, as a handheld that has no secret. */
const firstTitle = (page, url) =>
  page.evaluate(
    ([url, greeting, challenge, proof, menu]) =>
      new Promise((resolve) => {
        const socket = new WebSocket(url)
        socket.binaryType = "arraybuffer"
        socket.onopen = () => socket.send(Uint8Array.from(greeting))
        socket.onmessage = ({ data }) => {
          for (let bytes = new Uint8Array(data); bytes.length; bytes = bytes.subarray(1 + bytes[0])) {
            if (bytes[1] === challenge) socket.send(Uint8Array.from(proof))
            if (bytes[1] === menu) resolve(new TextDecoder().decode(bytes.subarray(4, 1 + bytes[0])))
          }
        }
      }),
    [
      url,
      [...frame(Ask.Hello, PROTOCOL_VERSION), ...frame(Ask.Game, "nav 0")],
      Tell.Challenge,
      [...frame(Ask.Proof, Buffer.alloc(40))],
      Tell.Menu,
    ],
  )

test("on a phone, a person signs up, links and unlinks a handheld, and no page is too wide", async () => {
  const server = await serve()
  const name = "W".repeat(10)
  const label = "<script>alert(1)</script>WWWWW"
  const { page, complaints } = await signedUp(server, name)
  const handheld = dial(server)
  await page.getByLabel("Code").fill(await codeOn(handheld))
  await page.getByLabel("A name for it").fill(label)
  await page.getByRole("button", { name: "Link", exact: true }).click()
  await shows(handheld, `Online\t${name}`)
  await page.getByRole("cell", { name: label, exact: true }).waitFor()

  const { id } = await server.services.accounts.named(name)
  const outcome = { id: "race", difficulty: 1, racers: 100, winner: name, winnerId: id, ms: 299_900, ended: 0 }
  await server.services.races.finish(outcome, [id])
  for (const path of ["/leaderboard", `/players/${name}`, "/"]) {
    await page.goto(server.url + path)
    expect(await page.innerText("main")).toContain(path === "/" ? "1 win" : "4:59.9")
    if (path.includes(name)) expect(await page.innerText("time")).toBe("31 Dec 1969, 19:00")
    expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBe(320)
  }
  await page.getByRole("button", { name: "Unlink" }).click()
  await shows(handheld, "This handheld was unlinked")
  expect(complaints).toEqual([])
})

test("the web handheld boots on a page with no password field, whose WebSocket is the account", async () => {
  const server = await serve()
  const { page, complaints } = await signedUp(server, "Ann")
  await page.getByRole("link", { name: "just play" }).click()
  const isLit = () =>
    page.$eval("canvas", (canvas) =>
      canvas
        .getContext("2d")
        .getImageData(0, 0, 128, 64)
        .data.some((level, at) => at % 4 === 1 && level > 100),
    )
  await soon(async () => expect(await isLit()).toBe(true))
  expect(await page.locator("input[type=password][name=password]").count()).toBe(0)
  const path = await page.getAttribute("meta[name=snake-handheld-socket]", "content")
  expect(await firstTitle(page, `ws://127.0.0.1:${server.port}${path}`)).toMatch("Online\tAnn")
  expect(complaints).toEqual([])
})

test("a page on another port of the same machine, to which cookies are no barrier, cannot act for the browser", async () => {
  const server = await serve()
  const { page } = await signedUp(server, "Ann")
  const form = `<form method="post" action="${server.url}/sign-out"><button>Go</button></form>`
  const other = createServer((_, response) => response.setHeader("content-type", "text/html").end(form))
  await once(other.listen(0, "127.0.0.1"), "listening")
  onTestFinished(() => void other.close())
  await page.goto(`http://127.0.0.1:${other.address().port}/`)
  expect(await firstTitle(page, `ws://127.0.0.1:${server.port}/socket`)).toMatch("Link this handheld")
  await page.click("button")
  await page.getByText("Nothing was changed").waitFor()
  await page.goto(server.url)
  expect(await page.innerText("h1")).toBe("Hello, Ann")
})
