// The build writes this: the fields of a paused round in their order, and the fingerprint of ranked rules.
export const SAVED_FIELDS = hex`6000000102030405060708090a0b0c0d0e0f1011121316171819`
