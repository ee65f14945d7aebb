import { type KeyName, keyOfCharacter, latinLetter } from "../core/controls"

export type KeyboardEvent =
  /** `tap` stands for a press or a repeat where the terminal reports no releases. */
  { type: "press" | "release" | "tap"; key: KeyName } | { type: "control"; letter: string } | { type: "blur" }

const ESCAPE = "\x1b"
const ARROWS: Record<string, KeyName> = { A: "up", B: "down", C: "right", D: "left" }
/** The kitty protocol's codes for the keypad's arrows, and for Ctrl, Alt and the like. The two Shifts lie among those. */
const KEYPAD_ARROWS: Record<number, KeyName> = { 57417: "left", 57418: "right", 57419: "up", 57420: "down" }
const MODIFIER_KEYS = { first: 57441, last: 57454 }
const SHIFT_KEYS = [57441, 57447]
const CONTROL_MODIFIER = 4
const REPORTS_RELEASES = 2
const KITTY_EVENT = { press: 1, repeat: 2, release: 3 }
/** These control characters have keys of their own: Backspace, Tab, and the two of Return. */
const PLAIN_KEYS = "\b\t\n\r"

const TOKEN = new RegExp(`${ESCAPE}\\[[0-?]*[ -/]*[@-~]|${ESCAPE}O[@-~]|.`, "gsu")
const UNFINISHED = new RegExp(`${ESCAPE}(\\[[0-?]*|O)?$`)
/** What follows the escape of an arrow. */
const REST_OF_ARROW = /^[[O][A-D]/
/** The Esc key and the start of an arrow are the same byte. Only the wait for more tells them apart. */
const ESCAPE_WAIT_MS = { local: 30, slowLink: 250 }

/** Turns what a terminal sends into key events, with or without the kitty keyboard protocol. */
export class Keyboard {
  /** The terminal has taken up the kitty protocol. */
  reportsReleases = false
  private unfinished = ""
  private hasJustFlushed = false

  constructor(private isLinkSlow = false) {}

  /** How long to wait for more before `flush`. */
  get escapeWaitMs(): number {
    return this.isLinkSlow ? ESCAPE_WAIT_MS.slowLink : ESCAPE_WAIT_MS.local
  }

  /** An escape sequence may arrive in pieces, so an unfinished one waits for more, or for `flush`. */
  feed(text: string): KeyboardEvent[] {
    // That Esc was half an arrow, so the link is slower than it seemed. In the menu that it opened, the arrow is unwanted.
    const isLate = this.hasJustFlushed && REST_OF_ARROW.test(text)
    this.isLinkSlow ||= isLate
    this.hasJustFlushed = false
    const all = this.unfinished + (isLate ? text.replace(REST_OF_ARROW, "") : text)
    const end = all.search(UNFINISHED)
    this.unfinished = end < 0 ? "" : all.slice(end)
    return (all.slice(0, all.length - this.unfinished.length).match(TOKEN) ?? []).flatMap((token) => this.read(token))
  }

  /** Call when nothing has followed for a moment: a lone escape was the Esc key. With the kitty protocol it never is. */
  flush(): KeyboardEvent[] {
    if (this.unfinished !== ESCAPE || this.reportsReleases) return []
    this.unfinished = ""
    this.hasJustFlushed = true
    return [{ type: "tap", key: "pause" }]
  }

  private read(token: string): KeyboardEvent[] {
    if (token.length > 1 && token.startsWith(ESCAPE))
      return this.readSequence(token.slice(2, -1), token.slice(-1), token[1])
    const code = token.charCodeAt(0)
    if (code <= 26 && !PLAIN_KEYS.includes(token)) return [{ type: "control", letter: String.fromCharCode(code + 96) }]
    return [{ type: "tap", key: keyOfCharacter(latinLetter(token)) }]
  }

  private readSequence(parameters: string, final: string, introducer: string): KeyboardEvent[] {
    if (parameters.startsWith("?")) {
      if (final === "u") this.reportsReleases = (Number(parameters.slice(1)) & REPORTS_RELEASES) !== 0
      return []
    }
    if (introducer === "[" && "IO".includes(final)) return final === "O" ? [{ type: "blur" }] : []

    const [[code, , base], [modifiers = 1, event = KITTY_EVENT.press] = []] = parameters
      .split(";")
      .map((field) => field.split(":").map(Number))
    let key = ARROWS[final] ?? "other"
    if (final === "u") {
      if (code >= MODIFIER_KEYS.first && code <= MODIFIER_KEYS.last && !SHIFT_KEYS.includes(code)) return []
      const letter = latinLetter(String.fromCharCode(code), base ? String.fromCharCode(base) : undefined)
      if ((modifiers - 1) & CONTROL_MODIFIER && event === KITTY_EVENT.press) return [{ type: "control", letter }]
      key = KEYPAD_ARROWS[code] ?? keyOfCharacter(letter)
    }
    if (!this.reportsReleases) return [{ type: "tap", key }]
    return event === KITTY_EVENT.repeat ? [] : [{ type: event === KITTY_EVENT.release ? "release" : "press", key }]
  }
}
