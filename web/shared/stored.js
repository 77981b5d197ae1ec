/**
 * One JSON value in the browser's storage. Setting null removes it.
 *
 * @template Value
 * @typedef {{ get: () => Value | null, set: (value: Value | null) => void }} Stored
 */

/**
 * @param {Storage} storage
 * @param {string} name
 * @returns {Stored<any>}
 */
export function stored(storage, name) {
  const key = `pazar.${name}`;
  return {
    get() {
      try {
        return JSON.parse(storage.getItem(key) ?? "null");
      } catch {
        return null;
      }
    },
    set(value) {
      if (value === null) storage.removeItem(key);
      else storage.setItem(key, JSON.stringify(value));
    },
  };
}
