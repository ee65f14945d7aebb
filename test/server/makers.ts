import { expect, onTestFinished } from "vitest"
import { packFiles } from "../../builder/packed-files"
import { formatProblem } from "../../builder/problems"
import { frame } from "../../server/net/frames"
import { type Build, fromJson } from "../../sim/core/build"
import { CALM } from "../../sim/core/wifi"
import { ACTION_SHIFT, Ask, Note } from "../../src/console/link/protocol"
import { Key } from "../../src/hardware/keys"
import { Action } from "../../src/shell/input"
import { loadRuntime } from "../../tools/load-build"
import { changed, kitGame } from "../support/games"
import { Browser, choose, dial, PASSWORD, shows, soon } from "./support"

/** Up scores `points`, and down ends the round. `update` is more code for each frame, on line 5. */
export function tapper({ name = "Tapper", points = "1", update = "", ...parts } = {}) {
  const files = kitGame({
    state: "count: 0",
    draw: "fillRect(4 * info.score, 20, 9, 9)",
    ...parts,
    update: `${update}; if (pressed.up) info.score += ${points}; if (pressed.down) lose()`,
  })
  return changed(files, ["index.ts", '"Test"', JSON.stringify(name)])
}

/** A frame that the build's trial does not reach. */
export const LATE_FRAME = 200
export const BROKEN = tapper({ update: "nonsense()" })

export function buildIn(firmwareScript) {
  const facts = JSON.parse(/facts: (".*"), loadMigrations/.exec(firmwareScript)[1])
  return { ...fromJson<Build>(facts), runtime: loadRuntime() }
}

/** A signed-in browser that calls the server as the studio does. */
export class Maker extends Browser {
  owner = ""
  name = ""
  private saves = 0

  async call(method, path, body = undefined) {
    const headers = { cookie: this.cookie, "X-Studio-Owner": this.owner }
    const response = await fetch(`${this.origin}/studio/${path}`, { method, headers, body: JSON.stringify(body) })
    return { status: response.status, answer: await response.json() }
  }

  save(files, { base = "", keepsBefore = false, ...facts } = {}) {
    const revision = `writer:${++this.saves}`
    const usual = { id: "draft", name: "Tapper", changed: Date.now() + this.saves, isDeleted: false, picture: "" }
    const draft = { ...usual, origin: "", revision, files: packFiles(files), ...facts }
    return this.call("POST", "drafts", { draft, base, keepsBefore })
  }

  /** What the server has against it, if anything. */
  async tryToPublish(files, { id = "draft", ...facts } = {}) {
    expect((await this.save(files, { id, ...facts })).answer).toBe("saved")
    const { answer } = await this.call("POST", `drafts/${id}/publish`)
    return answer.fault ?? answer.map(formatProblem).join("\n")
  }

  /** Returns the game's id in the gallery. */
  async publish(files, { id = "draft", ...facts } = {}) {
    expect(await this.tryToPublish(files, { id, ...facts })).toBe("")
    return /games\/(\w+)/.exec(await this.pageOf(id))[1]
  }

  async pageOf(draft = "draft") {
    return (await this.call("GET", "published")).answer[draft]?.page
  }

  /** What the game's page runs. */
  async buildOf(game) {
    return buildIn((await this.get(`/games/${game}/firmware.js`)).html)
  }

  /** A connection as the game's own page makes it. `words` are what it says that it plays. */
  async dialFrom(game, { words = "", ...options } = {}) {
    const named = words || `${game} ${(await this.buildOf(game)).games[0].ranked.fingerprint}`
    const headers = { cookie: this.cookie, origin: this.origin }
    return dial(this.server, { over: "ws", path: `/socket?game=${game}`, game: named, headers, ...options })
  }
}

export async function maker(server, name, fields = {}, headers = {}) {
  const browser = new Maker(server)
  expect((await browser.post("/sign-up", { name, password: PASSWORD, ...fields }, headers)).status).toBe(303)
  const [, owner] = /owner" content="(.*?)"/.exec((await browser.get("/play/studio.html")).html)
  return Object.assign(browser, { name, owner })
}

export const note = (what, ticks = 0) => Buffer.of(what, ticks, 0, 0)
export const keyNote = (key, action = Action.Press, ticks = 0) => note((action << ACTION_SHIFT) | key, ticks)
/** These start a kit game, and press a key for one frame. */
export const OPENING = [note(Note.Start), keyNote(Key.A, Action.Click)]
export const tapNotes = (key) => [keyNote(key), keyNote(key, Action.Release, 1)]
export const lastNotes = (score) => [note(Note.End), Buffer.from(Int32Array.of(score).buffer)]
export const sendNotes = (client, ...notes) => client.send(frame(Ask.Notes, ...notes))

/** Begins a round of a `tapper`, and taps up once. */
export async function beginRound(client, label = "Today's round") {
  await shows(client, label)
  await choose(client, label, "Sending")
  sendNotes(client, ...OPENING, ...tapNotes(Key.Up))
  await soon(() => expect(client.taken).toBe(1))
  return client
}

export async function endRound(client, score) {
  sendNotes(client, ...tapNotes(Key.Down), ...lastNotes(score))
  await shows(client, `Round over\tScore ${score}\n`)
}

/** A linked virtual handheld with that firmware, at the server's first menu. */
export async function onHandheld(arena, build, name, game = build.games[0]) {
  arena.build = build
  const racer = await arena.enter(name, {}, CALM, game)
  onTestFinished(() => arena.remove(racer.handheld))
  return racer
}

/** Plays a `tapper` with the buttons, and returns the score that the handheld itself has reached. */
export async function playTaps(racer, taps, label = "Today's round") {
  await racer.choose(label, "Ranked")
  await racer.tap("right", ...Array(taps).fill("up"))
  await racer.hold([], 200)
  const { score } = racer.handheld.inspector.read("activeState")
  await racer.tap("down")
  await racer.shows(`Round over Score ${score} `)
  return score
}
