import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" } },
  { files: ["boot/**", "ui/**"], languageOptions: { globals: { ...globals.browser, Bokeh: "readonly" } } },
  { files: ["service-worker.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["tools/**"], languageOptions: { globals: globals.node } },
];
