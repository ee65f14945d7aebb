import { releaseGaps } from "../hardware/heap-reserve"
import { Key } from "../hardware/keys"
import { simulated } from "../hardware/oled"
import type { BuiltGame } from "../shell/built-game"
import { Action } from "../shell/input"
import { lateness, USUAL_MOST_LATE_MS } from "../shell/lateness"
import { baseState, Phase } from "../shell/rules"
import { FIELD_TOP, HEIGHT } from "../shell/screen"
import { beginDrawing, copyToFrame, endDrawing, sendPages, setPictureHeight } from "./canvas"
import { setKeys } from "./keys"
import { forgetMapPicture } from "./map-picture"
import { type KeptTiles, keepTiles, openMap } from "./maps"
import { playFrame, silence } from "./music"
import { FRAMES_A_SECOND, MUSIC_FRAMES } from "./notes"
import { beginWork } from "./pace"
import { constants, packRound, restoreRound } from "./saving"
import { resetSizeWatch, watchSize } from "./size-watch"
import { putBack, type Snapshot, takeSnapshot } from "./snapshot"
import { forgetImages } from "./sprite-images"
import { lose, statusText, updateStatus } from "./status"
import { beginRound, camera, info, type Round, round, scene } from "./world"

/** What `makeGame` needs to know. */
export interface KitGame {
  /** For menus: up to 16 letters. */
  name: string
  /** Names its saves: 1 to 8 small letters or digits. Never change it. */
  id: string
  /** All that changes during a round. Each round begins with it as you wrote it. */
  state: object
  /** Runs once, before each round. */
  start?: () => void
  /** Runs 30 times a second, and changes the state. */
  update: () => void
  /** Paints the whole picture onto a dark screen. It must not change the state. */
  draw: () => void
  /** How many lives a round begins with. It is lost when `info.lives` reaches 0. */
  lives?: number
  /** A tune that plays over and over, such as "C E G - E -", or a function that picks one. */
  music?: string | (() => string)
  /** Steps of the music in a second. It is 6 unless you say otherwise. */
  tempo?: number
  /** Up to six lines for the menu's Controls. */
  controls?: string
  /** What the score counts, such as "Moves", if the lowest wins. Only a won round then sets a record. */
  lowest?: string
  /** The picture is 64 pixels high, and there is no status row during play. */
  fullScreen?: boolean
  /** A server then has a daily round of it, and leaderboards. */
  ranked?: boolean
}

/** A game with what the kit adds. */
interface Made extends KitGame {
  world: object
  asWritten: Snapshot
  manifest: BuiltGame
}

const FRAME_MS = 1000 / FRAMES_A_SECOND
/** Frames are skipped while the game is behind its clock, but no more than this many in a row. */
const MOST_SKIPPED = 8
const MOST_LATE_MS = 500
/** The console then makes sure that the panel is lit, which takes too long for every frame. */
const FRAMES_A_PANEL_CHECK = 8
const FRAMES_A_SIZE_CHECK = 2 * FRAMES_A_SECOND
/** Each game keeps about 4 KB of the heap for ever. Start-up has room for the first, and makes room for the next. */
const GAPS_A_GAME = 3

let game: Made
let skipped: number

function create(made: Made, seed: number): Round {
  game = made
  beginWork()
  putBack(made.asWritten)
  beginRound({ ...baseState(seed, 0), pressed: 0, world: made.world }, made.lives ?? 0)
  openMap()
  silence()
  forgetImages()
  setKeys(0, 0)
  setPictureHeight(made.fullScreen ? HEIGHT : HEIGHT - FIELD_TOP)
  resetSizeWatch()
  skipped = 0
  if (made.start) made.start()
  updateStatus(true)
  return round
}

function pack(): Buffer {
  beginWork()
  return packRound(game.manifest.shape, game.manifest.constants)
}

