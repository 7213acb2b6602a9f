import "../page/masthead.js";
import { snippet } from "../page/clipboard.js";

for (const quote of document.querySelectorAll(".quotable")) quote.replaceWith(snippet(quote.textContent ?? ""));
