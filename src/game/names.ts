/**
 * What makes two spellings the same name, in any script. Lower case alone would keep `İ` from `i`, `ß` from `SS`, and
 * wide letters from narrow ones.
 */
export const foldName = (name: string): string =>
  name.normalize('NFKC').toLowerCase().toUpperCase().toLowerCase().replaceAll('i\u0307', 'i').normalize('NFC');
