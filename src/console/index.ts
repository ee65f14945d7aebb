import { boardSetting } from "../hardware/board"
import { releaseHeap } from "../hardware/heap-reserve"
import type { BuiltGame } from "../shell/built-game"
import { Phase } from "../shell/rules"
import { startEvents } from "./event-queue"
import { useMenuRepeats } from "./screens/dialogs"
import { reportFaultySaves } from "./screens/notices"
import { playOnline } from "./screens/online"
import { pauseMenu, preparePauseMenu } from "./screens/pause-menu"
import { play } from "./screens/play"
import { loadGames, opened, openLastGame } from "./session"

export async function runConsole(games: BuiltGame[]): Promise<void> {
  await preparePauseMenu()
  await loadGames(games)
  useMenuRepeats()
  startEvents()
  releaseHeap()
  await openLastGame()
  await reportFaultySaves()
  // For the links of a server's page.
  if (boardSetting("online")) await playOnline()
  if (opened.state.phase === Phase.Playing) await pauseMenu()
  for (;;) {
    await play()
    await pauseMenu()
  }
}
