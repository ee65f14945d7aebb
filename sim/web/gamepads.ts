import type { KeyName } from "../core/controls"

/** Those of a standard gamepad. */
const BUTTONS: Record<number, KeyName> = {
  12: "up",
  13: "down",
  14: "left",
  15: "right",
  9: "pause",
  0: "a",
  1: "b",
  8: "other",
}
const THRESHOLD = 0.6
/** Where gamepads that the browser does not know have their pad: on two axes, or as a hat on one. */
const PAD_AXIS = 6
const HAT_AXIS = 9
/** A hat goes round in eight steps from -1 to 1, and rests outside of that. */
const HAT: (KeyName | undefined)[] = ["up", undefined, "right", undefined, "down", undefined, "left"]

export const leaning = (x: number, y: number): KeyName =>
  Math.abs(x) > Math.abs(y) ? (x > 0 ? "right" : "left") : y > 0 ? "down" : "up"

const leaningAt = (axes: readonly number[], first: number): KeyName | undefined =>
  Math.hypot(axes[first], axes[first + 1]) > THRESHOLD ? leaning(axes[first], axes[first + 1]) : undefined

function hatAt(value: number): KeyName | undefined {
  const step = (value + 1) * 3.5
  return Math.abs(step - Math.round(step)) < 0.1 ? HAT[Math.round(step)] : undefined
}

export class Gamepads {
  /** On some, these axes are triggers or pedals, which rest at one end. So each counts once it has been at rest. */
  private readonly hasRested = new Set<string>()

  keysOn(pads: Gamepad[]): (KeyName | undefined)[] {
    return pads.flatMap(({ index, buttons, axes, mapping }) => {
      const others = mapping === "standard" ? [] : [leaningAt(axes, PAD_AXIS), hatAt(axes[HAT_AXIS])]
      for (const [place, key] of others.entries()) if (!key) this.hasRested.add(`${index} ${place}`)
      return [
        ...Object.entries(BUTTONS).map(([place, key]) => (buttons[Number(place)]?.pressed ? key : undefined)),
        leaningAt(axes, 0),
        ...others.filter((_, place) => this.hasRested.has(`${index} ${place}`)),
      ]
    })
  }
}
