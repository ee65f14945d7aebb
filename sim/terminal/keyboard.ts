import { type KeyName, keyOfCharacter, latinLetter } from "../core/controls"

export type KeyboardEvent =
  /** `tap` stands for a press or a repeat where the terminal reports no releases. */
  { type: "press" | "release" | "tap"; key: KeyName } | { type: "control"; letter: string } | { type: "blur" }

const ESCAPE = "\x1b"
const ARROWS: Record<string, KeyName> = { A: "up", B: "down", C: "right", D: "left" }
/** The kitty protocol's codes for the keypad's arrows, and for Shift, Ctrl and the like. */
const KEYPAD_ARROWS: Record<number, KeyName> = { 57417: "left", 57418: "right", 57419: "up", 57420: "down" }
const MODIFIER_KEYS = { first: 57441, last: 57454 }
const CONTROL_MODIFIER = 4
const REPORTS_RELEASES = 2
const KITTY_EVENT = { press: 1, repeat: 2, release: 3 }
/** These control characters have keys of their own: Backspace, Tab, and the two of Return. */
const PLAIN_KEYS = "\b\t\n\r"

const TOKEN = new RegExp(`${ESCAPE}\\[[0-?]*[ -/]*[@-~]|${ESCAPE}O[@-~]|.`, "gsu")
const UNFINISHED = new RegExp(`${ESCAPE}(\\[[0-?]*|O)?$`)

/** Turns what a terminal sends into key events, with or without the kitty keyboard protocol. */
export class Keyboard {
  private reportsReleases = false
  private unfinished = ""

  /** An escape sequence may arrive in pieces, so an unfinished one waits for more, or for `flush`. */
  feed(text: string): KeyboardEvent[] {
    const all = this.unfinished + text
    const end = all.search(UNFINISHED)
    this.unfinished = end < 0 ? "" : all.slice(end)
    return (all.slice(0, all.length - this.unfinished.length).match(TOKEN) ?? []).flatMap((token) => this.read(token))
  }

  /** Call when nothing has followed for a moment: a lone escape was the Esc key. */
  flush(): KeyboardEvent[] {
    const wasEscape = this.unfinished === ESCAPE
    this.unfinished = ""
    return wasEscape ? [{ type: "tap", key: "pause" }] : []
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
      if (code >= MODIFIER_KEYS.first && code <= MODIFIER_KEYS.last) return []
      const letter = latinLetter(String.fromCharCode(code), base ? String.fromCharCode(base) : undefined)
      if ((modifiers - 1) & CONTROL_MODIFIER && event === KITTY_EVENT.press) return [{ type: "control", letter }]
      key = KEYPAD_ARROWS[code] ?? keyOfCharacter(letter)
    }
    if (!this.reportsReleases) return [{ type: "tap", key }]
    return event === KITTY_EVENT.repeat ? [] : [{ type: event === KITTY_EVENT.release ? "release" : "press", key }]
  }
}
