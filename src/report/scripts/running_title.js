// Every printed sheet says what it belongs to. styles/page.css puts this in the margin.
document.documentElement.style.setProperty("--running-title", `"${CSS.escape(document.title)}"`);
