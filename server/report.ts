/** Takes the server's own faults. What clients do wrong is not logged. */
export type Report = (error: unknown) => void
