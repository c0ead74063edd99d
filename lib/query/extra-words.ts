import { matchesOf } from "@/lib/matches-of";
import { foldText } from "./fold-text";

/** Another spelling of a stretch of text, which the search index holds beside the text's own words. */
export interface ExtraWords {
  /** Folded already. */
  words: string;
  start: number;
  end: number;
}

export const APOSTROPHES = /['’‘ʼ`´]/g;
export const CONTRACTION = /['’](?:[dmst]|ll|re|ve)$/i;

const LONGEST_MAILBOX = 64;
const SHORTEST_ADDRESS_PART = 3;
const DATE = /^(?:\d{4}[./-]\d\d?[./-]\d\d?|\d\d?[./-]\d\d?[./-]\d{4})(?!\d)/;
/** Models and word processors write a number with any of Unicode's hyphens. */
const SEPARATORS = "\\s()./\\u2010-\\u2015\\u2212-";
/** A date ends its match, so that a phone number right after it has its own. */
const DIGIT_GROUPS = new RegExp(`${DATE.source.slice(1)}|\\d(?:[${SEPARATORS}]{0,3}\\d){2,}`, "g");
const WRITTEN_PHONE = new RegExp(`^\\+?[\\d${SEPARATORS}]+$`);
const COUNTRY_CODE = /^(?:[17]|2[07]|3[0-469]|4[013-9]|5[1-8]|6[0-6]|8[1246]|9[0-58]|\d{3})/;
const [SHORTEST_PHONE, LONGEST_PHONE] = [7, 15];
/** Longer ones are hashes and ids, whose digits mean nothing alone. */
const LONGEST_CODE = 20;
/** No text folds to this character, so only a search for a phone number meets these words. */
const PHONE_MARK = "§";
const LETTER = /[\p{L}\p{M}]/u;
const ALPHANUMERIC = /[a-z\d]/i;

/** What people type when they mean a part of `text`, and which its own words would not match. */
export function extraWords(text: string): ExtraWords[] {
  return addressTails(text).concat(numbers(text), withoutApostrophes(text));
}

/**
 * Spellings of one number differ at its start: a country code, a leading 0, an area code left out. So the index holds
 * its digits backwards, and a search asks for the start of that word.
 */
const phoneWord = (digits: string) => PHONE_MARK + [...digits.slice(-LONGEST_PHONE)].reverse().join("");

export const couldBeInPhone = (text: string) => WRITTEN_PHONE.test(text);

/** Null unless the text could be a phone number. */
export function soughtPhoneWord(text: string): string | null {
  if (!couldBeInPhone(text) || DATE.test(text)) return null;
  const digits = text.replace(/\D/g, "");
  const hasCountry = text.startsWith("+") || digits.startsWith("00") || /^1\d{10}$/.test(digits);
  const national = (hasCountry ? digits.replace(/^00/, "").replace(COUNTRY_CODE, "") : digits).replace(/^0/, "");
  return national.length >= SHORTEST_PHONE && national.length <= LONGEST_PHONE ? phoneWord(national) : null;
}

/** Addresses run names together (`mlopez@…`), so each is also indexed from every letter of its mailbox onwards. */
function addressTails(text: string): ExtraWords[] {
  const found: ExtraWords[] = [];
  const domain = /[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){1,8}/iy;
  for (let at = text.indexOf("@"); at >= 0; at = text.indexOf("@", at + 1)) {
    domain.lastIndex = at + 1;
    if (!domain.test(text)) continue;
    const end = domain.lastIndex;
    for (
      let start = reachBack(text, at, /[\p{L}\d_.+-]/u, LONGEST_MAILBOX) + 1;
      start <= at - SHORTEST_ADDRESS_PART;
      start++
    ) {
      if (/^[\p{L}\d]{2}/u.test(text.slice(start - 1, start + 1)))
        found.push({ words: foldText(text.slice(start, end)), start, end });
    }
  }
  return found;
}

function numbers(text: string): ExtraWords[] {
  const found: ExtraWords[] = [];
  for (const { 0: groups, index } of matchesOf(DIGIT_GROUPS, text)) {
    const mayBePhone = groups.length >= SHORTEST_PHONE && groups.length <= 3 * LONGEST_PHONE && !DATE.test(groups);
    const touchesLetter = /[a-z]/i.test(text.charAt(index - 1) + text.charAt(index + groups.length));
    if (!mayBePhone && !touchesLetter) continue;
    const from = reachBack(text, index, /[(+]/, 2);
    let digits = "";
    for (const { 0: group, index: offset } of matchesOf(/\d+/g, groups)) {
      const [start, end] = [index + offset, index + offset + group.length];
      if (touchesLetter && isInCode(text, start, end)) found.push({ words: group, start, end });
      // The 0 of `+44 (0)20` is not dialled.
      if (group !== "0" || text[end] !== ")") digits += group;
      // Another number may follow a phone number, so each group could be its last.
      if (mayBePhone && digits.length >= SHORTEST_PHONE) found.push({ words: phoneWord(digits), start: from, end });
    }
  }
  return found;
}

/** As in `INV5520417B` or `HAT136`, and not in a hash or in the `.429Z` of a time. */
function isInCode(text: string, start: number, end: number): boolean {
  const from = reachBack(text, start, ALPHANUMERIC, LONGEST_CODE);
  const rest = text.slice(from, start) + text.slice(end, reachOn(text, end, ALPHANUMERIC, LONGEST_CODE));
  if (rest === "" || rest.length + end - start > LONGEST_CODE || /\d\.$/.test(text.slice(from - 2, from))) return false;
  return end - start >= (/\d/.test(rest) ? 5 : 3);
}

/** A name comes with its neighbours, so that it is found within a phrase. Contractions are too many for that. */
function withoutApostrophes(text: string): ExtraWords[] {
  const found: ExtraWords[] = [];
  for (const { index } of matchesOf(APOSTROPHES, text)) {
    let [start, end] = [reachBack(text, index, LETTER, LONGEST_CODE), reachOn(text, index + 1, LETTER, LONGEST_CODE)];
    if (start === index || end === index + 1) continue;
    if (!CONTRACTION.test(text.slice(start, end))) {
      if (text[start - 1] === " ") start = reachBack(text, start - 1, LETTER, LONGEST_CODE);
      if (text[end] === " ") end = reachOn(text, end + 1, LETTER, LONGEST_CODE);
    }
    found.push({ words: foldText(text.slice(start, end).replace(APOSTROPHES, "")), start, end });
  }
  return found;
}

function reachBack(text: string, from: number, character: RegExp, most: number): number {
  let at = from;
  while (from - at < most && character.test(text.charAt(at - 1))) at--;
  return at;
}

function reachOn(text: string, from: number, character: RegExp, most: number): number {
  let at = from;
  while (at - from < most && character.test(text.charAt(at))) at++;
  return at;
}
