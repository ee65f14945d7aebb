/** What the firmware has stored: each key's value in hex. */
export type Saves = Record<string, string>

/** More than all games use together, and fewer than would overflow the store. */
export const MAX_SAVES = 70

/** What is wrong with a save that comes from a file, if anything. The runtime would abort on it. */
export function faultInSave(key: string, value: unknown): string | undefined {
  if (!/^[!-~]{1,14}$/.test(key)) return "a save's name has 1 to 14 letters, digits or signs"
  if (typeof value !== "string" || !/^([0-9a-f]{2}){1,200}$/i.test(value)) return `${key} must be 1 to 200 bytes in hex`
  return undefined
}
