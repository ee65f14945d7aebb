// The build writes this: the fields of a paused round in their order, and the fingerprint of ranked rules.
export const SAVED_FIELDS = hex`b5031415161718191a1b0b1c111200010204050708090a0c0d0e0f`
