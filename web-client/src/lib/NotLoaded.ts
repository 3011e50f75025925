/** A library that is fetched when it is first needed could not be had. */
export class NotLoaded extends Error {}
