/** For a game that draws its own status: its best score or 0, and whether the round counts on a server. The console sets both. */
export const records = { best: 0, isRanked: false }