function tick(): void {
  beginWork()
  setKeys(round.held, round.pressed)
  round.pressed = 0
  game.update()
  if (game.lives && info.lives <= 0) lose()
  const count = ++info.frame
  if (count % FRAMES_A_SIZE_CHECK === 1) watchSize(pack)
  round.due = ((count * 100) / 3) | 0
  round.peril = count % FRAMES_A_PANEL_CHECK === 0
  round.report = 1
  updateStatus(count === 1 || round.phase > Phase.Playing)
}

/** What undoes the pause gesture. */
interface Undo {
  snapshot: Snapshot
  tiles: KeptTiles
}

function copy(): Undo {
  beginWork()
  return { snapshot: takeSnapshot(game.world, game.manifest.depth + 1), tiles: keepTiles() }
}

function key(_round: Round, key: Key, action: Action): void {
  if (action === Action.Pause) pause()
  else if (round.phase === Phase.Playing) round.pressed |= +(action === Action.Press) << key
  else if (action === Action.Click && (key <= Key.Left || key === Key.A)) round.phase = Phase.Playing
}

function pause(): void {
  if (round.world !== game.world) {
    beginWork()
    const undo = round.world as Undo
    putBack(undo.snapshot)
    openMap(undo.tiles)
    round.world = game.world
  }
  forgetImages()
  round.pressed = 0
  round.peril = true
  updateStatus(true)
}

function paint(): void {
  const { x, y } = camera
  beginWork()
  beginDrawing()
  // The console breaks off drawing that nobody sees yet, by a throw.
  try {
    game.draw()
  } finally {
    endDrawing()
    camera.x = x
    camera.y = y
  }
}

async function draw(_round: Round, everything: boolean): Promise<void> {
  if (!everything) {
    const { music, tempo } = game
    playFrame(typeof music === "function" ? music() : music, tempo > 0 ? FRAMES_A_SECOND / tempo : MUSIC_FRAMES)
    if (lateness.ms > FRAME_MS && round.phase === Phase.Playing && skipped++ < MOST_SKIPPED) return
  }
  skipped = 0
  paint()
  const { phase } = round
  // Only a frame that the next will replace may bypass the console's own.
  if (phase === Phase.Playing && !everything && !simulated) await sendPages()
  else copyToFrame(game.fullScreen && phase !== Phase.Waiting ? 0 : FIELD_TOP)
}

async function open(): Promise<void> {
  lateness.mostMs = MOST_LATE_MS
}

function close(): void {
  lateness.mostMs = USUAL_MOST_LATE_MS
  beginWork()
  putBack(game.asWritten)
  // The last round must not stay on the heap.
  beginRound(undefined, 0)
  openMap()
  forgetImages()
  forgetMapPicture()
}

async function packAsync(): Promise<Buffer> {
  return pack()
}

/** A round of another shape is dropped without a notice. */
async function restore(_round: Round, _saved: Buffer, bytes: Buffer): Promise<boolean> {
  beginWork()
  if (restoreRound(game.manifest.shape, game.manifest.constants, bytes)) round.phase = Phase.Playing
  updateStatus(true)
  return true
}

function hint(): string {
  return statusText(game.name, game.lowest)
}

/** Makes a game of a state, an update and a draw. Write `export const game = makeGame({ ... })`. */
export function makeGame(parts: KitGame): object {
  const { name, id, state, lowest, fullScreen } = parts
  const world = [state, info, camera, scene]
  const made = { ...parts, world, asWritten: takeSnapshot(state) } as Made
  constants.pushRange([world, ...world])
  releaseGaps(GAPS_A_GAME)
  made.manifest = {
    name,
    id,
    version: 1,
    rules: {
      create: (_options: Buffer, seed: number): Round => create(made, seed),
      tick,
      key,
      copy,
      ignoresRepeats: true,
      startsItself: true,
    },
    open,
    close,
    draw,
    hint,
    pack: packAsync,
    restore,
    constants: constants,
    controls: parts.controls ?? "^ ~ < >\tplay",
    lowest,
    fullScreen,
    ranked: parts.ranked ? {} : undefined,
  }
  return made.manifest
}
