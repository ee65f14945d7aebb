import { Key, OPPOSITE } from "../../hardware/keys"
import { Action, NEVER } from "../../shell/input"
import type { ConsoleEvent } from "../event-queue"
import { TOGETHER_MS } from "../keypad"

/** A wait may end a little early, and a key is reported a little late. */
const REPORT_MS = 10

/**
 * A server cannot undo the first arrow of the pause gesture. So an arrow with a lasting effect waits until it is let
 * go, or until it is too late for the opposite arrow to join it.
 */
export interface ArrowGuard {
  /** When to call `take` without an event. */
  dueAt: number
  take: (event?: ConsoleEvent) => void
}

/** `press` returns false if the key has to wait, which it may do only if it `mayBeGesture`. */
export function createArrowGuard(
  press: (key: Key, mayBeGesture: boolean) => boolean,
  takeBack: () => void,
): ArrowGuard {
  const guard: ArrowGuard = { dueAt: NEVER, take }
  const waiting: Key[] = []
  let lastKey = Key.Other
  let lastAt = -NEVER
  let hasActed = false

  function letThrough(): void {
    for (const key of waiting) press(key, false)
    waiting.insert(0, -waiting.length)
    guard.dueAt = NEVER
    hasActed = false
  }

  function pressed(key: Key, at: number): void {
    if (key <= Key.Left && key === (lastKey ^ OPPOSITE) && at - lastAt <= TOGETHER_MS) {
      waiting.push(key)
      guard.dueAt = NEVER
      return
    }
    letThrough()
    lastKey = key
    lastAt = at
    hasActed = press(key, key <= Key.Left)
    if (hasActed) return
    waiting.push(key)
    guard.dueAt = at + TOGETHER_MS + REPORT_MS
  }

  function take(event?: ConsoleEvent): void {
    const action = event?.action
    if (action === Action.Press) pressed(event.key, event.time)
    else if (
      !event ||
      action === Action.Pause ||
      (action === Action.Release && (event.key | OPPOSITE) === (lastKey | OPPOSITE))
    ) {
      if (action === Action.Pause && event.key <= Key.Left) {
        waiting.insert(0, -waiting.length)
        if (hasActed) takeBack()
      }
      letThrough()
      lastAt = -NEVER
    }
  }

  return guard
}
