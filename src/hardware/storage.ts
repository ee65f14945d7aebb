import { type Packet, Settings } from "@devicescript/core"
import { breathe, clock, idle, wake } from "./loop"

// The stock `readSetting` stores JSON, which would double the size of binary records.

const RETRY_MS = 500
const flashStore = new Settings()

/** A value has been handed to the runtime, and may not be in flash yet. */
export let isWriting: boolean

/** The value under a key; empty if there is none. */
export async function readValue(key: string): Promise<Buffer> {
  let value: Buffer
  await breathe()
  flashStore._onPacket = async (packet: Packet): Promise<void> => {
    const reply = packet?.isReport && packet.isAction && packet.decode()
    if (!reply) return
    if (reply[0] !== key) return
    value = reply[1] ?? hex``
    wake()
  }
  // It asks until the runtime answers. Taking silence for "no value" would let a good record be overwritten.
  while (!value) {
    await flashStore.get(key)
    const askAgainAt = clock() + RETRY_MS
    while (!value && clock() < askAgainAt) await idle(RETRY_MS)
  }
  // It would run at each of the runtime's announcements.
  flashStore._onPacket = undefined
  isWriting = false
  return value
}

/** Keys have at most 13 characters, values under 200 bytes. An empty value deletes. The runtime does it a little later. */
export async function writeValue(key: string, value: Buffer): Promise<void> {
  await breathe()
  await flashStore.set(key, value)
  isWriting = true
}

/** The runtime answers in order, so its answer to any read follows the writes. */
export async function finishWrites(): Promise<void> {
  await readValue("")
}
