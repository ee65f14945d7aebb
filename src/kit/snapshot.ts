import { Sprite } from "./assets"
import { keepPace } from "./pace"

// A snapshot has a shallow copy of each object in a state. Putting it back refills the very same objects, so two
// fields that pointed at one enemy still do.

export type Fields = Record<string, unknown>

export interface Snapshot {
  objects: object[]
  copies: object[]
  /** These two tell roughly how large the state is, but leave out the `lastLevel`. */
  valueCount: number
  textBytes: number
}

/** Searching is slow, so only objects that lie deeper than an enemy in a list are checked for a circle. */
const PLAIN_LEVELS = 3

const { isArray } = Array
const { assign, values: valuesOf } = Object

/** Pictures and maps never change. */
export function canChange(value: unknown): boolean {
  return typeof value === "object" && value !== null && !(value instanceof Sprite)
}

/**
 * Goes through the objects level by level, and in one function: each press of an arrow takes a snapshot, and calls are
 * slow. The root is level 1. Objects at `lastLevel` are known to hold no others, and their values are not looked at.
 */
export function takeSnapshot(root: object, lastLevel?: number): Snapshot {
  const objects = [root]
  const copies: object[] = []
  let level = 0
  let levelEnd = 0
  let valueCount = 0
  let textBytes = 0
  // On the runtime a list's length is slow to read, so it is counted here.
  for (let at = 0, count = 1; at < count; at += 1) {
    if (at === levelEnd) {
      level += 1
      levelEnd = count
    }
    if ((at & 7) === 7) keepPace()
    const object = objects[at]
    const isList = isArray(object)
    copies[at] = isList ? object.slice() : assign({}, object)
    if (level === lastLevel) continue
    const values: unknown[] = isList ? object : valuesOf(object)
    const { length } = values
    valueCount += length
    for (let i = 0; i < length; i += 1) {
      if ((i & 15) === 15) keepPace()
      const value = values[i]
      if (typeof value === "string") textBytes += value.byteLength
      if (typeof value !== "object") continue
      if (value === null || value instanceof Sprite) continue
      if (level <= PLAIN_LEVELS || objects.indexOf(value) < 0) objects[count++] = value
    }
  }
  return { objects, copies, valueCount, textBytes }
}

/** Gives an object or a list the contents of another. */
export function refill(object: object, contents: object): void {
  if (Array.isArray(object)) {
    object.insert(0, -object.length)
    object.pushRange(contents as unknown[])
    return
  }
  for (const name of Object.keys(object)) if ((contents as Fields)[name] === undefined) delete (object as Fields)[name]
  Object.assign(object, contents)
  keepPace()
}

export function putBack({ objects, copies }: Snapshot): void {
  for (let i = 0; i < objects.length; i++) refill(objects[i], copies[i])
}
