// The build writes this from saved-layouts.json: the fields of a paused round, in their order.
export const SAVED_FIELDS = hex`b000000102030405060708090a0b0c0f111213141516202122232425262728292a2c2d`
