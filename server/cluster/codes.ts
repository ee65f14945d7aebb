import { randomInt } from "node:crypto"
import type { Hub } from "./hub"
import type { Address } from "./messages"

/** No two of these look alike on the panel, and without vowels they spell no words. */
const LETTERS = "CDFHJKLMNPRTVWXZ3479"
const CHANCE_LETTERS = 8
/** None shares a factor with the number of letters, so any one wrong letter shows. So do most swaps. */
const WEIGHTS = [1, 3, 7, 9, 11, 13, 17, 19]

function withCheckLetter(letters: string): string {
  const sum = WEIGHTS.reduce((total, weight, at) => total + weight * LETTERS.indexOf(letters[at]), 0)
  return letters + LETTERS[sum % LETTERS.length]
}

/** A code as a person types it, in one spelling. */
export const plainCode = (typed: string): string => typed.toUpperCase().replace(/[\s-]/g, "")

/** False for a slip of the fingers. That can be no handheld's code, so it is no guess either. */
export const isWellFormed = (code: string): boolean =>
  [...code].every((letter) => LETTERS.includes(letter)) && code === withCheckLetter(code.slice(0, CHANCE_LETTERS))

/** The codes that unlinked handhelds show. Each leads to the connection that shows it. */
export class LinkCodes {
  constructor(
    private readonly hub: Hub,
    private readonly lifetimeMs: number,
  ) {}

  async issue(to: Address): Promise<string> {
    for (;;) {
      const code = withCheckLetter(
        Array.from({ length: CHANCE_LETTERS }, () => LETTERS[randomInt(LETTERS.length)]).join(""),
      )
      if (await this.hub.put(`code:${code}`, to, this.lifetimeMs)) return code.replace(/...(?!$)/g, "$&-")
    }
  }

  find(code: string): Promise<Address | undefined> {
    return this.hub.get(`code:${plainCode(code)}`)
  }

  withdraw(code: string): Promise<void> {
    return this.hub.remove(`code:${plainCode(code)}`)
  }
}
