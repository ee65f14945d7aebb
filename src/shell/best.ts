/** For a game that shows the best score itself: the first place of its table, or 0. The console sets it, and whether the round counts on a server. */
export const records = { best: 0, isRanked: false }
