import { spawn } from "node:child_process"
import { once } from "node:events"
import { request } from "node:http"
import { request as secureRequest } from "node:https"
import { resolve } from "node:path"
import { text } from "node:stream/consumers"
import { expect, onTestFinished, vi } from "vitest"
import { LIMITS } from "../../server/limits"
import { startServer } from "../../server/start"
import { NAME_LENGTH, readWide, View } from "../../src/games/navigator/rules/seat-view"
import { loadBuild, servedBuild } from "../../tools/load-build"
import { Client } from "../../tools/online/client"
import { ManualClock } from "../../tools/online/manual-clock"
import { repeatableSeeds } from "../../tools/online/seeds"
import { ROOT } from "../../tools/paths"
import { scratch } from "../support/cli"
import { doorsteps } from "./houses"

export const PASSWORD = "correct horse"

/** The limit only guards against a hang. */
export const soon = (check, interval = 5) => vi.waitFor(check, { timeout: 30_000, interval })

/** A server within this process, on a manual clock. Any fault that it reports fails the test, unless taken from `faults`. */
export async function serve({ quotas = {}, limits = {}, ...settings } = {}) {
  const clock = new ManualClock()
  const faults = []
  const data = settings.data ?? scratch()
  const server = await startServer({
    host: "127.0.0.1",
    port: 0,
    data,
    ...servedBuild(),
    clock,
    drawSeed: repeatableSeeds(),
    deal: doorsteps,
    limits: { ...limits, quotas: { ...LIMITS.quotas, ...quotas } },
    logError: (error) => faults.push(error),
    ...settings,
  })
  onTestFinished(async () => {
    await server.stop()
    expect(faults).toEqual([])
  })
  return { ...server, clock, faults, data, pass: (ms) => clock.pass(ms) }
}

/** Runs one of this folder's programs until the test ends. */
export function run(program, args, env = {}) {
  const options = { cwd: ROOT, env: { ...process.env, ...env } }
  const child = spawn(process.execPath, ["--import", "tsx", resolve(ROOT, "test/server", program), ...args], options)
  let output = ""
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk))
  const closed = once(child, "close").then(([code]) => code)
  const kill = (signal) => {
    child.kill(signal)
    return closed
  }
  onTestFinished(() => kill("SIGKILL"))
  const listening = async () => ({
    port: Number(await soon(() => /:(\d+)\/ /.exec(output)?.[1] ?? expect.fail(output))),
  })
  return { child, closed, kill, listening, output: () => output }
}

/** A server in a process of its own, on the real clock, where every race is a step from won. */
export async function instance(settings) {
  const running = run("instance.ts", [JSON.stringify(settings)])
  return { ...running, ...(await running.listening()) }
}

/** As much of a browser as forms need: it keeps the cookie and says where a form came from. */
export class Browser {
  cookie = ""

  constructor(
    public server,
    public headers = {},
  ) {}

  get origin() {
    return `${this.server.ca ? "https" : "http"}://127.0.0.1:${this.server.port}`
  }

  async get(path, headers = {}, body = undefined) {
    const { port, ca } = this.server
    const method = body === undefined ? "GET" : "POST"
    const all = Object.entries({ cookie: this.cookie, ...this.headers, ...headers }).filter(([, value]) => value)
    const options = { host: "127.0.0.1", port, ca, path, method, agent: false, headers: Object.fromEntries(all) }
    const [response] = await once((ca ? secureRequest : request)(options).end(body), "response")
    this.cookie = response.headers["set-cookie"]?.at(-1).split(";")[0] ?? this.cookie
    const html = await text(response)
    const words = html.replace(/<[^>]*>/g, " ").replace(/\s+/g, " ")
    return { status: response.statusCode, headers: response.headers, html, words }
  }

  post(path, fields = {}, headers = {}) {
    const usual = { origin: this.origin, "content-type": "application/x-www-form-urlencoded" }
    return this.get(path, { ...usual, ...this.headers, ...headers }, String(new URLSearchParams(fields)))
  }

  async links() {
    return [...(await this.get("/")).html.matchAll(/name="link" value="(\w+)"/g)].map(([, id]) => id)
  }

  /** The web handheld of the server's own page. */
  play(headers = {}) {
    return dial(this.server, { over: "ws", headers: { cookie: this.cookie, origin: this.origin, ...headers } })
  }
}

export async function signUp(server, name) {
  const browser = new Browser(server)
  expect((await browser.post("/sign-up", { name, password: PASSWORD })).status).toBe(303)
  return browser
}

export function dial({ port }, options = {}) {
  const client = new Client({ port, ...options })
  onTestFinished(() => client.hangUp())
  return client
}

/** How a handheld names a built-in game, for `dial`. */
export const gameOf = (id) => ({ game: `${id} ${loadBuild().games.find((game) => game.id === id).ranked.fingerprint}` })

export const screenOf = ({ menu, view, ending }) =>
  ending ? `End: ${ending.text}` : menu ? [menu.title, ...menu.rows].join("\n") : view ? "A race" : ""
export const shows = (client, words) => soon(() => expect(screenOf(client)).toMatch(words))
export const closes = (client) => soon(() => expect(client.isClosed).toBe(true))

export async function choose(client, label, thenShows) {
  client.choose(label)
  await shows(client, thenShows)
}

export async function codeOn(client) {
  await shows(client, "Link this handheld")
  return client.menu.title.split("\t")[1]
}

/** Signs up and links a handheld, which is left at the first menu. It keeps its owner's `browser`. */
export async function person(server, name, options = {}) {
  const browser = await signUp(server, name)
  const client = dial(server, options)
  await browser.post("/link", { code: await codeOn(client) })
  await shows(client, `Online\t${name}`)
  return Object.assign(client, { browser, name })
}

export async function people(server, ...names) {
  const clients = []
  for (const name of names) clients.push(await person(server, name))
  return clients
}

export async function create(host, difficulty = "Normal") {
  await choose(host, "Create a game", "How hard?")
  await choose(host, difficulty, "Computer rivals")
}

export async function joinGame(guest, host) {
  await choose(guest, "Join a game", `\n${host.name}\t`)
  await choose(guest, host.name, `${host.name} will start`)
}

/** The first creates a game, the others join in their order, and it starts. */
export async function race(host, ...guests) {
  await create(host)
  for (const guest of guests) await joinGame(guest, host)
  host.choose("Start")
  for (const client of [host, ...guests]) await shows(client, "A race")
}

/** Gives commands, and waits for their answers. */
export async function give(client, ...commands) {
  const count = (client.commandsRun + commands.length) % 256
  for (const command of commands) client.command(command)
  await soon(() => expect(client.commandsRun).toBe(count))
}

export const seen = ({ view }) => ({
  heading: view[View.Heading],
  mode: view[View.Mode],
  room: view[View.Room],
  facing: view[View.Facing],
  news: view[View.News],
  gold: readWide(view, View.Gold),
  secondsLeft: readWide(view, View.SecondsLeft),
  name: view.toString("latin1", View.Name, View.Name + NAME_LENGTH).replaceAll("\0", ""),
})
export const sees = (client, wanted) => soon(() => expect(seen(client)).toMatchObject(wanted))
