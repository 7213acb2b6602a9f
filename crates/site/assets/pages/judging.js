import "../page/masthead.js";
