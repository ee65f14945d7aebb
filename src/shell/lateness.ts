/** After a longer stall, as at a breakpoint, a game goes on from there instead of catching up. */
export const USUAL_MOST_LATE_MS = 100

/** How long after its time the last tick began. The kit skips frames to catch up, and so allows more. */
export const lateness = { ms: 0, mostMs: USUAL_MOST_LATE_MS }
