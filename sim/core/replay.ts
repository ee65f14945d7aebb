import { fromBase64, toBase64 } from "@exodus/bytes/base64.js"
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js"
import { toHex } from "@exodus/bytes/hex.js"
import { sha256 } from "@noble/hashes/sha2"
import { version as release } from "../../package.json"
import { MAX_CONFIG_KEY } from "./board-config"
import type { Build } from "./build"
import { FAULTS } from "./bus"
import { KEY_NAMES } from "./controls"
import { applyChange, type Shot } from "./film"
import { type Handheld, type HandheldEvent, STEP_MS } from "./handheld"
import { CHIPS, PICTURE_BYTES } from "./panel"
import { faultInSave, MAX_SAVES } from "./saves"
import { eventsWithoutSecrets, savesWithoutSecret } from "./secrets"
import type { Setup } from "./setup"
import { MAX_CHUNK_BYTES, NETWORK_EVENTS } from "./socket"

const TITLE = "snake-handheld replay"
const VERSION = 4
export const MAX_REPLAY_BYTES = 256 * 1024 * 1024
const MAX_HOURS = 24
/** Eight hours in which every step changes the picture. */
const MAX_LINES = 3_000_000
const MAX_WORDS = 5
export const MAX_SEED = 0x7fffffff
export const ADDRESSES = ["0x3c", "0x3d"]
const EVENTS = new Set<string>([
  ...KEY_NAMES.flatMap((key) => [`+${key}`, `-${key}`]),
  ...FAULTS,
  ...NETWORK_EVENTS,
  "restart",
  "reflash",
])
const NUMBERED = /^(cut-\d{1,3}|seed-(\d{1,10}|free))$/
const GOT = new RegExp(`^got-([0-9a-f]{2}){1,${MAX_CHUNK_BYTES}}$`)
const MAX_CONFIG = 40
/** The lines that say yes or no, and their fields. */
const SWITCHES = {
  buzzer: "buzzer",
  "i2c-stall": "stalls",
  readable: "readable",
  "built-in": "builtIn",
  "half-speed": "halfSpeed",
  "gc-stress": "gcStress",
} as const

export interface Replay {
  /** The firmware that made it, as `nameOfFirmware` gives it. Release 0.1.0 gave only that. */
  firmware?: string
  setup: Partial<Setup>
  events: [ms: number, event: HandheldEvent][]
  /** What the panel showed. Older and hand-written replays have only their keys. */
  shots: Shot[]
  end: number
}

export function nameOfFirmware({ bytecode }: Build): string {
  return `${release}+${toHex(sha256(bytecode).subarray(0, 4))}`
}

function checksumOf(shots: Shot[]): string {
  const hash = sha256.create()
  for (const [ms, change] of shots) hash.update(`${ms} `).update(change)
  return toHex(hash.digest().subarray(0, 4))
}

/** The run so far, as the text of a replay file. */
export function formatReplay({ build, setup, events, film, time }: Handheld): string {
  const shown = film.shots.map(([ms, change]) => [ms, `show ${toBase64(change)}`] as const)
  const timed = [...shown, ...eventsWithoutSecrets(events)].sort(([a], [b]) => a - b)
  return [
    `${TITLE} ${VERSION}`,
    `firmware ${nameOfFirmware(build)}`,
    `seed ${setup.seed}`,
    `mips ${setup.mips}`,
    `panel ${setup.chip} 0x${setup.address.toString(16)}`,
    ...Object.entries(SWITCHES).map(([name, field]) => `${name} ${setup[field] ? "yes" : "no"}`),
    ...Object.entries(setup.config).map(([key, value]) => `board ${key} ${value}`),
    ...Object.entries(savesWithoutSecret(setup.saves)).map(([key, value]) => `save ${key} ${value}`),
    ...timed.map(([ms, event]) => `${ms} ${event}`),
    `${time} end ${checksumOf(film.shots)}\n`,
  ].join("\n")
}

/** Text from the file, made short and safe to print. */
const quoted = (text: string | undefined): string => JSON.stringify((text ?? "").slice(0, 40))

function oneOf<T extends string>(word: string, allowed: readonly T[]): T {
  const found = allowed.find((each) => each === word?.toLowerCase())
  if (!found) throw new Error(`${quoted(word)} is not one of ${allowed.join(", ")}`)
  return found
}

