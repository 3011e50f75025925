/** The host is reached on loopback only, where the clipboard API is always there. */
export const copyText = (text: string) =>
  navigator.clipboard.writeText(text).then(
    () => true,
    () => false,
  );
