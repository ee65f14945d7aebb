import { PICTURE_BYTES, pixelsOf } from "./panel"

// What a panel showed, as the changes of its picture. A change is a series of runs, each with its place in the
// picture (two bytes, the low one first), its length (one byte) and the new bytes.

const RUN_HEADER = 3
const LONGEST_RUN = 255

export type Shot = [ms: number, change: Uint8Array]
type Reel = { shot: Shot; earlier: Reel } | undefined

function changeBetween(old: Uint8Array, picture: Uint8Array): Uint8Array {
  const bytes: number[] = []
  for (let start = 0; start < PICTURE_BYTES; start++) {
    if (old[start] === picture[start]) continue
    let last = start
    const limit = Math.min(PICTURE_BYTES, start + LONGEST_RUN)
    for (let at = start + 1; at < limit && at - last <= RUN_HEADER; at++) if (old[at] !== picture[at]) last = at
    bytes.push(start & 255, start >> 8, last + 1 - start, ...picture.subarray(start, last + 1))
    start = last
  }
  return Uint8Array.from(bytes)
}

/** Throws at a run that is cut short, or lies outside the picture. */
export function applyChange(picture: Uint8Array, change: Uint8Array): void {
  for (let at = 0; at < change.length; ) {
    const place = change[at] | (change[at + 1] << 8)
    const length = change[at + 2]
    at += RUN_HEADER + length
    if (!(at <= change.length && place + length <= PICTURE_BYTES)) throw new Error("its picture is damaged")
    picture.set(change.subarray(at - length, at), place)
  }
}

/** It never changes, so a snapshot need not copy it. */
export class Film {
  constructor(
    private readonly picture: Uint8Array = new Uint8Array(PICTURE_BYTES),
    private readonly reel: Reel = undefined,
  ) {}

  with(ms: number, picture: Uint8Array): Film {
    const change = changeBetween(this.picture, picture)
    return change.length ? new Film(picture, { shot: [ms, change], earlier: this.reel }) : this
  }

  endsOn(picture: Uint8Array): boolean {
    return !changeBetween(this.picture, picture).length
  }

  /** In their order, from a dark panel on. */
  get shots(): Shot[] {
    const shots: Shot[] = []
    for (let reel = this.reel; reel; reel = reel.earlier) shots.push(reel.shot)
    return shots.reverse()
  }
}

/** Anything that shows a run from its start, and only goes forward. */
export interface Showing {
  runTo(ms: number): void
  pixels(): Uint8Array
}

export class Projector implements Showing {
  readonly picture = new Uint8Array(PICTURE_BYTES)
  private next = 0

  constructor(private readonly shots: Shot[]) {}

  runTo(ms: number): void {
    while (this.shots[this.next]?.[0] <= ms) applyChange(this.picture, this.shots[this.next++][1])
  }

  pixels(): Uint8Array {
    return pixelsOf(this.picture)
  }
}
