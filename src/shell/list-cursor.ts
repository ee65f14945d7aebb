/** Where the frame has a list's cursor. Whoever swaps the frame swaps this too. */
export const shownList = { cursor: 0 }
