import type { GameState } from "../../src/shell/rules"

// A kit game's own state lies inside the console's. Tests see it as one object.

interface KitRound extends GameState {
  world: [state: object, info: { score: number; lives: number; frame: number }, camera: object, scene: Scene]
}

interface Scene {
  message: string
  messageUntil: number
}

export const isKitRound = (round: GameState): round is KitRound => Array.isArray((round as KitRound).world)

/** The game's fields, and beside them `phase`, `camera`, `message` and those of `info`. */
export function flattened({ phase, world: [state, info, camera, scene] }: KitRound): object {
  return { phase, ...info, camera, message: info.frame < scene.messageUntil ? scene.message : "", ...state }
}

/** The round, with the changes that were made to its `flattened` form. */
export function withChanges(round: KitRound, changed: object): KitRound {
  const [state, info, camera, scene] = round.world
  const values = changed as Record<string, unknown>
  const updated = <T extends object>(object: T, shadowedBy = {}): T =>
    Object.fromEntries(
      Object.entries(object).map(([name, old]) => [name, name in shadowedBy ? old : values[name]]),
    ) as T
  return { ...round, world: [updated(state), updated(info, state), updated({ camera }, state).camera, scene] }
}
