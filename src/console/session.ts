import { boardSetting } from "../hardware/board"
import { breathe } from "../hardware/loop"
import { readValue } from "../hardware/storage"
import type { BuiltGame } from "../shell/built-game"
import { type GameState, Phase } from "../shell/rules"
import { split } from "../shell/strings"
import { drawnAhead, forgetPicture } from "./drawn-ahead"
import type { NoteTaker } from "./game-clock"
import { packState, restoreState } from "./saves/pack"
import { CHOICE_BYTES, HEADER_BYTES, LINK_KEY, Setting, SYSTEM_KEY } from "./saves/record-format"
import { deleteValue, eraseRecord, openSave, type Save, SaveFault, writeSave } from "./saves/records"
import { lastGameId, loadSettings, saveSettings, systemSave, systemSettings } from "./saves/settings"
import { consoleStatus } from "./status"

// The games, and the one that is open.

/** What is known of every game. It is read at boot, since the runtime holds back reads that come fast. */
export interface ListedGame {
  game: BuiltGame
  /** Its data has a byte for each option. */
  options: Save
  scores: Save
  isPaused: boolean
  /** Of the round that ended last, until the options change. */
  lastTable?: number
}

/** Only this file changes it. */
export interface OpenGame {
  readonly game: BuiltGame
  state: GameState
  readonly listed: ListedGame
  /** A ranked round has none, and nothing of it is saved. */
  readonly round?: Save
  /** A round is in progress, and flash does not hold it as it is now. */
  unsaved?: boolean
  /** The round was restored, and its derived fields are worked out when it is first drawn. */
  needsRebuild?: boolean
  /** Only a ranked round has these two. Its best is the server's. */
  readonly note?: NoteTaker
  readonly best?: number
}

export const library: ListedGame[] = []
export let opened: OpenGame
let rememberedGame: BuiltGame

function setOpened(game: OpenGame): void {
  forgetPicture()
  opened = game
}

export async function loadGames(games: BuiltGame[]): Promise<void> {
  await loadSettings()
  for (let place = 0; place < games.length; place++) {
    const game = games[place]
    const options = await openSave(`${game.id}.o`, 1)
    if (!options.data) options.data = Buffer.alloc(CHOICE_BYTES)
    const scores = await openSave(`${game.id}.r`, 1)
    library[place] = { game, options, scores, isPaused: (await readValue(`${game.id}.p`)).length > HEADER_BYTES }
  }
}

export async function newRound(): Promise<void> {
  await breathe()
  // The heap need not hold two states.
  opened.state = undefined
  forgetPicture()
  opened.state = opened.game.rules.create(Buffer.from(opened.listed.options.data), Math.randomInt(0x3fffffff))
  opened.needsRebuild = false
  await breathe()
}

/** Opens a game where it was paused, or else at its start. */
export async function openGame(listed: ListedGame): Promise<void> {
  const { game } = listed
  if (opened?.game.close) opened.game.close()
  const round = await openSave(`${game.id}.p`, game.version)
  drawnAhead.hints = []
  setOpened({ game, listed, round } as OpenGame)
  if (game.open) await game.open()
  await newRound()
  const { data } = round
  round.data = undefined
  listed.isPaused = opened.needsRebuild =
    !!data && (await (game.restore ?? restoreState)(opened.state, game.saved, data))
  if (data && !listed.isPaused) round.fault = SaveFault.Damaged
}

/** Runs `play` on a ranked round. Meanwhile the offline round waits in flash, or in memory if it could not be saved. */
export async function withRankedRound(
  state: GameState,
  best: number,
  note: NoteTaker,
  play: () => Promise<void>,
): Promise<void> {
  const { game, listed } = opened
  const unsaved = opened.round.fault && opened
  setOpened({ game, listed, state, best, note })
  await play()
  if (unsaved) setOpened(unsaved)
  else await openGame(listed)
}

/** Works out the derived fields of a round that was restored. */
export async function rebuildRound(): Promise<void> {
  const { rebuild } = opened.game.rules
  while (opened.needsRebuild && rebuild) {
    opened.needsRebuild = !!rebuild(opened.state)
    await breathe()
  }
}

/** The round runs, so flash no longer holds it as it is. */
export function noteRoundRuns(): void {
  opened.unsaved = true
  consoleStatus.screen = "playing"
}

export async function openLastGame(): Promise<void> {
  let last: ListedGame
  if (!lastGameId) last = library[systemSettings[Setting.LastGame]]
  for (const listed of library) if (listed.game.id === lastGameId) last = listed
  await openGame(last ?? library[0])
  // Being opened at boot is nothing to save.
  rememberedGame = opened.game
}

/** Call once the screen is up. Unlike a score, which game was open can wait to be saved. */
export async function rememberGame(): Promise<void> {
  if (rememberedGame === opened.game) return
  rememberedGame = opened.game
  await saveSettings(rememberedGame.id)
}

/** Stores a round in progress, and drops the stored one otherwise. */
export async function saveRound(): Promise<void> {
  const { game, state, round } = opened
  const playing = state.phase === Phase.Playing
  if (!round) return
  if (playing && !opened.unsaved) return
  const packed = playing && (await (game.pack ?? packState)(state, game.saved))
  await writeSave(round, packed)
  opened.listed.isPaused = !!packed && !round.fault
  opened.unsaved = false
}

/** A save from other firmware is never overwritten, so what belongs in its place is not stored. */
export function hasForeignSave(): boolean {
  const { listed, round } = opened
  return ((systemSave.fault | listed.options.fault | listed.scores.fault | round?.fault) & SaveFault.Foreign) > 0
}

/** Also erases the saves of games that this build leaves out, which the flasher has named. */
export async function eraseAll(): Promise<void> {
  const ids = split(boardSetting("leftOut") ?? "", " ")
  const games: BuiltGame[] = []
  for (const listed of library) {
    games.push(listed.game)
    ids.push(listed.game.id)
  }
  for (const id of ids) {
    await eraseRecord(`${id}.p`)
    await deleteValue(`${id}.o`)
    await deleteValue(`${id}.r`)
  }
  await deleteValue(LINK_KEY)
  await deleteValue(SYSTEM_KEY)
  await loadGames(games)
  await openLastGame()
}
