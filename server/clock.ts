export type Cancel = () => void

/** All of the server's timing, so that tests can run it on a virtual clock. */
export interface Clock {
  /** In ms. It never goes back. */
  now(): number
  after(ms: number, act: () => void): Cancel
  every(ms: number, act: () => void): Cancel
  /** For work in another thread. A virtual clock stands still until it is done, or minutes could pass meanwhile. */
  holdFor<T>(work: Promise<T>): Promise<T>
}

export const realClock: Clock = {
  holdFor: (work) => work,
  now: () => performance.now(),
  after(ms, act) {
    const timer = setTimeout(act, ms)
    return () => clearTimeout(timer)
  },
  every(ms, act) {
    const timer = setInterval(act, ms)
    return () => clearInterval(timer)
  },
}
