import { Sprite } from "./assets"
import { keepPace } from "./pace"

// A snapshot has a shallow copy of each object in a state. Putting it back refills the very same objects, so two
// fields that pointed at one enemy still do.

export type Fields = Record<string, unknown>

export interface Snapshot {
  objects: object[]
  copies: object[]
}

/** Searching is slow, so only objects that lie deeper than an enemy in a list are checked for a circle. */
const PLAIN_DEPTH = 3

const { isArray } = Array
const { values: valuesOf } = Object

/** Pictures and maps never change. */
export function canChange(value: unknown): boolean {
  return typeof value === "object" && value !== null && !(value instanceof Sprite)
}

/** Each arrow that is pressed brings one on, so it calls as little as it can. */
export function takeSnapshot(root: object): Snapshot {
  const objects = [root]
  const copies: object[] = []
  let count = 1
  let depth = 0
  let deeperFrom = 0
  for (let at = 0; at < count; at += 1) {
    if (at === deeperFrom) {
      depth += 1
      deeperFrom = count
    }
    let values = objects[at] as unknown[]
    if (isArray(values)) copies[at] = values.slice()
    else {
      copies[at] = { ...objects[at] }
      values = valuesOf(values)
    }
    for (let i = values.length - 1; i >= 0; i -= 1) {
      if (typeof values[i] !== "object") continue
      const value = values[i] as object
      if (value === null) continue
      if (value instanceof Sprite) continue
      if (depth > PLAIN_DEPTH) if (objects.includes(value)) continue
      objects[count] = value
      count += 1
    }
    if ((at & 7) === 7) keepPace()
  }
  return { objects, copies }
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
