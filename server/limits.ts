/** So many tries in so many seconds. */
export type Quota = [tries: number, seconds: number]

/** An address may be a whole class behind one router, so it gets more than one person would need. */
export const LIMITS = {
  connections: 10_000,
  connectionsPerAddress: 250,
  framesPerSecond: 30,
  /** Wi-Fi can hold frames back and then hand them over at once. */
  frameBurst: 100,
  unreadBytes: 16_384,
  codeMs: 300_000,
  waitingRoomMs: 1_800_000,
  linksPerAccount: 20,
  /** The longest wait for the database: for its lock, a connection or an answer. */
  databaseMs: 5000,
  quotas: {
    signUpsByAddress: [40, 3600],
    signInsByAddress: [60, 600],
    /** Counted apart for each address, so that one stranger cannot lock the owner out. */
    passwordsByNameAndAddress: [5, 300],
    passwordsByName: [100, 3600],
    codesShownByAddress: [100, 600],
    codesTriedByAccount: [10, 600],
    codesTriedByAddress: [60, 600],
    /** Each one is written to the database. */
    seatsByAccount: [20, 60],
    requestsByAddress: [1200, 60],
  } satisfies Record<string, Quota>,
}

export type Limits = typeof LIMITS
export type QuotaName = keyof Limits["quotas"]
