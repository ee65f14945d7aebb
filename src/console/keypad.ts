import { Key, OPPOSITE } from "../hardware/keys"
import { Action, LONG_MS, NEVER, REPEAT_DELAY_MS, REPEAT_MS } from "../shell/input"

/** Bounce of 25 ms, seen through readings that may be up to 20 ms apart. */
const SETTLE_MS = 45
/** The pause gesture: two opposite arrows go down within TOGETHER_MS, and both stay down for PAUSE_MS. */
export const TOGETHER_MS = 150
export const PAUSE_MS = 250

/** The arrows' bits. */
export const ARROWS = 15

/** Readings are not evenly spaced. Without this allowance, the gesture could take one more tick of the timer. */
const JITTER_MS = 4

export interface Keypad {
  /** Takes a reading, with a bit for each closed contact. Like `poll`, it returns when to call `poll` next. */
  read: (closed: number, now: number) => number
  /** Reports what time alone has caused. */
  poll: (now: number) => number
  /** Ignores the keys that are down until they are released. Keys that go down before `until` are ignored too. */
  deaden: (until: number) => void
  /** Reports each arrow that is down, and not ignored, as pressed just now. */
  pressAgain: (now: number) => void
  /** From a press to its first repeat, and between repeats. */
  setRepeats: (delayMs: number, everyMs: number) => void
}

/** Turns raw contacts into actions. It reads no clock, so tests drive it as the firmware does. */
export function createKeypad(emit: (key: Key, action: Action, at: number) => void): Keypad {
  // A bit for each key: as sampled; as debounced; pressed on this screen.
  let closedKeys = 0
  let downKeys = 0
  let liveKeys = 0
  // A time for each key.
  const changedAt: number[] = []
  const settledAt: number[] = []
  const pressedAt: number[] = []
  const repeatAt: number[] = []
  const longAt: number[] = []
  let repeatDelayMs = REPEAT_DELAY_MS
  let repeatMs = REPEAT_MS
  let deafUntil = 0
  let gestureKey = Key.Up
  let gestureAt = NEVER

  function setRepeats(delayMs: number, everyMs: number): void {
    repeatDelayMs = delayMs
    repeatMs = everyMs
  }

  function reportPress(key: Key, now: number): void {
    repeatAt[key] = now + repeatDelayMs
    longAt[key] = now + LONG_MS
    emit(key, Action.Press, now)
  }

  function press(key: Key, now: number): void {
    liveKeys |= 1 << key
    pressedAt[key] = now
    reportPress(key, now)
    const opposite = key ^ OPPOSITE
    if (liveKeys & (1 << opposite) && key <= Key.Left && gestureAt === NEVER) {
      if (now - pressedAt[opposite] > TOGETHER_MS) return
      gestureKey = key
      gestureAt = now + PAUSE_MS
    }
  }

  /** The key's contact has settled in its other position. */
  function flip(key: Key, now: number): void {
    const bit = 1 << key
    downKeys ^= bit
    settledAt[key] = changedAt[key] + SETTLE_MS
    if (liveKeys & bit) {
      liveKeys ^= bit
      emit(key, Action.Release, now)
      if ((key | OPPOSITE) === (gestureKey | OPPOSITE)) gestureAt = NEVER
    } else if (downKeys & bit && now >= deafUntil) {
      if (key === Key.Pause) emit(key, Action.Pause, now)
      else press(key, now)
    }
  }

  function deaden(until: number): void {
    deafUntil = Math.max(deafUntil, until)
    gestureAt = NEVER
    liveKeys = 0
  }

  function poll(now: number): number {
    let next = NEVER
    for (let key = 0, changed = closedKeys ^ downKeys; changed; key++, changed >>= 1) {
      if (!(changed & 1)) continue
      if (now < settledAt[key]) next = Math.min(next, settledAt[key])
      else flip(key, now)
    }
    if (now + JITTER_MS >= gestureAt) {
      emit(gestureKey, Action.Pause, gestureAt)
      deaden(0)
    }
    // While the gesture may be under way, repeats wait.
    if (gestureAt !== NEVER) return Math.min(next, gestureAt)
    for (let key = 0, live = liveKeys; live; key++, live >>= 1) {
      if (!(live & 1)) continue
      if (now >= repeatAt[key]) {
        repeatAt[key] = Math.max(repeatAt[key] + repeatMs, now + repeatMs / 2)
        emit(key, Action.Repeat, now)
      }
      if (now >= longAt[key]) {
        longAt[key] = NEVER
        emit(key, Action.Long, now)
      }
      next = Math.min(next, Math.min(repeatAt[key], longAt[key]))
    }
    return next
  }

  function read(closed: number, now: number): number {
    // What was due comes first, such as a change that waited for its contact to settle.
    if (closedKeys !== downKeys || gestureAt !== NEVER) poll(now)
    for (let key = 0, changed = closed ^ closedKeys; changed; key++, changed >>= 1)
      if (changed & 1) changedAt[key] = now
    closedKeys = closed
    return poll(now)
  }

  function pressAgain(now: number): void {
    liveKeys &= ARROWS
    for (let place = Key.Up; place <= Key.Left; place++) {
      // Of two opposite arrows, the older comes first.
      const key = pressedAt[place & 1] > pressedAt[place | OPPOSITE] ? place ^ OPPOSITE : place
      if (liveKeys & (1 << key)) reportPress(key, now)
    }
  }

  return { read, poll, deaden, pressAgain, setRepeats }
}
