/** Runs `work` with a stand-in for a test's context, for set-up that is used outside a test. */
export async function withCleanUp(work) {
  const cleanUps = [];
  try {
    return await work({ after: (cleanUp) => cleanUps.push(cleanUp) });
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}
