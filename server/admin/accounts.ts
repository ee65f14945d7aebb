import { createInterface } from "node:readline/promises"
import { setTimeout as sleep } from "node:timers/promises"
import { NEW_NAME } from "../page/forms"
import { AccountAdmin, RESET_DAYS } from "../store/account-admin"
import { type Account, Accounts } from "../store/accounts"
import { type Database, forgetErased } from "../store/database"
import { readFact } from "../store/facts"
import type { DatabaseLocation } from "../store/location"
import { counted } from "../words"
import { inAnyRelease, inDatabase } from "./open"

async function find(database: Database, name: string): Promise<Account> {
  const account = await new Accounts(database).named(name)
  if (!account) throw new Error(`Nobody has the name "${name}". "accounts list" shows all.`)
  return account
}

const ERASE_TRIES = 25
const ERASE_PAUSE_MS = 100

async function eraseOldName(database: Database): Promise<void> {
  for (let tries = 0; tries < ERASE_TRIES; tries++) {
    if (await forgetErased(database)) return
    await sleep(ERASE_PAUSE_MS)
  }
  throw new Error(
    "But the old name is still in the database's files, since another program is reading them. " +
      "Close that program. The server then erases the name, at once or at its next start.",
  )
}

export async function list(where: DatabaseLocation): Promise<void> {
  const all = await inAnyRelease(where, (database) => new AccountAdmin(database).list())
  const lines = all.map(({ name, handhelds, races, awaitsPassword }) =>
    [name.padEnd(12), counted(handhelds, "handheld").padEnd(14), counted(races, "race").padEnd(12)]
      .concat(awaitsPassword ? "has to choose a password" : [])
      .join("")
      .trimEnd(),
  )
  console.log([...lines, counted(all.length, "account")].join("\n"))
}

export function reset(name: string, options: DatabaseLocation & { url?: URL }): Promise<void> {
  return inDatabase(options, async (database) => {
    const account = await find(database, name)
    const url = options.url?.origin ?? (await readFact(database, "url"))
    if (!url) throw new Error("Give the server's address with --url, so that the link can lead there.")
    const token = await new AccountAdmin(database).reset(account)
    console.log(`${account.name}'s password has ended, and its handhelds are unlinked.`)
    console.log(`This link chooses a new one, once, within ${RESET_DAYS} days:`)
    console.log(`${url}/reset/${token}`)
  })
}

export function rename(name: string, wanted: string, where: DatabaseLocation): Promise<void> {
  return inDatabase(where, async (database) => {
    const account = await find(database, name)
    const { data: next, error } = NEW_NAME.safeParse(wanted)
    if (error) throw new Error(error.issues[0].message)
    const owner = await new Accounts(database).named(next)
    if (owner && owner.id !== account.id) throw new Error(`The name ${owner.name} is taken.`)
    const games = await new AccountAdmin(database).gamesOf(account)
    if (games) console.log(`${account.name} has ${games}, which will bear the new name.`)
    await new AccountAdmin(database).rename(account, next)
    console.log(`${account.name} is now ${next}, and signs in with that name.`)
    await eraseOldName(database)
  })
}

export async function confirm(question: string): Promise<boolean> {
  if (!process.stdin.isTTY) throw new Error("Deleting cannot be undone, and there is no terminal to ask in. Add --yes.")
  const terminal = createInterface(process.stdin, process.stdout)
  return /^y/i.test(await terminal.question(`${question} [y/N] `).finally(() => terminal.close()))
}

export function remove(name: string, options: DatabaseLocation & { yes?: boolean }): Promise<void> {
  return inDatabase(options, async (database) => {
    const account = await find(database, name)
    const games = await new AccountAdmin(database).gamesOf(account)
    if (games) console.log(`${account.name} has ${games}. They go too, with everybody's scores in them.`)
    const isSure = options.yes || (await confirm(`Delete ${account.name} with all handhelds and results, for good?`))
    if (isSure) await new AccountAdmin(database).delete(account)
    console.log(isSure ? `${account.name} is deleted.` : "Nothing was deleted.")
    if (isSure) await eraseOldName(database)
  })
}
