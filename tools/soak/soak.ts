import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { BATTERY, BUILT_IN_PANEL } from "../../sim/core/board-config"
import type { Build } from "../../sim/core/build"
import { CHIPS } from "../../sim/core/panel"
import { startingIn } from "../../sim/core/records"
import { formatReplay } from "../../sim/core/replay"
import type { Saves } from "../../sim/core/saves"
import type { Setup } from "../../sim/core/setup"
import { playsOnline } from "../online/arena"
import { Episode, type Findings } from "./episode"
import { runOnline } from "./online"
import { findScreens } from "./screens"

/** The shortest episode runs under the runtime's GC stress. */
const STRESS_MINUTES = 1
/** In the longest the power is never cut, so that even a slow leak adds up. */
const UNCUT_MINUTES = 90
const EPISODE_MINUTES = [10, STRESS_MINUTES, ...Array(10).fill(10), UNCUT_MINUTES]
/** One in so many episodes is played online. */
const ONLINE_EVERY = 4

export interface SoakOptions {
  seed: number
  minutes: number
  /** Where a failure's replay goes. */
  folder: string
  /** Each episode begins in the next game. */
  takesTurns?: boolean
  onProgress?: (minutes: number) => void
}

/** Episodes follow each other with the same saves, on changing boards. */
export async function soak(
  build: Build,
  { seed, minutes, folder, takesTurns, onProgress }: SoakOptions,
): Promise<Findings> {
  const screens = findScreens(build)
  const findings: Findings = {
    screens: new Map(),
    powerCycles: 0,
    cuts: { "next boot": 0, "second boot": 0, flash: 0 },
    peakHeap: 0,
    longestUnreadMs: 0,
  }
  let saves: Saves = {}
  for (let count = 0, done = 0; done < minutes; count++) {
    const planned = EPISODE_MINUTES[count % EPISODE_MINUTES.length]
    // The monkey seldom finds its way to another game.
    if (takesTurns) saves = startingIn(build.games, saves, build.games[count % build.games.length].id)
    const setup = {
      seed: seed + count,
      saves,
      gcStress: planned === STRESS_MINUTES,
      chip: CHIPS[count % 2],
      address: 0x3c + ((count >> 1) % 2),
      buzzer: count % 5 > 0,
      stalls: count % 3 > 0,
      halfSpeed: count % 7 === 2,
      readable: count % 16 !== 4,
      builtIn: count % 11 === 3,
      config: count % 11 === 3 ? { ...BUILT_IN_PANEL, ...BATTERY } : {},
    }
    const length = Math.min(planned, minutes - done)
    let episode: Episode | undefined
    const begin = (actual: Partial<Setup>): Episode => {
      episode = new Episode(build, actual, screens, findings)
      return episode
    }
    try {
      if (count % ONLINE_EVERY === ONLINE_EVERY - 1 && playsOnline(build))
        await runOnline(build, setup, length * 60_000, begin)
      else {
        const offline = begin(setup)
        offline.run(length * 60_000, { cutsPower: planned !== UNCUT_MINUTES })
        saves = offline.handheld.saves
      }
    } catch (error) {
      if (!episode) throw error
      const file = join(folder, `soak-${setup.seed}.replay`)
      writeFileSync(file, formatReplay(episode.handheld))
      throw new Error(`${(error as Error).message}\nThe run is in ${file}`, { cause: error })
    }
    done += length
    onProgress?.(done)
  }
  return findings
}
