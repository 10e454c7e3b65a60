package record

import (
	"path"
	"strconv"
	"strings"

	"adrbot/internal/adr"
)

// Name is a record's file name, taken apart. "ADR-007-use-pgx.md" has the
// prefix "ADR-", the digits "007", the separator "-" and the slug "use-pgx".
type Name struct {
	Prefix    string
	Digits    string // empty unless the name holds a number
	Number    int
	Letter    string   // the "a" of "0007a"
	Part      string   // the "-02" of "412-02"
	Date      adr.Date // of a dated name
	Stamp     string   // the date as the name writes it, when that stands in for a number
	Separator string
	Slug      string
	// Tail is the extension, or "/README.md" for a record that is a folder.
	Tail string
}

// Label is the number as the name writes it.
func (n Name) Label() string { return n.Prefix + n.Digits + n.Letter + n.Part + n.Stamp }

// Numbered reports whether the name holds a number.
func (n Name) Numbered() bool { return n.Digits != "" }

// String puts the name together again.
func (n Name) String() string { return n.Label() + n.Separator + n.Slug + n.Tail }

// maxDigits keeps a number within an int everywhere, and timestamps out.
const maxDigits = 7

// ReadName takes apart the name of the file at a path. A README or index page
// goes by its folder's name, if that holds a number or a date.
func ReadName(file string) Name {
	base, ext := path.Base(file), path.Ext(file)
	stem := strings.TrimSuffix(base, ext)
	if IsFrontPage(file) || recordWords[strings.ToLower(stem)] {
		if n := readStem(path.Base(path.Dir(file))); n.namesRecordFolder() {
			n.Tail = "/" + base
			return n
		}
	}
	n := readStem(stem)
	n.Tail = ext
	return n
}

// Inner reads the number or the date that opens a name's slug, as in
// "2026-03-02_007-use-pgx". Whether that is more than a part of the slug, as it
// is not in "0007-12-factor", only the log's other names can tell.
func (n Name) Inner() (inner Name, found bool) {
	if n.Slug == "" || !isDigit(n.Slug[0]) {
		return Name{}, false
	}
	inner = readStem(n.Slug)
	inner.Tail = n.Tail
	return inner, inner.Label() != "" && inner.Letter == ""
}

// namesRecordFolder tells "0007-use-pgx" from a year's or a category's folder.
func (n Name) namesRecordFolder() bool {
	hasSerialNumber := len(n.Digits) >= 3 && (n.Slug != "" || n.Digits[0] == '0')
	return n.Date != "" || n.Prefix != "" || hasSerialNumber
}

// IsFrontPage reports whether a file is its folder's README or index page.
func IsFrontPage(file string) bool {
	stem := strings.TrimSuffix(path.Base(file), path.Ext(file))
	return strings.EqualFold(stem, "readme") || strings.EqualFold(strings.TrimPrefix(stem, "_"), "index")
}

func readStem(stem string) Name {
	at := strings.IndexFunc(stem, func(r rune) bool { return '0' <= r && r <= '9' })
	if at < 0 {
		return Name{Slug: stem}
	}
	n, rest := Name{Prefix: stem[:at]}, stem[at:]
	n.Date, n.Stamp = readStamp(rest)
	if n.Date != "" {
		rest = rest[len(n.Stamp):]
	} else {
		n.Digits = leading(rest, decimal)
		rest = rest[len(n.Digits):]
		isLoneLetter := rest != "" && isLetter(rest[0]) && (len(rest) == 1 || strings.IndexByte(separators, rest[1]) >= 0)
		if isLoneLetter && len(n.Digits) > 1 {
			n.Letter, rest = rest[:1], rest[1:]
		}
	}
	n.Separator = leading(rest, separators)
	n.Slug = rest[len(n.Separator):]
	digitsOpenWord := n.Separator == "" && n.Slug != "" && isLetter(n.Slug[0])
	if len(n.Digits) > maxDigits || digitsOpenWord || !isPrefix(n.Prefix, n.Digits) {
		return Name{Slug: stem}
	}
	n.Number, _ = strconv.Atoi(n.Digits) // zero in a dated scheme
	return n
}

const (
	decimal    = "0123456789"
	separators = "-_. "
)

// readStamp reads the date that starts a name, with or without separators.
func readStamp(s string) (date adr.Date, stamp string) {
	hasDateSeparators := len(s) >= 10 && s[4] == s[7] && strings.IndexByte(separators, s[4]) >= 0
	switch digits := leading(s, decimal); {
	case len(digits) == 8:
		date, stamp = makeDate(s[:4], s[4:6], s[6:8]), digits
	case len(digits) == 4 && hasDateSeparators && len(leading(s[8:], decimal)) == 2:
		date, stamp = makeDate(s[:4], s[5:7], s[8:10]), s[:10]
	}
	if date == "" {
		return "", ""
	}
	return date, stamp
}

// isPrefix tells "ADR-7" and "api-007" from "use-java-17".
func isPrefix(prefix, digits string) bool {
	if prefix == "" {
		return true
	}
	words := strings.FieldsFunc(prefix, func(r rune) bool { return strings.ContainsRune(separators+"#", r) })
	if len(words) == 0 || len(words) > 4 {
		return false
	}
	if recordWords[strings.ToLower(words[len(words)-1])] {
		return true
	}
	padded := len(digits) >= 3 && digits[0] == '0'
	return padded || len(digits) >= 3 && prefix == strings.ToUpper(prefix)
}

// leading returns the run of bytes from set that starts s.
func leading(s, set string) string {
	i := 0
	for i < len(s) && strings.IndexByte(set, s[i]) >= 0 {
		i++
	}
	return s[:i]
}

func isLetter(b byte) bool { return b|0x20 >= 'a' && b|0x20 <= 'z' }

func isDigit(b byte) bool { return b >= '0' && b <= '9' }
