import { CHIPS } from "../core/panel"
import { ADDRESSES, MAX_SEED } from "../core/replay"
import type { Setup } from "../core/setup"

/** From the page's address, such as `?seed=7&panel=sh1106&address=0x3d&game=blocks`. */
export function readAddress(): { setup: Partial<Setup>; game?: string; fault?: string } {
  const url = new URL(location.href)
  const query = new URLSearchParams(url.search.toLowerCase())
  const anySeed = Math.floor(Math.random() * MAX_SEED)
  const seed = Number(query.get("seed") ?? anySeed)
  const chip = CHIPS.find((each) => each === (query.get("panel") ?? CHIPS[0]))
  const address = query.get("address") ?? ADDRESSES[0]
  if (seed !== (seed & MAX_SEED) || !chip || !ADDRESSES.includes(address)) {
    const fault = `In the address, seed is 0 to ${MAX_SEED}, panel is ${CHIPS.join(" or ")}, and address is ${ADDRESSES.join(" or ")}.`
    return { setup: { seed: anySeed }, fault }
  }
  const config: Setup["config"] = query.has("online") ? { online: "now" } : {}
  return { setup: { seed, chip, address: Number(address), config }, game: query.get("game") ?? undefined }
}

/** Sets or clears the game that a reload starts in, and whether it goes online there. */
export function setGameInAddress(id: string | undefined, isOnline = false): void {
  const url = new URL(location.href)
  if (id) url.searchParams.set("game", id)
  else url.searchParams.delete("game")
  if (isOnline) url.searchParams.set("online", "")
  else url.searchParams.delete("online")
  if (url.href !== location.href) history.replaceState(history.state, "", url)
}