function readSetting(replay: Replay, [name, first, second, ...rest]: string[]): void {
  const { setup } = replay
  const switches = Object.keys(SWITCHES) as (keyof typeof SWITCHES)[]
  const setting = oneOf(name, ["firmware", "seed", "mips", "panel", ...switches, "board", "save"] as const)
  const extra = ["panel", "board", "save"].includes(setting) ? rest[0] : second
  if (extra) throw new Error(`${quoted(extra)} is one word too many`)
  if (setting === "seed") {
    if (!/^\d+$/.test(first) || Number(first) > MAX_SEED) throw new Error(`the seed must be 0 to ${MAX_SEED}`)
    setup.seed = Number(first)
  } else if (setting === "mips") {
    if (!/^[1-9]\d{1,2}$/.test(first)) throw new Error("mips must be 10 to 999")
    setup.mips = Number(first)
  } else if (setting === "panel") {
    setup.chip = oneOf(first, CHIPS)
    setup.address = Number(oneOf(second, ADDRESSES))
  } else if (setting === "firmware") {
    if (!/^[\w.+-]{1,40}$/.test(first ?? "")) throw new Error(`${quoted(first)} is no name of a firmware`)
    replay.firmware = first
  } else if (setting === "board") {
    if (!new RegExp(`^[\\w.]{1,${MAX_CONFIG_KEY}}$`).test(first ?? "") || !/^[!-~]{1,120}$/.test(second ?? "")) {
      throw new Error("board takes a setting's name and its value")
    }
    setup.config = { ...setup.config, [first]: /^-?\d{1,9}$/.test(second) ? Number(second) : second }
    if (Object.keys(setup.config).length > MAX_CONFIG)
      throw new Error(`the limit is ${MAX_CONFIG} settings of the board`)
  } else if (setting !== "save") {
    setup[SWITCHES[setting]] = oneOf(first, ["yes", "no"]) === "yes"
  } else {
    const fault = faultInSave(first ?? "", second)
    if (fault) throw new Error(fault)
    setup.saves = { ...setup.saves, [first]: second.toLowerCase() }
    if (Object.keys(setup.saves).length > MAX_SAVES) throw new Error(`the limit is ${MAX_SAVES} saves`)
  }
}

const trialPicture = new Uint8Array(PICTURE_BYTES)

function readChange(text = "?"): Uint8Array {
  try {
    const change = fromBase64(text)
    applyChange(trialPicture, change)
    return change
  } catch {
    throw new Error("its picture is damaged")
  }
}

/** Returns true for the line that ends the replay. */
function readEvent(replay: Replay, [time, word, ...rest]: string[]): boolean {
  const ms = Number(time)
  const event = word?.toLowerCase()
  const extra = rest[event === "show" || event === "end" ? 1 : 0]
  if (ms > MAX_HOURS * 3_600_000) throw new Error(`the limit is ${MAX_HOURS} hours`)
  if (!/^\d+$/.test(time) || ms % STEP_MS) throw new Error(`the time ${quoted(time)} is no multiple of ${STEP_MS} ms`)
  if (ms < replay.end) throw new Error(`the time ${ms} is before that of the line above`)
  if (extra) throw new Error(`${quoted(extra)} is one word too many`)
  replay.end = ms
  if (event === "end") {
    if (rest[0] && rest[0].toLowerCase() !== checksumOf(replay.shots))
      throw new Error("its pictures do not match this checksum, so the file is damaged")
    return true
  }
  if (event === "show") replay.shots.push([ms, readChange(rest[0])])
  else if (EVENTS.has(event) || NUMBERED.test(event) || GOT.test(event))
    replay.events.push([ms, event as HandheldEvent])
  else throw new Error(`${quoted(word)} is not one of ${[...EVENTS].join(", ")}, cut-N, seed-N, got-HEX, show, end`)
  return false
}

function readTitle(replay: Replay, words: string[]): void {
  const version = Number(words[2])
  if (words.slice(0, 2).join(" ").toLowerCase() !== TITLE || !(version >= 1)) {
    throw new Error(`a replay begins with "${TITLE} ${VERSION}"`)
  }
  if (version > VERSION) throw new Error(`version ${version} needs a newer snake-handheld; this one reads ${VERSION}`)
  if (version === 1) Object.assign(replay, { firmware: "0.1.0", setup: { stalls: false } })
}

function lineAt(text: string, index: number): number {
  let line = 1
  for (let at = 0; at < index; at++) if (text[at] === "\n" || (text[at] === "\r" && text[at + 1] !== "\n")) line++
  return line
}

/** An error's message names the line and what is wrong with it. */
export function parseReplay(bytes: Uint8Array): Replay {
  const replay: Replay = { setup: {}, events: [], shots: [], end: 0 }
  let begun = false
  let ended = false
  const text = legacyHookDecode(bytes, "utf-8")
  let count = 0
  for (const { 0: line, index } of text.matchAll(/\S[^\r\n]*/g)) {
    if (++count > MAX_LINES) throw new Error(`the limit is ${MAX_LINES.toLocaleString("en")} lines`)
    const words = line
      .split(/(?:^|\s)#/, 1)[0]
      .trim()
      .split(/\s+/, MAX_WORDS)
    if (!words[0]) continue
    try {
      if (ended) throw new Error('nothing may follow "end"')
      if (!begun) readTitle(replay, words)
      else if (/^[-\d]/.test(words[0])) ended = readEvent(replay, words)
      else readSetting(replay, words)
      begun = true
    } catch (error) {
      throw new Error(`line ${lineAt(text, index)}: ${(error as Error).message}`)
    }
  }
  if (!begun) throw new Error("the file is empty")
  if (!ended) throw new Error('the file is cut short: its last line must be a time and "end"')
  if (replay.setup.seed === undefined) throw new Error('the line "seed" is missing')
  return replay
}
