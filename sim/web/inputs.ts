import { KEY_NAMES, type KeyName, keyOfCharacter, latinLetter } from "../core/controls"
import type { Keys } from "../core/fingers"
import { Gamepads, leaning } from "./gamepads"

const NAMED_KEYS: Record<string, KeyName> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  Escape: "pause",
  Enter: "a",
}
/** These press the BOOT button, as any other key does, but the browser acts on them too. */
const SHARED_KEYS = /^(Shift|F\d+|PageUp|PageDown|Home|End)$/
const NEEDS_ARROWS = "select, [type=range], pre"
/** The keys that work a control which was reached with Tab. */
const CONTROL_KEYS: [selector: string, keys: RegExp][] = [
  ["button, summary, a, select, input", /^(Enter| )$/],
  [NEEDS_ARROWS, /^Arrow/],
]
/** A thumb this near the middle of the pad, as a share of its width, keeps the arrow that it has. */
const PAD_MIDDLE = 0.12

/** Keyboard, touch and gamepad. A key is down while any of them holds it. */
export class Inputs {
  private readonly holders = new Map<string, KeyName>()
  private readonly gamepads = new Gamepads()
  private hasGamepad = false

  /**
   * `onArrowsTaken` is called when the focus moves to a control that needs the arrows, so a round can be paused.
   * With an `area`, the keyboard plays only while that has the focus.
   */
  constructor(
    private readonly keys: Keys,
    private readonly onArrowsTaken?: () => void,
    private readonly area?: HTMLElement,
  ) {
    addEventListener("keydown", (event) => this.onKeyDown(event))
    addEventListener("keyup", (event) => this.hold(event.code, undefined))
    this.focusable.addEventListener("blur", () => {
      for (const holder of this.holders.keys()) this.hold(holder, undefined)
    })
    addEventListener("gamepadconnected", () => {
      this.hasGamepad = true
    })
    this.giveKeysBackAfterPointing()
    for (const area of document.querySelectorAll<HTMLElement>(".pad, .extras [data-key]")) this.watchPointers(area)
    for (const button of document.querySelectorAll<HTMLElement>("[data-key]")) {
      // A screen reader clicks without a pointer.
      button.addEventListener("click", (event) => event.detail === 0 && keys.tap(button.dataset.key as KeyName))
    }
  }

  private get focusable(): HTMLElement | Window {
    return this.area ?? window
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
    if (down) this.keys.press(key)
    else this.keys.release(key)
    document.querySelector(`[data-key=${key}]`)?.classList.toggle("down", down)
  }

  /** The control that Tab has led to, unless the pointer has been used since. */
  private tabbedTo: EventTarget | null = null

  private giveKeysBackAfterPointing(): void {
    let isTabbing = false
    addEventListener("keydown", ({ key }) => {
      isTabbing = key === "Tab"
    })
    addEventListener("focusin", ({ target }) => {
      this.tabbedTo = isTabbing ? target : null
      if ((target as HTMLElement).matches?.(isTabbing ? NEEDS_ARROWS : "select")) this.onArrowsTaken?.()
    })
    addEventListener("pointerdown", () => {
      isTabbing = false
      this.tabbedTo = null
    })
  }

  private onKeyDown(event: KeyboardEvent): void {
    const { key } = event
    const target = event.target as HTMLElement
    if (this.area && target !== this.area) return
    const worksControl =
      target === this.tabbedTo && CONTROL_KEYS.some(([kind, keys]) => target.matches(kind) && keys.test(key))
    // Also after a drag, where playing on would drop all that came later.
    const stepsSlider = target.matches?.("[type=range]") && /^Arrow(Left|Right)/.test(key)
    if (worksControl || stepsSlider || key === "Tab" || event.ctrlKey || event.metaKey || event.altKey) return
    if (!SHARED_KEYS.test(key)) {
      event.preventDefault()
      // Some browsers click a focused button when Space comes up, whatever was done about its going down.
      if (target !== this.tabbedTo && !this.area) target.blur?.()
    }
    this.hold(event.code, NAMED_KEYS[key] ?? keyOfCharacter(latinLetter(key, /^Key(.)/.exec(event.code)?.[1])))
  }

  /** On the pad, a thumb holds the arrow on whose side it is, so it can slide from one to the next. */
  private watchPointers(area: HTMLElement): void {
    const follow = (event: PointerEvent): void => {
      const { x, y, width, height } = area.getBoundingClientRect()
      const [across, down] = [(event.clientX - x) / width - 0.5, (event.clientY - y) / height - 0.5]
      const key = (area.dataset.key as KeyName) ?? (Math.hypot(across, down) > PAD_MIDDLE && leaning(across, down))
      if (key) this.hold(`pointer ${event.pointerId}`, key)
    }
    area.addEventListener("pointerdown", (event) => {
      event.preventDefault()
      this.focusable.focus()
      area.setPointerCapture(event.pointerId)
      follow(event)
    })
    area.addEventListener("pointermove", (event) => area.hasPointerCapture(event.pointerId) && follow(event))
    for (const end of ["pointerup", "pointercancel"] as const) {
      area.addEventListener(end, (event) => this.hold(`pointer ${event.pointerId}`, undefined))
    }
    area.addEventListener("contextmenu", (event) => event.preventDefault())
  }

  /** Gamepads send no events, and have to be asked each frame. They play only in the window that has the focus. */
  pollGamepads(): void {
    if (!this.hasGamepad || !document.hasFocus()) return
    const held = this.gamepads.keysOn(navigator.getGamepads().filter((pad) => pad !== null))
    for (const key of KEY_NAMES) this.hold(`pad ${key}`, held.includes(key) ? key : undefined)
  }
}
