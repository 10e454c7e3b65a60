// Filters and searches the list. The page comes with its first rows, for readers
// without scripts; this replaces them from the catalog. Records' words only ever
// enter the page as text nodes.
"use strict";

(async () => {
  const main = document.querySelector("main");
  const rows = main.querySelector(".rows");
  const tally = main.querySelector("[role=status]");
  const field = main.querySelector("[name=q]");
  const control = (name) => main.querySelector(`[name=${name}]`);
  const rowsAtOnce = 20;
  main.querySelector("form").addEventListener("submit", (event) => event.preventDefault());

  let catalog;
  try {
    catalog = await adrbotSearch.load("catalog");
  } catch (error) {
    tally.textContent += `. Search and filters do not work, since ${error.message}.`;
    return;
  }
  const records = catalog.records.map(([repo, name, place, label, title, summary, status, statusWords, date, day, replacedBy, gap], id) => {
    const [dir] = catalog.repos[repo];
    return { id, repo: dir, place, name: dir + name, label, title, summary, status, statusWords, date, day, replacedBy, gap, year: date.slice(0, 4) || "none" };
  });
  const newestFirst = [...records].sort((a, b) => (a.date === b.date ? b.id - a.id : a.date < b.date ? 1 : -1));
  const years = [...new Set(newestFirst.map((record) => record.year))];
  const facets = {
    repo: catalog.repos,
    status: catalog.statuses.filter(([status]) => records.some((record) => record.status === status)),
    year: years.map((year) => [year, year === "none" ? "No date" : year]),
  };
  const several = catalog.repos.length > 1;

  // The address holds the whole state, so that a search can be shared and returned to.
  const defaults = { q: "", repo: several ? main.dataset.repo : "", status: "", year: "", gap: "", order: "" };
  const given = new URLSearchParams(location.search);
  const state = Object.fromEntries(Object.entries(defaults).map(([name, value]) => [name, given.get(name) ?? value]));
  state.q = field.value || state.q; // someone may have typed while the catalog was loading
  field.value = state.q;

  let found = [];
  let terms = [];
  let shown = 0;
  let turn = 0;

  let remembering;
  function remember() {
    clearTimeout(remembering);
    const query = new URLSearchParams(Object.entries(state).filter(([name, value]) => value !== defaults[name])).toString();
    // Some browsers refuse this on disk, or when it comes too often. The list works without it.
    try {
      history.replaceState({ shown, top: scrollY }, "", location.pathname + (query && "?" + query));
    } catch {}
  }

  function element(tag, className, ...children) {
    const made = document.createElement(tag);
    if (className) made.className = className;
    made.append(...children);
    return made;
  }

  function marked(text) {
    const pieces = [];
    let from = 0;
    for (const [start, end] of terms.length ? adrbotSearch.locate(text, terms) : []) {
      pieces.push(text.slice(from, Math.max(start, from)), element("mark", "", text.slice(Math.max(start, from), end)));
      from = end;
    }
    return [...pieces, text.slice(from)];
  }

  // A row's passage is loaded when the row comes into view.
  const passages = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting) continue;
      passages.unobserve(target);
      adrbotSearch.passage(Number(target.dataset.record), terms, catalog).then(
        (passage) => passage && target.isConnected && target.replaceChildren(...marked(passage)),
        () => {}, // the summary stays
      );
    }
  });

  // This makes the same row as templates/list.html does.
  function rowOf(record) {
    const link = element("a", "", ...marked(record.title));
    link.href = main.dataset.root + encodeURI(record.name);
    const summary = element("p", "summary", ...marked(record.summary));
    const held = new Set(adrbotSearch.locate(record.summary, terms).map((place) => place[2]));
    if (held.size < terms.length) {
      summary.dataset.record = record.id;
      passages.observe(summary);
    }
    const meta = element("p", "meta", element("span", `status ${record.status}`, record.statusWords));
    if (record.replacedBy) meta.append(" ", element("span", "by", `by ${record.replacedBy}`));
    if (record.date) meta.append(" ", element("time", "", record.day));
    meta.append(" ", element("span", "where", record.place && element("span", "repo", record.place), " ", element("span", "label", record.label)));
    if (record.gap) meta.append(" ", element("span", "gap", "reason not stated"));
    return element("article", `row is-${record.status}`, element("h3", "", link), summary, meta);
  }

  function headingOf(record) {
    if (!record || terms.length) return "";
    if (state.order === "number") return record.place;
    return record.date.slice(0, 4) || (found[0].date && "No date");
  }

  const more = element("button", "more", "Show more");
  function showMore(count = rowsAtOnce) {
    for (const record of found.slice(shown, shown + count)) {
      if (headingOf(record) !== headingOf(found[shown - 1])) rows.append(element("h2", "", headingOf(record)));
      rows.append(rowOf(record));
      shown++;
    }
    more.hidden = shown === found.length;
  }

  function passes(record, exceptFacet) {
    if (state.gap && !record.gap) return false;
    for (const name in facets) {
      if (name !== exceptFacet && state[name] && record[name] !== state[name]) return false;
    }
    return true;
  }

  // Each choice says how many records it would leave.
  function showFacets(matching) {
    for (const [name, choices] of Object.entries(facets)) {
      const select = control(name);
      if (!select) continue;
      const counts = new Map([["", 0]]);
      for (const record of matching) {
        if (!passes(record, name)) continue;
        counts.set(record[name], (counts.get(record[name]) ?? 0) + 1).set("", counts.get("") + 1);
      }
      choices.forEach(([value, words], i) => {
        const option = select.options[i + 1] ?? select.appendChild(new Option("", value));
        option.text = `${words} (${counts.get(value) ?? 0})`;
      });
      select.value = state[name];
      select.classList.toggle("set", state[name] !== "");
      if (name === "repo") showRepositories(counts);
    }
    control("gap").checked = state.gap !== "";
    control("order").value = state.order;
    control("order").hidden = terms.length > 0;
    main.querySelector(".clear").hidden = !(state.q || state.repo || state.status || state.year || state.gap);
  }

  function showRepositories(counts) {
    main.querySelector("h1").textContent = catalog.repos.find(([dir]) => dir === state.repo)?.[1] ?? "Decisions";
    for (const link of main.querySelectorAll(".repos a")) {
      const count = counts.get(link.dataset.repo) ?? 0;
      link.setAttribute("aria-current", link.dataset.repo === state.repo);
      link.classList.toggle("empty", count === 0);
      link.querySelector("small").textContent = count.toLocaleString("en");
    }
  }

  function tallyOf(matching, missing) {
    const count = `${found.length.toLocaleString("en")} ${found.length === 1 ? "record" : "records"}`;
    if (found.length) return terms.length ? `${count}, best match first` : count;
    if (missing.length) return `No record has ${missing.map((word) => `“${word}”`).join(" or ")}.`;
    if (matching.length) return "No record passes these filters.";
    return terms.length ? "No record has all of these words." : "The log has no records yet.";
  }

  async function update(count) {
    const mine = ++turn;
    const wanted = adrbotSearch.termsOf(state.q);
    let matching = state.order === "number" ? records : newestFirst;
    let missing = [];
    main.setAttribute("aria-busy", "true");
    if (wanted.length) {
      const result = await adrbotSearch.score(wanted, catalog).catch((error) => ({ error }));
      if (mine !== turn) return; // a later key has overtaken this search
      if (result.error) {
        tally.textContent = `The search failed, since ${result.error.message}.`;
        main.removeAttribute("aria-busy");
        return;
      }
      // Of two equal matches, the one that is still in force comes first.
      const rank = (record) => result.scores[record.id] * (/^(superseded|deprecated|rejected)$/.test(record.status) ? 0.85 : 1);
      const ranks = Float32Array.from(records, (record) => result.scores[record.id] && rank(record));
      matching = newestFirst.filter((record) => ranks[record.id] > 0).sort((a, b) => ranks[b.id] - ranks[a.id]);
      missing = result.missing;
    }
    terms = wanted;
    found = matching.filter((record) => passes(record));
    shown = 0;
    passages.disconnect();
    rows.replaceChildren();
    showMore(count);
    showFacets(matching);
    tally.textContent = tallyOf(matching, missing);
    tally.classList.toggle("nothing", found.length === 0);
    main.removeAttribute("aria-busy");
  }

  function change(values) {
    Object.assign(state, values);
    // Changing the address costs as much as a search, so it waits for a pause in the typing.
    clearTimeout(remembering);
    remembering = setTimeout(remember, 250);
    update();
  }

  field.addEventListener("input", () => change({ q: field.value }));
  for (const select of main.querySelectorAll("select")) select.addEventListener("change", () => change({ [select.name]: select.value }));
  control("gap").addEventListener("change", (event) => change({ gap: event.target.checked ? "yes" : "" }));
  control("gap").parentElement.hidden = !records.some((record) => record.gap);
  main.querySelector(".clear").addEventListener("click", () => {
    field.value = "";
    change({ q: "", repo: "", status: "", year: "", gap: "" });
    field.focus();
  });
  for (const link of main.querySelectorAll(".repos a")) {
    link.addEventListener("click", (event) => {
      if (event.metaKey || event.ctrlKey || event.shiftKey) return;
      event.preventDefault();
      change({ repo: link.dataset.repo });
      scrollTo(0, 0);
    });
  }

  // The arrows move between the search field and the rows, and Enter opens the best match.
  main.addEventListener("keydown", (event) => {
    const stops = [field, ...rows.querySelectorAll("a")];
    const at = stops.indexOf(event.target);
    if (at < 0 || event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops[at + step]?.focus();
    }
    // On a phone, Enter only puts the keyboard away.
    if (event.key === "Enter" && at === 0 && matchMedia("(pointer: coarse)").matches) field.blur();
    else if (event.key === "Enter" && at === 0 && terms.length && !main.hasAttribute("aria-busy")) stops[1]?.click();
  });

  main.querySelector(".pager").replaceChildren(more);
  more.addEventListener("click", () => {
    const first = shown;
    showMore();
    rows.querySelectorAll("a")[first]?.focus();
  });
  rows.addEventListener("click", remember);

  // Coming back from a record, the reader finds the list as it was left.
  const left = history.state;
  const skipped = Number(main.dataset.skipped);
  await update(Math.max(left?.shown ?? 0, skipped + rowsAtOnce));
  if (left?.top) scrollTo(0, left.top);
  else if (skipped) rows.querySelectorAll(".row")[skipped]?.scrollIntoView();
  if (given.has("q") && !left) field.focus();

  // The list grows as the reader nears its end. Observing anew asks again whether the end is still near.
  function growList(entries) {
    if (!entries.at(-1).isIntersecting) return;
    showMore();
    ending.unobserve(more);
    ending.observe(more);
  }
  const ending = new IntersectionObserver(growList, { rootMargin: "600px" });
  ending.observe(more);
  main.classList.add("ready");
})();
