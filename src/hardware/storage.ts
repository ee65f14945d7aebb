import { Fiber, type Packet, sleep, suspend } from "@devicescript/core"
import { breathe, clock, flashStore, listenToRuntime, pass, SURE_GAP_MS, sharePass } from "./loop"

// The stock `readSetting` stores JSON, which would double the size of binary records.

const RETRY_MS = 500
/** The runtime answers a request, and writes to flash, in the pass that sent it. */
const REQUEST_MS = 3
const WRITE_MS = 1.5

/** The value under a key; empty if there is none. */
export async function readValue(key: string): Promise<Buffer> {
  await breathe(REQUEST_MS)
  const reader = Fiber.self()
  flashStore._onPacket = async (packet: Packet): Promise<void> => {
    sharePass()
    const reply = packet?.isReport && packet.isAction && packet.decode()
    if (reply && reply[0] === key && reader.suspended) reader.resume(reply[1] ?? hex``)
  }
  let value: Buffer
  // No answer is not "no value": taking it as such would let a good record be overwritten.
  while (!value) {
    await sleep(0)
    const askedAt = clock()
    await flashStore.get(key)
    // The runtime holds back requests that come fast.
    if (clock() - askedAt >= SURE_GAP_MS) pass.start = clock()
    value = await suspend<Buffer>(RETRY_MS)
  }
  listenToRuntime()
  return value
}

/** Keys have at most 13 characters, values under 200 bytes. An empty value deletes. It is in flash after a `rest`. */
export async function writeValue(key: string, value: Buffer): Promise<void> {
  await breathe(REQUEST_MS)
  const askedAt = clock()
  await flashStore.set(key, value)
  sharePass()
  // The runtime holds back requests that come fast.
  if (clock() - askedAt >= SURE_GAP_MS + pass.owedMs) {
    pass.start = clock()
    pass.owedMs = 0
  }
  pass.start -= WRITE_MS
  pass.owedMs += WRITE_MS
}
