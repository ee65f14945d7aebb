import { Published, type Review } from "../gallery/published"
import type { Database } from "../store/database"
import { readFact } from "../store/facts"
import type { DatabaseLocation } from "../store/location"
import { counted } from "../words"
import { confirm } from "./accounts"
import { inDatabase } from "./open"

const titleOf = ({ name, author }: Review): string => `${name} by ${author}`

async function find(database: Database, word: string): Promise<Review> {
  const all = await new Published(database).forReview()
  const named = all.filter(({ name }) => name.toLowerCase() === word.toLowerCase())
  const game = all.find(({ id }) => id === word) ?? (named.length === 1 ? named[0] : undefined)
  if (game) return game
  if (named.length) throw new Error(`${named.length} games are called "${word}". Give the id that "games list" shows.`)
  throw new Error(`The gallery has no game "${word}". "games list" shows all.`)
}

export function list(where: DatabaseLocation): Promise<void> {
  return inDatabase(where, async (database) => {
    const all = await new Published(database).forReview()
    const url = (await readFact(database, "url")) ?? ""
    const needsApproval = (await readFact(database, "approval")) === "needed"
    for (const game of all) {
      const { id, latest, approved, preview } = game
      const state = approved === latest ? "approved" : needsApproval ? "waits for approval" : "shows"
      console.log(`${id}  ${titleOf(game).padEnd(30)}  version ${latest} ${state}`)
      if (!needsApproval || approved === latest) continue
      console.log(`          Look at it: ${url}/games/${id}?preview=${preview}`)
      console.log(`          Then: games approve ${id} ${latest}`)
    }
    console.log(counted(all.length, "game"))
  })
}

export function approve(word: string, version: string | undefined, where: DatabaseLocation): Promise<void> {
  return inDatabase(where, async (database) => {
    const game = await find(database, word)
    const number = Number(version ?? game.latest)
    if (number !== game.latest || !(await new Published(database).approve(game.id, number)))
      throw new Error(`The latest version of ${titleOf(game)} is not ${version ?? number}. Look at it again first.`)
    console.log(`Version ${number} of ${titleOf(game)} is approved.`)
  })
}

export function remove(word: string, options: DatabaseLocation & { yes?: boolean }): Promise<void> {
  return inDatabase(options, async (database) => {
    const game = await find(database, word)
    const isSure = options.yes || (await confirm(`Remove ${titleOf(game)} from the gallery, with its tables?`))
    if (isSure) await new Published(database).remove(game.id)
    console.log(isSure ? `${titleOf(game)} is removed. Its author still has it in the studio.` : "Nothing was removed.")
  })
}
