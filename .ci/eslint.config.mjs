import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["**/*.cjs", "**/*.mjs"], languageOptions: { globals: globals.node } },
  // The viewer's files are joined into one script, and are linted as that.
  { files: ["viewer.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
];
