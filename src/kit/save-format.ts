/** A kit game's paused round begins with these fields of the console's state, of four bytes each. */
export const HEAD_FIELDS = "time due seed score table"
/** What a save holds. */
export const MOST_BYTES = 1952
/** A line of the log that begins so tells the build's trial, and the maker, that a round cannot be saved. */
export const TOO_BIG = "The state is too big to be saved"
