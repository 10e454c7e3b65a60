// Searches the index that the Go package "search" builds. The index comes as
// scripts, since a page that is opened from disk may load those but may not fetch.
"use strict";

const adrbotSearch = (() => {
  const { root, index } = document.querySelector("main").dataset;
  const loads = new Map();
  const arrived = new Map();
  window.adrbotLoaded = (name, value) => arrived.set(name, value);

  // Loads one file of data, once. A load that failed is tried again next time.
  function load(name) {
    if (!loads.has(name)) {
      const script = document.createElement("script");
      script.src = `${root}assets/data/${name}.js?v=${index}`;
      const loading = new Promise((resolve, reject) => {
        script.onload = () => resolve(arrived.get(name));
        script.onerror = () => {
          loads.delete(name);
          reject(new Error(`${name}.js could not be loaded`));
        };
      });
      loads.set(name, loading);
      document.head.append(script);
    }
    return loads.get(name);
  }

  const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ς", "σ");
  const unspaced = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー`;
  const wordPattern = new RegExp(String.raw`([${unspaced}]+)|(?:(?![${unspaced}])[\p{L}\p{N}\p{M}])+`, "gu");

  // People type questions. These words count only when there are no others.
  const common = new Set(
    "a about an and are as at be by did do does for from how i in is it of on or our s that the this to use was we were what when where which who why with".split(" "),
  );

  // Cuts a query into terms. A term matches the words that start with its stem.
  function termsOf(query) {
    const terms = [];
    for (const [word, withoutSpaces] of fold(query).matchAll(wordPattern)) {
      const characters = [...word];
      if (withoutSpaces) {
        const pairs = characters.slice(1).map((second, i) => characters[i] + second);
        terms.push(...(pairs.length ? pairs : characters).map((pair) => ({ word: pair, stem: pair, unspaced: true })));
      } else {
        const kept = characters.slice(0, 40).join("");
        terms.push({ word: kept, stem: kept.match(/^([a-z]{4,}?)(?:ies|ing|es|ed|s|e|y)$/)?.[1] ?? kept, single: characters.length === 1 });
      }
    }
    // A last lone letter is most likely the start of a word that is being typed.
    const telling = terms.filter((term, i) => !common.has(term.word) && !(i > 0 && i === terms.length - 1 && /^[a-z]$/.test(term.word)));
    return telling.length ? telling : terms;
  }

  // A stem that is cut short would match too much: "state" is not "static".
  function matches(term, word) {
    if (term.single) return word === term.word;
    if (word.startsWith(term.word)) return true;
    return term.stem !== term.word && word.startsWith(term.stem) && /^(|ies|ied|ing|es|ed|s|e|y)$/.test(word.slice(term.stem.length));
  }

  const digits = new Uint8Array(128);
  [..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"].forEach((digit, value) => (digits[digit.charCodeAt(0)] = value));

  // Returns the weight of a term in each record, and how many records hold it.
  async function weigh(term, catalog) {
    const [first, second] = [...term.word].map((character) => character.codePointAt(0));
    const shard = await load(`words-${(first * 131 + (second ?? 0)) % catalog.shards}`);
    const weights = new Float32Array(catalog.records.length);
    let count = 0;
    for (const word in shard) {
      if (!matches(term, word)) continue;
      const closeness = word === term.word ? 1 : 0.7;
      const postings = shard[word];
      for (let at = 0, record = 0; at < postings.length; ) {
        for (let scale = 1, digit = 32; digit >= 32; scale *= 32) {
          digit = digits[postings.charCodeAt(at++)];
          record += (digit % 32) * scale;
        }
        if (weights[record] === 0) count++;
        weights[record] = Math.max(weights[record], closeness * digits[postings.charCodeAt(at++)]);
      }
    }
    return { weights, count };
  }

  // Scores each record. One that lacks a term scores zero. "missing" names the words that no record has.
  async function score(terms, catalog) {
    const total = catalog.records.length;
    const found = await Promise.all(terms.map((term) => weigh(term, catalog)));
    const scores = new Float32Array(total).fill(1);
    for (const { weights, count } of found) {
      const rarity = Math.log(1 + (total - count + 0.5) / (count + 0.5));
      for (let i = 0; i < total; i++) scores[i] = scores[i] && weights[i] && scores[i] + rarity * weights[i];
    }
    return { scores, missing: terms.filter((_, i) => found[i].count === 0).map((term) => term.word) };
  }

  // Finds where the terms stand in a text, as [start, end, term].
  function locate(text, terms) {
    const places = [];
    for (const match of text.matchAll(wordPattern)) {
      if (match[1]) {
        const characters = [...match[0]];
        for (let i = 0, at = match.index; i < characters.length; at += characters[i++].length) {
          const pair = characters[i] + (characters[i + 1] ?? "");
          const term = terms.find((term) => term.unspaced && fold(pair).startsWith(term.word));
          if (term) places.push([at, at + term.word.length, term]);
        }
        continue;
      }
      const word = /^[ -~]*$/.test(match[0]) ? match[0].toLowerCase() : fold(match[0]);
      const term = terms.find((term) => matches(term, word));
      if (term) places.push([match.index, match.index + match[0].length, term]);
    }
    return places;
  }

  // Returns the passage of a record that holds the most terms, or "".
  async function passage(record, terms, catalog) {
    const texts = await load(`text-${Math.floor(record / catalog.textsInFile)}`);
    let best = { worth: 0 };
    for (const line of texts[record % catalog.textsInFile].split("\n")) {
      const places = locate(line, terms);
      const held = new Set(places.map((place) => place[2])).size;
      // A sentence tells more than a heading does.
      const worth = held && held + (line.length > 60 ? 0.5 : 0);
      if (worth > best.worth) best = { worth, line, start: places[0][0] };
      if (worth > terms.length) break;
    }
    if (!best.line) return "";
    if (best.start < 70) return best.line.slice(0, 300);
    const space = best.line.indexOf(" ", best.start - 50);
    const from = space >= 0 && space < best.start ? space + 1 : best.start - 20;
    return "…" + best.line.slice(from, from + 300);
  }

  return { load, termsOf, score, locate, passage };
})();
