import { readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, onTestFinished, test } from "vitest"
import { MOST_GAME_BYTES } from "../../builder/packed-files"
import { realClock } from "../../server/clock"
import { ROOT } from "../../tools/paths"
import { newProfile, openTab } from "../support/browser"
import { freePort, startNginx } from "./daemons"
import { maker } from "./makers"
import { PASSWORD, serve, soon } from "./support"

const [, FROM_MANUAL] = /location \/ {(.*?)}/s.exec(readFileSync(join(ROOT, "docs/hosting.md"), "utf8"))
const BARE = "proxy_pass http://127.0.0.1:8378;"
const UPGRADE = 'proxy_http_version 1.1; proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection "upgrade";'
const withHost = (host) => `${BARE} ${UPGRADE} proxy_set_header Host ${host};`

/** `options` are those of `serve`. Chromium takes any name under .localhost for this machine. */
async function behindNginx(directives, options) {
  const port = await freePort()
  const url = `http://games.localhost:${port}`
  const server = await serve({
    clock: realClock,
    url: options.includes("--url") ? new URL(url) : undefined,
    proxies: options.includes("--proxy") ? ["127.0.0.1"] : undefined,
  })
  onTestFinished((await startNginx(port, directives.replace("8378", server.port))).stop)
  const tab = await openTab(await newProfile(), `${url}/play/?game=snake&online`)
  return { ...tab, server, url, port }
}

async function signUp(page) {
  await page.getByRole("main").getByRole("link", { name: "Sign up" }).click()
  await page.getByLabel("Name").fill("Ann")
  for (const label of ["Password", "The same again"]) await page.getByLabel(label).fill(PASSWORD)
  await page.getByRole("button", { name: "Sign up" }).click()
}

test.each([
  ["as the manual has it", FROM_MANUAL, "--url --proxy"],
  ["that passes the name on without its port", withHost("$host"), "--url"],
  ["that passes the name on with its port", withHost("$http_host"), "--url"],
  ["that puts the server's address in the place of the name", `${BARE} ${UPGRADE}`, "--url --proxy"],
])("behind an nginx %s, one signs up and goes online", async (_, directives, options) => {
  const { page, shows } = await behindNginx(directives, options)
  await signUp(page)
  await shows(/Online Ann/)
})

test("the largest game passes the manual's nginx", async () => {
  const { url, port } = await behindNginx(FROM_MANUAL, "--url --proxy")
  const ann = await maker({ port }, "Ann", {}, { origin: url })
  expect((await ann.save({ "index.ts": new Uint8Array(MOST_GAME_BYTES) })).answer).toBe("saved")
})

test("without --url, the page says that the server lacks that name", async () => {
  const { page } = await behindNginx(withHost("$host"), "")
  expect(await page.innerText("body")).toMatch(/does not go by the name games.localhost.* --url/)
})

test.each(["", "--url", "--proxy"])(
  "behind a bare proxy_pass and with '%s', a form names what is missing",
  async (given) => {
    const { page, url } = await behindNginx(BARE, given)
    await signUp(page)
    const missing = [`--url ${url}`, "--proxy 127.0.0.1"].filter((option) => option.split(" ")[0] !== given)
    expect(await page.getByRole("alert").innerText()).toContain(`must start it with ${missing.join(" ")}.`)
  },
)

test("if WebSockets do not get through, the log names the headers", async () => {
  const { page, server } = await behindNginx(BARE, "--url --proxy")
  await signUp(page)
  await soon(() => expect(server.faults).toEqual([expect.stringContaining("Upgrade and Connection for /socket")]))
  server.faults.length = 0
})
