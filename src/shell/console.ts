import { releaseHeapBottom, releaseHeapTop } from "../hardware/heap"
import { startMirror } from "../hardware/mirror"
import { startEvents } from "./events"
import { loadFont } from "./font"
import type { Game } from "./game"
import { pauseMenu } from "./menus"
import { play } from "./play"
import { Phase } from "./rules"
import { frame } from "./screen"
import { activeState, loadGames } from "./session"

export async function runConsole(games: Game[]): Promise<void> {
  releaseHeapTop()
  loadFont()
  await loadGames(games)
  await startMirror(frame)
  startEvents()
  releaseHeapBottom()
  if (activeState.phase === Phase.Playing) await pauseMenu()
  while (true) {
    await play()
    await pauseMenu()
  }
}
