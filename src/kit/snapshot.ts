import { Sprite } from "./assets"
import { keepPace } from "./pace"

// A snapshot has a shallow copy of each object in a state. Putting it back refills the very same objects, so two
// fields that pointed at one enemy still do.

export type Fields = Record<string, unknown>

export interface Snapshot {
  objects: object[]
  copies: object[]
  /** How many values they hold. */
  values: number
}

/** Searching is slow, so only objects that lie deeper than an enemy in a list are checked for a circle. */
const PLAIN_DEPTH = 3

/** Pictures and maps never change. */
export function canChange(value: unknown): boolean {
  return typeof value === "object" && value !== null && !(value instanceof Sprite)
}

function add(snapshot: Snapshot, object: object, depth: number): void {
  if (depth > PLAIN_DEPTH) if (snapshot.objects.includes(object)) return
  const isList = Array.isArray(object)
  const copy = isList ? (object as unknown[]).slice() : { ...object }
  const values = isList ? (copy as unknown[]) : Object.values(copy)
  if (!(snapshot.objects.push(object) & 7)) keepPace()
  snapshot.copies.push(copy)
  snapshot.values += values.length
  if (isList && typeof values[0] === "number") return
  for (let i = values.length - 1; i >= 0; i -= 1) {
    if (typeof values[i] === "object") if (canChange(values[i])) add(snapshot, values[i] as object, depth + 1)
  }
}

export function takeSnapshot(root: object): Snapshot {
  const snapshot: Snapshot = { objects: [], copies: [], values: 0 }
  add(snapshot, root, 0)
  return snapshot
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
