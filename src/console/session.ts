import { breathe } from "../hardware/loop"
import { readValue } from "../hardware/storage"
import type { Game } from "../shell/game"
import { type GameState, Phase } from "../shell/rules"
import { copyState, type Layout, packState, restoreState } from "./saves/pack"
import { CHOICE_BYTES, HEADER_BYTES, LINK_KEY, Setting, SYSTEM_KEY } from "./saves/record-format"
import { deleteValue, eraseRecord, openSave, type Save, SaveFault, writeSave } from "./saves/records"
import { loadSettings, saveSettings, systemSave, systemSettings } from "./saves/settings"
import { consoleStatus } from "./status"

// Which game is open, its round and its saves. Of the other games it keeps only whether they are paused.

/** The longest that a game's `create` or `rebuild` may take. */
const RULES_MS = 8
/** Snake's largest maze takes longest. */
const CREATE_MS = 13
const OPEN_MS = 5

export let games: Game[]
export const isPaused: boolean[] = []
export let activeGame: Game
export let activeState: GameState
export let optionsSave: Save
export let scoresSave: Save
export let roundSave: Save
/** The status row for each of the open game's `fixedHints`, once they have been drawn. */
export const preparedHints: Buffer[] = []
let activeIndex = 0
/** By each game's id. */
let savedFields: Record<string, () => Layout>
let needsRebuild = false

export async function loadGames(list: Game[], fields: Record<string, () => Layout>): Promise<void> {
  games = list
  savedFields = fields
  await loadSettings()
  for (let i = 0; i < games.length; i++) isPaused[i] = (await readValue(`${games[i].id}.p`)).length > HEADER_BYTES
}

async function savedLayout(): Promise<Layout> {
  const listed = savedFields[activeGame.id]
  if (listed) return listed()
  // A game that only the stock compiler has seen is not listed yet.
  const names = Object.keys(activeState)
  return { bytes: await copyState(activeState, names), names }
}

/** The open game's options, with a byte for each. */
export function gameOptions(): Buffer {
  return optionsSave.data
}

export async function newRound(): Promise<void> {
  await breathe(CREATE_MS)
  activeState = consoleStatus.activeState = consoleStatus.roundPicture = undefined
  activeState = activeGame.rules.create(
    optionsSave ? Buffer.from(gameOptions()) : Buffer.alloc(CHOICE_BYTES),
    Math.randomInt(0x3fffffff),
  )
  consoleStatus.activeState = activeState
  needsRebuild = false
}

/** Reads the open game's options and scores, if `openRound` has left that for later. */
export async function readOptionsAndScores(): Promise<void> {
  if (optionsSave) return
  optionsSave = await openSave(`${activeGame.id}.o`, 1)
  optionsSave.data = optionsSave.data ?? Buffer.alloc(CHOICE_BYTES)
  scoresSave = await openSave(`${activeGame.id}.r`, 1)
}

/**
 * Opens a game where it was paused, or else at its start. The runtime holds back reads that come fast, so
 * a paused round's menu does not wait for the game's other saves.
 */
export async function openRound(index: number): Promise<void> {
  if (activeGame?.close) activeGame.close()
  activeIndex = index
  activeGame = consoleStatus.activeGame = games[index]
  optionsSave = scoresSave = undefined
  preparedHints.insert(0, -preparedHints.length)
  const { id, version, open } = activeGame
  roundSave = await openSave(`${id}.p`, version)
  await breathe(OPEN_MS)
  if (open) await open()
  if (!roundSave.data) await readOptionsAndScores()
  await newRound()
  if (roundSave.data) {
    needsRebuild = await restoreState(activeState, await savedLayout(), roundSave.data)
    roundSave.data = undefined
    if (!needsRebuild) {
      roundSave.fault = SaveFault.Damaged
      await readOptionsAndScores()
      await newRound()
    }
  }
  isPaused[index] = needsRebuild
}

/** Opens the game that was open last. */
export async function openGame(): Promise<void> {
  if (systemSettings[Setting.LastGame] >= games.length) systemSettings[Setting.LastGame] = 0
  await openRound(systemSettings[Setting.LastGame])
  await readOptionsAndScores()
}

/** Call once the screen is up. Unlike a score, which game was open can wait to be saved. */
export async function rememberGame(): Promise<void> {
  if (systemSettings[Setting.LastGame] === activeIndex) return
  systemSettings[Setting.LastGame] = activeIndex
  await saveSettings()
}

/** Works out what a restored round did not store. It can wait until the pause menu shows. */
export async function completeRound(): Promise<void> {
  const { rebuild } = activeGame.rules
  while (needsRebuild && rebuild) {
    await breathe(RULES_MS)
    needsRebuild = !!rebuild(activeState)
  }
}

/** Stores a round in progress, and drops the stored one otherwise. */
export async function saveRound(): Promise<void> {
  const playing = activeState.phase === Phase.Playing
  if (playing && !consoleStatus.unsaved) return
  await writeSave(roundSave, playing ? await packState(activeState, await savedLayout()) : undefined)
  isPaused[activeIndex] = playing
  consoleStatus.unsaved = false
}

/** Nothing can be stored in the place of such a save. */
export function hasForeignSave(): boolean {
  for (const save of [systemSave, optionsSave, scoresSave, roundSave])
    if (save?.fault === SaveFault.Foreign) return true
  return false
}

/** Also erases the saves of games that this build leaves out. */
export async function eraseAll(): Promise<void> {
  const ids = Object.keys(savedFields)
  for (const game of games) if (!savedFields[game.id]) ids.push(game.id)
  for (const id of ids) {
    await eraseRecord(`${id}.p`)
    await deleteValue(`${id}.o`)
    await deleteValue(`${id}.r`)
  }
  await deleteValue(LINK_KEY)
  await deleteValue(SYSTEM_KEY)
  consoleStatus.unsaved = false
  await loadGames(games, savedFields)
  await openGame()
}
