import type { Handheld } from "../../sim/core/handheld"

export interface ProfileRow {
  function: string
  calls: number
  instructions: number
}

/** Runs `action`, and gives each firmware function's own instructions, native calls included, dearest first. */
export function profile(handheld: Handheld, action: () => void): ProfileRow[] {
  const { inspector, runtime, onPass } = handheld
  const rows = new Map<string, ProfileRow>()
  const row = (name = "(runtime)"): ProfileRow => {
    if (!rows.has(name)) rows.set(name, { function: name, calls: 0, instructions: 0 })
    return rows.get(name) as ProfileRow
  }
  let counted = 0
  const stop = handheld.trace((isCall) => {
    const total = runtime.exports.instructions.value
    row(inspector.currentFunction()).instructions += total - counted
    counted = total
    const callee = isCall && inspector.pendingCall().name
    if (callee) row(callee).calls++
  })
  handheld.onPass = (pass) => {
    if (pass.programRan) row().instructions += pass.instructions - counted
    counted = 0
    onPass?.(pass)
  }
  action()
  stop()
  handheld.onPass = onPass
  return [...rows.values()].sort((a, b) => b.instructions - a.instructions)
}
