import type { Language } from "../../language.js";

export const languages: readonly Language[] = [];
