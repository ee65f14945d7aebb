import { Key, OPPOSITE } from "../hardware/keys"
import { Action, LONG_MS, NEVER, REPEAT_DELAY_MS, REPEAT_MS } from "../shell/input"

/** Bounce of 25 ms, seen through a loop that may sample as rarely as every 20 ms. */
const SETTLE_MS = 45
/** The pause gesture: two opposite arrows go down within TOGETHER_MS, and both stay down for PAUSE_MS. */
export const TOGETHER_MS = 150
export const PAUSE_MS = 250
/** A contact has been closed for about this long when it is reported. */
const REPORTED_MS = 5
/** Of two contacts that were sampled together, the second is reported after the first one's work in that pass. */
const SAME_PASS_MS = 20

export interface Keypad {
  /** Takes a sampled change. Like `poll`, it returns when to call `poll` next. */
  contact: (key: Key, closed: boolean, now: number) => number
  /** Reports what time alone has caused. */
  poll: (now: number) => number
  /** Makes the keys that are down dead until released, and with them any that go down before `until`. */
  deaden: (until: number) => void
  /** Reports each key that is down, and not dead, as pressed just now. */
  pressAgain: (now: number) => void
}

/** Turns raw contacts into actions. It reads no clock, so tests drive it as the firmware does. */
export function createKeypad(emit: (key: Key, action: Action, at: number) => void): Keypad {
  // A bit for each key: as sampled; as debounced; pressed on this screen.
  let closedKeys = 0
  let downKeys = 0
  let liveKeys = 0
  // A time for each key.
  const changedAt: number[] = []
  const settledAt = [0, 0, 0, 0, 0, 0, 0, 0]
  const pressedAt: number[] = []
  const repeatAt: number[] = []
  const longAt: number[] = []
  let deafUntil = 0
  let gestureKey = Key.Up
  let gestureAt = NEVER

  function press(key: Key, now: number): void {
    liveKeys |= 1 << key
    pressedAt[key] = now
    repeatAt[key] = now + REPEAT_DELAY_MS
    longAt[key] = now + LONG_MS
    emit(key, Action.Press, now)
    const opposite = key ^ OPPOSITE
    if (liveKeys & (1 << opposite) && key <= Key.Left && gestureAt === NEVER) {
      const apart = now - pressedAt[opposite]
      if (apart > TOGETHER_MS) return
      gestureKey = key
      gestureAt = now + PAUSE_MS - REPORTED_MS
      if (apart < SAME_PASS_MS) gestureAt -= apart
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
      emit(key, Action.Click, now)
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
    if (now >= gestureAt) {
      emit(gestureKey, Action.Pause, gestureAt)
      deaden(0)
    }
    // While the gesture may be under way, repeats wait.
    if (gestureAt !== NEVER) return Math.min(next, gestureAt)
    for (let key = 0, live = liveKeys; live; key++, live >>= 1) {
      if (!(live & 1)) continue
      if (now >= repeatAt[key]) {
        repeatAt[key] = Math.max(repeatAt[key] + REPEAT_MS, now + REPEAT_MS / 2)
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

  function contact(key: Key, closed: boolean, now: number): number {
    // A change that was waiting for its contact to settle comes first.
    if (closedKeys !== downKeys) poll(now)
    const bit = 1 << key
    closedKeys = closed ? closedKeys | bit : closedKeys & ~bit
    changedAt[key] = now
    if (closedKeys === (downKeys ^ bit) && now >= settledAt[key]) {
      flip(key, now)
      // The usual case, a key alone, needs no look at the others.
      if (!liveKeys) return NEVER
      if (liveKeys === bit) return repeatAt[key]
    }
    return poll(now)
  }

  function pressAgain(now: number): void {
    const keys = liveKeys
    const pendingAt = gestureAt
    deaden(0)
    for (let key = 0; keys >> key; key++) if (keys & (1 << key)) press(key, now)
    // A gesture that has begun keeps its time.
    gestureAt = Math.min(gestureAt, pendingAt)
  }

  return { contact, poll, deaden, pressAgain }
}
