/** Marks the masthead's link to the section that this page is in. */

const section = `/${location.pathname.split("/")[1]}`;
for (const link of document.querySelectorAll(".masthead nav a")) {
  if (link.getAttribute("href") === section) link.ariaCurrent = "page";
}
