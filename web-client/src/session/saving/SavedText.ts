/** A revision's number with its text. */
export interface SavedText {
  revision: number;
  text: string;
}
