/** Something that whoever ran the program can put right. Its message is all that they are shown. */
export class UserError extends Error {
  override name = 'UserError';
}
