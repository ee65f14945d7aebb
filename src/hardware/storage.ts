import { Fiber, type Packet, Settings, suspend } from "@devicescript/core"

const RETRY_MS = 500

// The stock `readSetting` stores JSON, which would double the size of binary records.
const flashStore = new Settings()
flashStore._onPacket = undefined

/** The value under a key; empty if there is none. Earlier writes are in flash when this returns. */
export async function readValue(key: string): Promise<Buffer> {
  const reader = Fiber.self()
  flashStore._onPacket = async (packet: Packet): Promise<void> => {
    const reply = packet?.isReport && packet.isAction && packet.decode()
    if (reply && reply[0] === key && reader.suspended) reader.resume(reply[1] ?? hex``)
  }
  let value: Buffer
  // No answer is not "no value": taking it as such would let a good record be overwritten.
  while (!value) {
    await flashStore.get(key)
    value = await suspend<Buffer>(RETRY_MS)
  }
  flashStore._onPacket = undefined
  return value
}

/** Keys have at most 13 characters, values under 200 bytes. */
export async function writeValue(key: string, value: Buffer): Promise<void> {
  await flashStore.set(key, value)
}
