import { Image } from "@devicescript/graphics"
import { Key } from "../../hardware/keys"
import { drawRows } from "../../shell/list"
import { NO_TABLE, Phase } from "../../shell/rules"
import { FIELD_TOP, frame, HEIGHT, WIDTH } from "../../shell/screen"
import { split } from "../../shell/strings"
import { writeSave } from "../saves/records"
import { PLACES, recordScore, scoreAt } from "../saves/scores"
import { library, newRound, opened, openGame, saveRound } from "../session"
import { BACK, choose, chooseRow, chooseValue, nextRow, openPage, showPage } from "./dialogs"
import { reportFaultySaves } from "./notices"
import { playOnline } from "./online"
import { drawAhead } from "./round-picture"
import { systemMenu } from "./system-menu"

enum PauseRow {
  Resume,
  Restart,
  Games,
  Options,
  Scores,
  Online,
  Controls,
  System,
}

const PAUSE_ROWS = split("Resume Restart Games Options Scores Online Controls System", " ")

/** The rows as they first show. Pausing also has to save, and has no time to print them. */
const rowsPicture = Image.alloc(48, HEIGHT - FIELD_TOP, 1)

export async function preparePauseMenu(): Promise<void> {
  await drawRows(PAUSE_ROWS, PauseRow.Resume, WIDTH, true)
  rowsPicture.drawTransparentImage(frame, 0, -FIELD_TOP)
}

/** True if a game was chosen. */
async function gamesMenu(): Promise<boolean> {
  // A round that a lost panel has paused may not be saved yet.
  await saveRound()
  const names: string[] = []
  let open = 0
  for (const listed of library) {
    if (listed === opened.listed) open = names.length
    names.push(`${listed.game.name}\t${listed.isPaused ? "paused" : ""}`)
  }
  const chosen = await choose("games", "Games", names, open)
  if (chosen === BACK) return false
  if (chosen !== open) {
    await openGame(library[chosen])
    await reportFaultySaves()
  }
  return true
}

/** A change is saved before it shows, so that none can be lost. */
async function optionsMenu(): Promise<void> {
  if (!opened.game.options) {
    await showPage("options", "Options", "This game has none.\n\n< Back")
    return
  }
  const playing = opened.state.phase === Phase.Playing
  const title = playing ? "Options\tfor the next game" : "Options"
  const { options } = opened.listed
  let changed = false
  let row = 0
  for (;;) {
    row = await chooseValue("options", title, opened.game.options, options.data, row)
    if (row === BACK) break
    changed = true
    opened.listed.lastTable = undefined
    await writeSave(options, options.data)
  }
  if (changed && !playing) await newRound()
}

async function scoresPage(): Promise<void> {
  const names = split(opened.game.tables ?? opened.game.name, "|")
  let { table } = opened.state
  if (opened.state.phase !== Phase.Playing) table = opened.listed.lastTable ?? table
  if (table < 0) table = NO_TABLE - table
  for (;;) {
    let text = ""
    for (let place = 0; place < PLACES; place++) text += `${place + 1}.    ${scoreAt(table, place) || "-"}\n`
    const title = `${opened.game.lowest ?? "Scores"}\t${names[table]}${names.length > 1 ? " >" : ""}`
    const key = await showPage("scores", title, `${text}< Back`)
    if (key === Key.Left) return
    table = nextRow(table, names.length, key)
  }
}

function pauseTitle(): string {
  const { name, lowest } = opened.game
  if (opened.state.phase !== Phase.Playing) return `${name}\tMenu`
  const title = `${name}\t${opened.unsaved || opened.listed.isPaused ? "Paused" : "Not saved"}`
  // Where the lowest wins, there is no score before the end.
  return lowest ? title : `${title}\nScore ${opened.state.score}`
}

/** Returns when the player wants to play the active game. */
export async function pauseMenu(): Promise<void> {
  let row = PauseRow.Resume
  for (;;) {
    await openPage("pause menu", pauseTitle())
    if (row === PauseRow.Resume) frame.drawTransparentImage(rowsPicture, 0, FIELD_TOP)
    await drawRows(PAUSE_ROWS, row, WIDTH, row !== PauseRow.Resume)
    row = await chooseRow(PAUSE_ROWS, row, drawAhead)
    if (row <= PauseRow.Resume) return
    if (row === PauseRow.Restart) {
      // The status row may already show this score as the best.
      await recordScore()
      await newRound()
      await saveRound()
      return
    }
    if (row === PauseRow.Games) {
      if (!(await gamesMenu())) continue
      if (opened.state.phase === Phase.Waiting) return
      row = PauseRow.Resume
    } else if (row === PauseRow.Online) await playOnline()
    else if (row === PauseRow.Options) await optionsMenu()
    else if (row === PauseRow.Scores) await scoresPage()
    else if (row === PauseRow.Controls)
      await showPage("controls", "Controls\t< Back\nPause: hold <> or ^~", opened.game.controls)
    else await systemMenu()
  }
}
