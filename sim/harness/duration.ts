import { STEP_MS } from "../core/handheld"

/** A number of steps, or text such as "1.5s", "250ms" or "2min". */
export type Duration = number | string

const UNIT_MS = { ms: 1, s: 1000, min: 60_000 }

export function toSteps(duration: Duration): number {
  if (typeof duration === "number" && Number.isInteger(duration) && duration >= 0) return duration
  const match = /^(\d*\.?\d+)\s*(ms|s|min)$/.exec(String(duration).trim())
  if (!match) throw new Error(`"${duration}" is no duration: give whole steps, or text such as "1.5s" or "250ms"`)
  return Math.round((Number(match[1]) * UNIT_MS[match[2] as keyof typeof UNIT_MS]) / STEP_MS)
}
