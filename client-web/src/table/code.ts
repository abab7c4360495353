/** No 0, 1, I, L or O. */
const CODE = /^[2-9A-HJKMNP-Z]{8}$/;

/** The table code in what someone typed or pasted, be it a whole link. */
export function codeFrom(text: string): string | null {
  const linked = /\/t\/([^\s/?#]+)/.exec(text)?.[1] ?? text;
  const code = linked
    .normalize("NFKC")
    .replace(/%20|[\s\p{Pd}\p{Cf}]/gu, "")
    .toUpperCase();
  return CODE.test(code) ? code : null;
}

/** The secret of a link that moves a seat. */
export const secretFrom = (text: string) => /#move=([\w-]+)/.exec(text)?.[1];

export const pathOf = (code: string, secret?: string) => `t/${code}${secret ? `#move=${secret}` : ""}`;
