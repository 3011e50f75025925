/** Browser storage that never throws: it can be switched off, or full. */
function quiet(area: () => Storage) {
  function attempt<T>(work: (storage: Storage) => T): T | null {
    try {
      return work(area());
    } catch {
      return null;
    }
  }
  return {
    get: (key: string) => attempt((storage) => storage.getItem(key)),
    set: (key: string, value: string) => void attempt((storage) => storage.setItem(key, value)),
    remove: (key: string) => void attempt((storage) => storage.removeItem(key)),
  };
}

export const storage = { local: quiet(() => localStorage), session: quiet(() => sessionStorage) };
