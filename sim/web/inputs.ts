import type { KeyName } from "../core/controls"
import type { LiveHandheld } from "../core/live"

const KEYBOARD: Record<string, KeyName> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  Escape: "pause",
  p: "pause",
  P: "pause",
}
/** These stay the browser's, so that the page can be used by keyboard alone. */
const BROWSER_KEYS = /^(Tab|Shift|Control|Alt|Meta|F\d+)$/
const CONTROL_KEYS = ["Enter", " "]
/** The buttons of a standard gamepad. */
const GAMEPAD: Record<number, KeyName> = { 12: "up", 13: "down", 14: "left", 15: "right", 9: "pause", 0: "other" }
const STICK_THRESHOLD = 0.6

/** Keyboard, touch and gamepad. A key is down while any of them holds it. */
export class Inputs {
  private readonly holders = new Map<string, KeyName>()
  private hasGamepad = false

  constructor(private readonly live: LiveHandheld) {
    addEventListener("keydown", (event) => this.onKeyDown(event))
    addEventListener("keyup", (event) => this.hold(event.code, undefined))
    addEventListener("blur", () => {
      for (const holder of this.holders.keys()) this.hold(holder, undefined)
    })
    addEventListener("gamepadconnected", () => {
      this.hasGamepad = true
    })
    for (const button of document.querySelectorAll<HTMLElement>("[data-key]")) this.watchButton(button)
  }

  private hold(holder: string, key: KeyName | undefined): void {
    const before = this.holders.get(holder)
    if (key === before) return
    if (key) this.holders.set(holder, key)
    else this.holders.delete(holder)
    if (before && ![...this.holders.values()].includes(before)) this.setKey(before, false)
    if (key) this.setKey(key, true)
  }

  private setKey(key: KeyName, down: boolean): void {
    if (down) this.live.press(key)
    else this.live.release(key)
    document.querySelector(`[data-key=${key}]`)?.classList.toggle("down", down)
  }

  private onKeyDown(event: KeyboardEvent): void {
    const target = event.target as HTMLElement
    const worksControl =
      target.closest("select") || (target.closest("button, summary, a") && CONTROL_KEYS.includes(event.key))
    if (worksControl || BROWSER_KEYS.test(event.key) || event.ctrlKey || event.metaKey || event.altKey) return
    event.preventDefault()
    this.hold(event.code, KEYBOARD[event.key] ?? "other")
  }

  private watchButton(button: HTMLElement): void {
    const key = button.dataset.key as KeyName
    button.addEventListener("pointerdown", (event) => {
      event.preventDefault()
      button.setPointerCapture(event.pointerId)
      this.hold(`pointer ${event.pointerId}`, key)
    })
    button.addEventListener("lostpointercapture", (event) => this.hold(`pointer ${event.pointerId}`, undefined))
    button.addEventListener("contextmenu", (event) => event.preventDefault())
    // A screen reader clicks without a pointer.
    button.addEventListener("click", (event) => event.detail === 0 && this.live.tap(key))
  }

  /** Gamepads send no events, and have to be asked each frame. */
  pollGamepads(): void {
    if (!this.hasGamepad) return
    const pads = navigator.getGamepads().filter((pad) => pad !== null)
    for (const [index, key] of Object.entries(GAMEPAD)) {
      this.hold(`pad ${index}`, pads.some((pad) => pad.buttons[Number(index)]?.pressed) ? key : undefined)
    }
    const [x = 0, y = 0] = pads.find(({ axes }) => Math.hypot(axes[0], axes[1]) > STICK_THRESHOLD)?.axes ?? []
    const leaning = Math.abs(x) > Math.abs(y) ? (x > 0 ? "right" : "left") : y > 0 ? "down" : "up"
    this.hold("stick", x || y ? leaning : undefined)
  }
}
