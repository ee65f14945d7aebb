import { boardSetting } from "../hardware/board"
import { frameBytes } from "../hardware/frame"
import { releaseHeap } from "../hardware/heap"
import { glyphColumns, loadFont } from "../shell/font"
import type { Game } from "../shell/game"
import { Phase } from "../shell/rules"
import { startEvents } from "./events"
import { systemSettings } from "./saves/settings"
import { reportFaultySaves } from "./screens/notices"
import { playOnline } from "./screens/online"
import { pauseMenu, preparePauseMenu } from "./screens/pause-menu"
import { play } from "./screens/play"
import { loadGames, opened, openLastGame } from "./session"
import { consoleStatus } from "./status"

export async function runConsole(games: Game[]): Promise<void> {
  Object.assign(consoleStatus, { settings: systemSettings, frame: frameBytes, font: glyphColumns })
  await loadFont()
  await preparePauseMenu()
  await loadGames(games)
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
