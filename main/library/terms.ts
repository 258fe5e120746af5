const UNSPACED_SCRIPTS =
  /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/gu;
const PRINTABLE_ASCII = /^[ -~]*$/;

/**
 * The words of `text` as they are indexed and compared: lower case, with no Latin accents or
 * apostrophes. In a script without spaces each character is a term, so any run of them is a phrase.
 */
export function termsOf(text: string): string[] {
  // Search does this for thousands of lines, and plain English needs none of the slow steps.
  if (PRINTABLE_ASCII.test(text))
    return (
      text
        .replaceAll("'", '')
        .toLowerCase()
        .match(/[a-z0-9]+/g) ?? []
    );
  const plain = text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f'’]/g, '')
    .normalize('NFC')
    .toLowerCase();
  return plain.replace(UNSPACED_SCRIPTS, ' $& ').match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu) ?? [];
}
