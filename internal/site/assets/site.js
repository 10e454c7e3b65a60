// What every page does when scripts are on: the theme, the keys, the table of
// contents and colour in code. It runs before the page is drawn, so that a
// chosen theme does not flash.
"use strict";

(() => {
  const page = document.documentElement;
  page.classList.add("scripted");

  // A browser may refuse storage. The theme then lasts for one page.
  try {
    page.dataset.theme = localStorage.getItem("adrbot-theme") ?? "";
  } catch {}

  function switchTheme() {
    const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const next = (page.dataset.theme || usual) === "dark" ? "light" : "dark";
    page.dataset.theme = next === usual ? "" : next;
    try {
      localStorage.setItem("adrbot-theme", page.dataset.theme);
    } catch {}
  }

  function onKey(event) {
    const typing = event.target.closest("input, select, textarea");
    if (typing || event.metaKey || (event.ctrlKey && !event.altKey)) return;
    if (event.key === "/") {
      event.preventDefault();
      const field = document.querySelector("input[type=search]");
      field.focus();
      field.select();
    }
    if (event.key === "[") document.querySelector("a[rel=prev]")?.click();
    if (event.key === "]") document.querySelector("a[rel=next]")?.click();
  }

  // Marks the section that is being read in the table of contents.
  function followReader() {
    const links = [...document.querySelectorAll(".contents a")];
    const headings = links.map((link) => document.getElementById(decodeURIComponent(link.hash.slice(1))));
    const mark = () => {
      const current = headings.findLastIndex((heading) => heading.getBoundingClientRect().top < innerHeight / 3);
      links.forEach((link, i) => link.classList.toggle("reading", i === Math.max(current, 0)));
    };
    addEventListener("scroll", mark, { passive: true });
    mark();
  }

  const hashComments = /^(python|py|ruby|rb|sh|bash|shell|zsh|yaml|yml|toml|ini|dockerfile|makefile|perl|r|elixir|powershell|hcl|terraform|graphql)$/;
  const slashComments = /^(c|cpp|c\+\+|cs|c#|csharp|go|golang|java|kotlin|scala|swift|rust|dart|php|js|jsx|javascript|ts|tsx|typescript|json|jsonc|json5|proto|protobuf|groovy|gradle)$/;
  const keywords =
    "abstract|async|await|break|case|catch|class|const|continue|def|else|enum|export|extends|final|fn|for|from|fun|func|function|if|impl|" +
    "implements|import|interface|let|message|namespace|new|override|package|private|protected|pub|public|return|static|struct|switch|throw|" +
    "try|type|using|val|var|void|while|yield|true|false|null|nil|None|True|False";

  // Colours comments, strings, numbers and the keywords that most languages share.
  function colour(block) {
    const language = block.dataset.language;
    const hashes = hashComments.test(language);
    if (!hashes && !slashComments.test(language)) return;
    const comment = hashes ? String.raw`(?:^|\s)#.*` : String.raw`\/\/.*|\/\*[^]*?(?:\*\/|$(?![^]))`;
    const string = String.raw`"(?:\\.|[^"\\\n])*"|\B'(?:\\.|[^'\\\n])*'`;
    const token = new RegExp(String.raw`(${comment})|(${string})|(\b\d[\d.]*\b)|(\b(?:${keywords})\b)`, "gm");
    const code = block.querySelector("code");
    const text = code.textContent;
    const pieces = document.createDocumentFragment();
    let from = 0;
    for (const match of text.matchAll(token)) {
      const span = document.createElement("span");
      span.className = ["comment", "string", "number", "keyword"][match.slice(1).findIndex(Boolean)];
      span.textContent = match[0];
      pieces.append(text.slice(from, match.index), span);
      from = match.index + match[0].length;
    }
    code.replaceChildren(pieces, text.slice(from));
  }

  addEventListener("DOMContentLoaded", () => {
    document.querySelector(".theme").addEventListener("click", switchTheme);
    document.addEventListener("keydown", onKey);
    followReader();
    document.querySelectorAll(".code[data-language]").forEach(colour);
  });
})();
