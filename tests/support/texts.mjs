// Texts that many tests write.

/** Three paragraphs that can be changed apart from each other. */
export const PLAN =
  "# Plan\n\nThe launch is on Monday at the harbour.\n\nWe need four volunteers for the gate.\n\nTickets cost nine euros each.\n";

/** Made-up strings in the shapes of secrets, put together here so that no scanner takes this file for a leak. */
export const SECRETS = [
  ["-----BEGIN RSA ", "PRIVATE KEY-----"],
  ["sk-", "a".repeat(20)],
  ["ghp_", "b".repeat(30)],
  ["github_pat_", "c".repeat(30)],
  ["xoxb-", "1".repeat(10)],
  ["AKIA", "D".repeat(16)],
].map((parts) => parts.join(""));

const FILLER = "Nothing in this paragraph matters to the question at hand. ".repeat(8);

/** About 50 KB in a hundred sections that look alike. */
export const HANDBOOK = `# Handbook\n\n${Array.from({ length: 100 }, (_, n) => `## Part ${n}\n\nRule ${n} applies. ${FILLER}\n`).join("\n")}`;
