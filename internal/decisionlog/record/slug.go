package record

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"adrbot/internal/text/prose"
)

// MaxSlug is the usual limit for a slug, in characters.
const MaxSlug = 60

// maxSlugBytes leaves room for a number in a file name of 255 bytes.
const maxSlugBytes = 200

var spelt = strings.NewReplacer("&", " and ", "++", "pp ", "'", "", "’", "",
	"ß", "ss", "æ", "ae", "œ", "oe", "ø", "o", "ł", "l", "đ", "d", "c#", "c-sharp", "f#", "f-sharp")

// Slug is the lower-case kebab of a title, cut at a word to at most limit
// characters. Latin letters lose their accents and other scripts are kept, so
// it is readable, and never empty.
func Slug(title string, limit int) string {
	words := strings.FieldsFunc(unaccented(spelt.Replace(strings.ToLower(prose.Plain(title)))), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) || unicode.Is(unicode.Variation_Selector, r)
	})
	if len(words) == 0 {
		return "decision"
	}
	fits := func(s string) bool { return utf8.RuneCountInString(s) <= limit && len(s) <= maxSlugBytes }
	slug := words[0]
	for _, word := range words[1:] {
		if !fits(slug + "-" + word) {
			break
		}
		slug += "-" + word
	}
	letters := []rune(slug)
	letters = letters[:min(len(letters), max(limit, 1))]
	for len(string(letters)) > maxSlugBytes {
		letters = letters[:len(letters)-1]
	}
	return string(letters)
}

func unaccented(s string) string {
	latin := false
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if !unicode.Is(unicode.Mn, r) {
			latin = unicode.Is(unicode.Latin, r)
		} else if latin {
			return -1
		}
		return r
	}, norm.NFD.String(s)))
}
