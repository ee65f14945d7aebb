import { toHex } from "@exodus/bytes/hex.js"
import { randomBytes } from "@noble/hashes/utils"
import { type BoardConfig, encodeConfig } from "../../sim/core/board-config"
import type { Build } from "../../sim/core/build"
import type { Saves } from "../../sim/core/saves"
import { leftOutOf, makeStore } from "../../sim/core/store"
import { type ArchId, CHIPS } from "../boards/chips"
import { CONFIG, type RuntimeImage, STORE } from "./esp-image"

/** The newest release of the ESP32 runtime; it runs the bytecode of the pinned compiler. */
export const RELEASE = "v2.16.1"
export const RELEASE_URL = `https://github.com/microsoft/devicescript-esp32/releases/download/${RELEASE}`

export const hex = (offset: number): string => `0x${offset.toString(16)}`
export const runtimeName = (archId: ArchId): string =>
  `devicescript-${archId}-${archId}_bare-${hex(CHIPS[archId].flashOffset)}.bin`

/** All that makes one board differ from another. */
export interface Contents {
  config: BoardConfig
  saves: Saves
  /** The runtime's own, such as a network. */
  settings: Saves
}

/** Each image ends its configuration's partition with so many bytes of chance, which tell one writing from another. */
const SEAL_BYTES = 8

/** Of a partition as read from a board; undefined if it is erased there. */
export function sealIn(config: Uint8Array): string | undefined {
  const seal = config.subarray(CONFIG.bytes - SEAL_BYTES, CONFIG.bytes)
  return seal.every((byte) => byte === 0xff) ? undefined : toHex(seal)
}

/** All that a board's flash must hold, from its boot loader on. */
export function factoryImage(build: Build, runtime: RuntimeImage, { config, saves, settings }: Contents): Uint8Array {
  const { flashOffset } = CHIPS[runtime.archId]
  const image = new Uint8Array(STORE.offset + STORE.bytes).fill(0xff)
  image.set(runtime.bytes, flashOffset)
  image
    .fill(0xff, CONFIG.offset, CONFIG.offset + CONFIG.bytes)
    .set(encodeConfig({ ...config, ...leftOutOf(build, saves) }), CONFIG.offset)
  image.set(randomBytes(SEAL_BYTES), CONFIG.offset + CONFIG.bytes - SEAL_BYTES)
  image.set(makeStore(build, saves, settings), STORE.offset)
  return image.subarray(flashOffset)
}
