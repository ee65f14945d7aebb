import { Key } from "../../../hardware/keys"
import { baseState, type Rules } from "../../../shell/rules"
import { ENTRY_MS, fall } from "./fall"
import { useKey } from "./keys"
import { deal, lock, spawn, wipe } from "./lock"
import { ANTICLOCKWISE, CLOCKWISE, NO_PIECE, shapeOffsets } from "./pieces"
import { rowMicrosAt } from "./score"
import { type BlocksState, noIntent, PREVIEWS } from "./state"
import { emptyCells, HALF_ROWS, unpackCells } from "./well"

export enum Option {
  Level,
  UpAnticlockwise,
  NoDoublePress,
}

function createBlocks(options: Buffer, seed: number): BlocksState {
  const level = options[Option.Level] + 1
  // Fields are searched from the first, so those of every move lead.
  const state: BlocksState = {
    ...baseState(seed, 0),
    position: 0,
    landing: 0,
    shape: 0,
    cells: emptyCells(),
    offsets: shapeOffsets(),
    fullRows: 0,
    rowMicros: rowMicrosAt(level),
    owedMicros: 0,
    lowestRow: 0,
    lockAt: 0,
    restarts: 0,
    spun: false,
    tookLastKick: false,
    ...noIntent(),
    halfRows: Buffer.alloc(HALF_ROWS),
    wiped: 0,
    level,
    lines: 0,
    streak: 0,
    lastClearWasHard: false,
    spare: NO_PIECE,
    swapped: false,
    drawn: 0,
    bag: Buffer.from("00010203040506", "hex"),
    next: Buffer.alloc(PREVIEWS),
    newerShift: Key.Left,
    upTurn: options[Option.UpAnticlockwise] ? ANTICLOCKWISE : CLOCKWISE,
    doublePressDrops: !options[Option.NoDoublePress],
  }
  for (let place = 0; place < PREVIEWS; place++) deal(state)
  spawn(state, deal(state))
  return state
}

function rebuildBlocks(state: BlocksState): void {
  state.rowMicros = rowMicrosAt(state.level)
  unpackCells(state)
}

function advance(state: BlocksState): void {
  if (state.fullRows) wipe(state)
  else if (state.position !== state.landing) fall(state)
  else {
    // A drop that comes a moment too late must not reach the next piece.
    const pairEnd = state.hardDropUntil
    lock(state)
    state.staleDownUntil = pairEnd
    state.staleDropUntil = state.time + ENTRY_MS
  }
}

export const blocksRules: Rules<BlocksState> = {
  create: createBlocks,
  key: useKey,
  tick: advance,
  derived:
    "cells offsets newerShift rowMicros softDrop hardDropUntil surePressUntil tapUntil ownKeys earlyKeys staleShiftUntil staleDropUntil staleDownUntil",
  rebuild: rebuildBlocks,
}
