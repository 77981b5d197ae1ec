import js from "@eslint/js";

const message = "Build nodes with h() of shared/dom.js, so that text stays text.";
const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "srcdoc"];

export default [
  js.configs.recommended,
  {
    rules: {
      // The type check knows the browser's globals.
      "no-undef": "off",
      eqeqeq: "error",
      "no-eval": "error",
      "no-new-func": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...markupSinks.map((property) => ({ property, message })),
      ],
    },
  },
];
