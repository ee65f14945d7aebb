import { sql } from "kysely"
import type { RankedGame } from "../../../server/games"
import { cookieName } from "../../../server/page/session"
import { ALL_TIME, today } from "../../../server/ranked/leaderboards"
import { Accounts } from "../../../server/store/accounts"
import { migrate, openDatabase } from "../../../server/store/database"
import { Client } from "../../online/client"

export interface Member {
  name: string
  secret: Buffer
  cookie: string
}

const PATIENCE_MS = 20_000

/** Linked accounts without passwords, since hashing thousands would take minutes. With `games`, all are in every table. */
export async function enrol(data: string, count: number, games: RankedGame[] = []): Promise<Member[]> {
  const [database] = await openDatabase({ data }, console.error, migrate)
  const members: Member[] = []
  await database.transaction().execute(async (change) => {
    const accounts = new Accounts(change)
    while (members.length < count) {
      const name = `p${members.length}`
      await change.insertInto("accounts").values({ id: name, name, folded: name, password: "" }).execute()
      const link = await accounts.linked(await accounts.link(name, "Benchmark"))
      const cookie = `${cookieName("http:")}=${await accounts.signIn(name)}`
      if (link) members.push({ name, secret: link.secret, cookie })
    }
    const chance = (limit: number) => sql`1 + abs(random()) % ${sql.lit(limit)}`
    for (const [game, day] of games.flatMap(({ id }) => [
      [id, today()],
      [id, ALL_TIME],
    ])) {
      await sql`insert into bests select id, ${game}, ${day}, ${chance(300)}, rowid from accounts`.execute(change)
    }
    if (!games.length) return
    for (const level of [0, 1, 2])
      await sql`insert into records select id, ${level}, 9, 1, ${chance(3000)} from accounts`.execute(change)
    await sql`update accounts set games = 27, wins = ${chance(20)}`.execute(change)
  })
  await database.destroy()
  return members
}

export function until(client: Client, holds: () => unknown): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(
      () => reject(new Error(`Stuck at ${JSON.stringify(client.ending ?? client.menu)}`)),
      PATIENCE_MS,
    )
    client.onChange = () => {
      if (!holds()) return
      clearTimeout(timer)
      resolve()
    }
    client.onChange()
  })
}

export async function choose(client: Client, label: string): Promise<void> {
  await until(client, () => client.menu?.rows.some((row) => row.startsWith(label)))
  client.choose(label)
}

/** Takes them through the menus, over WebSockets, into one race. */
export async function startRace(port: number, members: Member[]): Promise<Client[]> {
  const clients = members.map(({ secret }) => new Client({ port, over: "ws", secret }))
  const [host, ...guests] = clients
  await choose(host, "Create a game")
  await choose(host, "Normal")
  await until(host, () => host.menu?.rows[0] === "Start")
  await Promise.all(
    guests.map(async (guest) => {
      await choose(guest, "Join a game")
      await choose(guest, `${members[0].name}\t`)
      await until(guest, () => guest.menu?.title.endsWith("will start"))
    }),
  )
  host.choose("Start")
  await Promise.all(clients.map((client) => until(client, () => client.view)))
  return clients
}
