// The drawings of artwork.js, on a square of 200. The first whose words are in the title is used.

/** @typedef {"main" | "accent" | "dark" | "paper" | "shade" | "kraft"} Colour */
/** @typedef {[colour: Colour, outline: string, transform?: string]} Layer */

/** @type {(x: number, y: number, width: number, height: number) => string} */
const box = (x, y, width, height) => `M${x} ${y}h${width}v${height}h${-width}z`;

/** @type {(x: number, y: number, radius: number) => string} */
const disc = (x, y, radius) =>
  `M${x - radius} ${y}a1 1 0 0 0 ${2 * radius} 0a1 1 0 0 0 ${-2 * radius} 0`;

/** Lines of print. @type {(x: number, y: number, ...widths: number[]) => string} */
const text = (x, y, ...widths) =>
  widths.map((width, row) => box(x, y + row * 7, width, 2.5)).join("");

/** A sun over hills. @type {(x: number, y: number, width: number, height: number) => Layer[]} */
function scene(x, y, width, height) {
  const fit = `translate(${x} ${y}) scale(${width / 100} ${height / 100})`;
  return [
    ["main", box(x, y, width, height)],
    ["accent", disc(x + width * 0.66, y + height * 0.33, Math.min(width, height) * 0.17)],
    ["dark", "M0 100V76L30 46l28 30 16-14 26 24v14z", fit],
  ];
}

/** @type {(x: number, y: number, radius: number) => Layer[]} */
const logo = (x, y, radius) => [
  ["accent", disc(x, y, radius)],
  ["dark", `M${x - radius} ${y}a1 1 0 0 0 ${2 * radius} 0z`],
];

/** @type {(degrees: number, ...layers: Layer[]) => Layer[]} */
const tilted = (degrees, ...layers) =>
  layers.map(([colour, outline, fit = ""]) => [
    colour,
    outline,
    `rotate(${degrees} 100 100) ${fit}`,
  ]);

/** @type {(words: RegExp, ...layers: Layer[]) => { words: RegExp, layers: Layer[] }} */
const drawing = (words, ...layers) => ({ words, layers });

export const PARCEL = drawing(
  /./,
  ["kraft", "M100 46l56 24v70l-56 26-56-26V70z"],
  ["shade", "M100 94l56-24v70l-56 26z"],
  ["main", "M44 70l56 24v72l-56-26z"],
  ["paper", "M66 61l56 24v22l12-5V79L78 56z"],
  ...logo(71, 118, 13),
);

