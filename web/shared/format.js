// Money, numbers and times as people read them. Amounts stay integers until they are shown.

/** @param {string} locale @param {{ currency: string, currency_digits: number, time_zone?: string }} shop */
export function formats(locale, { currency, currency_digits: digits, time_zone: timeZone }) {
  const money = new Intl.NumberFormat(locale, {
    style: "currency",
    currency,
    currencyDisplay: "narrowSymbol",
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
  const number = new Intl.NumberFormat(locale, { maximumFractionDigits: 1 });
  const time = new Intl.DateTimeFormat(locale, {
    dateStyle: "medium",
    timeStyle: "short",
    timeZone,
  });

  return {
    /** @param {number} minorUnits */
    money: (minorUnits) => money.format(minorUnits / 10 ** digits),
    /** @param {number} value */
    number: (value) => number.format(value),
    /** @param {string} [rfc3339] */
    time: (rfc3339) => (rfc3339 ? time.format(new Date(rfc3339)) : ""),

    /**
     * "12.5" or "12,5" in minor units, or null. "1,250" is refused, as it could mean two things.
     * @param {string} typed
     */
    parseMoney(typed) {
      const [, whole, fraction = ""] = typed.trim().match(/^(\d{1,12})(?:[.,](\d+))?$/) ?? [];
      if (!whole || fraction.length > digits) return null;
      return Number(whole + fraction.padEnd(digits, "0"));
    },
  };
}

/**
 * "out_for_delivery" as "Out for delivery".
 * @param {string} name
 */
export function inWords(name) {
  const words = name.replace(/[_-]/g, " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}
