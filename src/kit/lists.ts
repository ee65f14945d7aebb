// What the runtime's lists lack. A game pays only for those that it calls.

declare global {
  interface Array<T> {
    /** Takes `count` items out of the list from `start` on, puts any others in their place, and returns those taken. */
    splice(start: number, count?: number, ...others: T[]): T[]
    /** A new list with the items of both. */
    concat(other: T[]): T[]
  }
}

Array.prototype.splice = function (start: number, count?: number, ...others: unknown[]): unknown[] {
  const from = start < 0 ? Math.max(0, this.length + start) : Math.min(start, this.length)
  const taken = this.slice(from, from + Math.max(0, count ?? this.length))
  this.insert(from, others.length - taken.length)
  for (let i = 0; i < others.length; i++) this[from + i] = others[i]
  return taken
}

Array.prototype.concat = function (other: unknown[]): unknown[] {
  return [...this, ...other]
}

export {}
