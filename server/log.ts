/** Takes the server's own faults. What clients do wrong is not logged. */
export type LogError = (error: unknown) => void