export const DRAWINGS = [
  drawing(
    /kartvizit|\bcards?\b/,
    ...tilted(-12, ["main", box(32, 50, 112, 66)], ...logo(88, 78, 14)),
    ...tilted(5, ["shade", box(60, 98, 112, 66)], ["paper", box(60, 96, 112, 66)]),
    ...tilted(5, ...logo(80, 115, 9), ["main", text(71, 135, 48, 66, 36)]),
  ),
  drawing(
    /brosur|menu|brochure/,
    ["paper", "M32 52l45 10v100l-45-10zM123 52l45 10v100l-45-10z"],
    ["main", "M77 62l46-10v100l-46 10z"],
    ...logo(100, 102, 15),
    ["dark", text(40, 66, 28, 22, 28, 18) + text(131, 80, 28, 22, 28, 26, 16), "skewY(12.5)"],
  ),
  drawing(
    /katalog|bloknot|dosya|book|catalog|folder/,
    ["dark", box(58, 40, 90, 124)],
    ["paper", box(56, 37, 88, 123)],
    ...scene(52, 34, 88, 84),
    ["accent", box(52, 118, 88, 40)],
    ["dark", text(68, 130, 52, 34)],
    ["shade", box(52, 34, 7, 124)],
  ),
  drawing(
    /roll-up|banner/,
    ["paper", box(70, 26, 60, 134)],
    ...scene(70, 26, 60, 84),
    ["main", text(78, 122, 44, 34, 40)],
    ["dark", box(68, 23, 64, 4) + box(63, 158, 74, 9) + box(72, 167, 9, 4) + box(119, 167, 9, 4)],
  ),
  drawing(
    /bayrak|flag/,
    ["main", "M78 148V70q0-46 50-46v104z"],
    ...logo(104, 76, 15),
    ["paper", text(89, 104, 30, 22)],
    ["dark", box(75, 66, 3, 100) + "M54 172l22-10 23 10z"],
  ),
  drawing(
    /tabela|branda|\bsign\b/,
    ["dark", box(50, 30, 2, 34) + box(148, 30, 2, 34) + box(22, 60, 156, 76)],
    ["main", box(26, 64, 148, 68)],
    ...logo(58, 98, 19),
    ["paper", box(88, 84, 70, 10) + text(88, 102, 58, 40)],
  ),
  drawing(
    /afis|kanvas|foreks|poster|canvas/,
    ["dark", box(52, 30, 96, 130)],
    ["paper", box(55, 33, 90, 124)],
    ...scene(63, 41, 74, 108),
  ),
  drawing(
    /etiket|magnet|sticker|label/,
    ...tilted(
      -7,
      ["paper", box(44, 40, 112, 120)],
      ["main", disc(75, 73, 21) + disc(125, 127, 21)],
    ),
    ...tilted(-7, ...logo(125, 73, 21), ...logo(75, 127, 21)),
    ...tilted(-7, ["paper", disc(75, 73, 8) + disc(125, 127, 8)]),
  ),
  drawing(
    /zarf|davetiye|envelope|invitation/,
    ["dark", "M38 92l62-50 62 50v68H38z"],
    ["paper", box(52, 56, 96, 90)],
    ...logo(100, 77, 10),
    ["dark", text(76, 95, 48, 48)],
    ["main", "M38 92l62 38 62-38v68H38z"],
    ["shade", "M38 160l62-40 62 40z"],
  ),
  drawing(
    /kartpostal|postcard|photo/,
    ...tilted(9, ["accent", box(38, 58, 128, 88)]),
    ...tilted(-5, ["paper", box(34, 56, 132, 92)], ...scene(40, 62, 120, 80)),
  ),
  drawing(
    /ilan|kagit|flyer|paper/,
    ...tilted(10, ["accent", box(62, 38, 86, 120)]),
    ...tilted(-5, ["paper", box(54, 38, 88, 122)], ...scene(62, 46, 72, 64)),
    ...tilted(-5, ["dark", text(62, 120, 64, 72, 54, 30)]),
  ),
  drawing(
    /takvim|calendar/,
    ["dark", "M152 58l18 98h-40z"],
    ["paper", "M40 58h112v102H40z"],
    ...scene(40, 58, 112, 52),
    ["main", [50, 70, 90, 110, 130].map((x) => text(x, 122, 12, 12, 12, 12)).join("")],
    ["dark", [54, 74, 94, 114, 134].map((x) => box(x, 51, 4, 13)).join("")],
  ),
  drawing(
    /\bkase|stamp/,
    ["main", "M88 122l4-40a23 23 0 1 1 16 0l4 40z"],
    ["paper", "M58 148v-20q0-10 10-10h64q10 0 10 10v20z"],
    ["accent", box(78, 128, 44, 10)],
    ["dark", box(54, 148, 92, 12)],
  ),
  drawing(
    /kupa|\bmug|\bcup/,
    ["paper", "M128 76a33 33 0 1 1 0 62v-14a20 20 0 1 0 0-34z"],
    ["paper", "M48 58h84v90q0 14-14 14H62q-14 0-14-14z"],
    ["main", box(48, 84, 84, 52)],
    ["dark", "M48 58a42 7 0 0 0 84 0a42 7 0 0 0-84 0"],
    ...logo(90, 110, 15),
  ),
  drawing(
    /tisort|shirt|jumper|jacket|blouse|\btop\b|\btee\b/,
    ["main", "M78 40q22 12 44 0l30 12 22 36-24 13-11-17v80H61V84l-11 17-24-13 22-36z"],
    ["shade", "M78 40q22 12 44 0q-4 20-22 20t-22-20"],
    ...logo(100, 96, 17),
  ),
  drawing(
    /canta|\bbag|tote/,
    ["dark", "M76 78V56a24 24 0 0 1 48 0v22h-5V56a19 19 0 0 0-38 0v22z"],
    ["main", "M54 72h92l6 94H48z"],
    ["shade", "M54 72h92l.5 8h-93z"],
    ...logo(100, 120, 20),
  ),
];
