package files

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// Encoding is how a file stores its text.
type Encoding uint8

// The encodings.
const (
	UTF8 Encoding = iota
	UTF16LE
	UTF16BE
	Windows1252
	// Unknown is any other encoding, and binary data.
	Unknown
)

// NotText says why a file of Unknown encoding is neither read nor edited.
const NotText = "is not UTF-8, UTF-16 or Windows-1252 text; save it as UTF-8"

// codecs keep a byte-order mark as a character, so that it is written back.
var codecs = map[Encoding]encoding.Encoding{
	UTF16LE:     unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
	UTF16BE:     unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	Windows1252: charmap.Windows1252,
}

// Decode turns the bytes of a file into text. Every file that adrbot reads
// passes through here. Encoding the text again gives the same bytes.
func Decode(stored string) File {
	file := File{Text: stored, Size: int64(len(stored)), Encoding: guessEncoding(stored)}
	codec, needed := codecs[file.Encoding]
	if !needed {
		return file
	}
	text, err := codec.NewDecoder().String(stored)
	again, fits := file.Encoding.encode(text)
	lossless := err == nil && fits && again == stored
	if !lossless || strings.Contains(text, "\x00") {
		file.Encoding = Unknown
		return file
	}
	file.Text = text
	return file
}

// narrowWords matches words at one byte a letter. In a UTF-16 file they mean
// that some program has appended UTF-8 to it.
var narrowWords = regexp.MustCompile(`[a-z]{3,} [a-z]{2,} [a-z]{2,} [a-z]{3,}`)

// strayZeros is how many NUL bytes a text may hold by accident.
const strayZeros = 2

func guessEncoding(stored string) Encoding {
	hasBOM := strings.HasPrefix(stored, "\xff\xfe") || strings.HasPrefix(stored, "\xfe\xff")
	switch {
	case hasBOM && narrowWords.MatchString(stored):
		return Unknown
	case hasBOM && stored[0] == 0xff:
		return UTF16LE
	case hasBOM:
		return UTF16BE
	case strings.Count(stored, "\x00") > strayZeros:
		return guessByteOrder(stored)
	case utf8.ValidString(stored):
		return UTF8
	case looksWestern(stored):
		return Windows1252
	}
	return Unknown
}

// guessByteOrder recognises UTF-16 that has no byte-order mark. Most of its
// characters are ASCII, which leaves every other byte zero.
func guessByteOrder(stored string) Encoding {
	var zeros [2]int
	for i := range len(stored) {
		if stored[i] == 0 {
			zeros[i%2]++
		}
	}
	half := len(stored) / 4
	switch {
	case zeros[1] > half:
		return UTF16LE
	case zeros[0] > half:
		return UTF16BE
	}
	return Unknown
}

// longestAccentRun is the most accents and curly quotes that stand together in
// a Western language. Cyrillic, Greek and East Asian encodings have longer runs.
const longestAccentRun = 3

// looksWestern tells Windows-1252 from other legacy encodings, and from UTF-8
// that has a damaged byte. Either would decode without an error, as nonsense.
func looksWestern(stored string) bool {
	run, longRuns, strayBytes, wholeCharacters := 0, 0, 0, 0
	for at := 0; at < len(stored); {
		r, width := utf8.DecodeRuneInString(stored[at:])
		at += width
		switch {
		case r < utf8.RuneSelf:
			run = 0
			continue
		case width > 1:
			wholeCharacters++
		default:
			strayBytes++
		}
		// A sign that repeats, as in a line of dashes, is not a word.
		if run == 0 || stored[at-1] != stored[at-2] {
			run += width
		}
		if run > longestAccentRun {
			longRuns++
		}
	}
	// In a long text, a few runs and a few valid sequences occur by chance.
	const chance = 50
	return (longRuns+wholeCharacters)*chance < strayBytes
}

// encode returns the bytes that store a text. It reports false if the encoding
// lacks one of the text's characters.
func (e Encoding) encode(text string) (stored string, fits bool) {
	codec, needed := codecs[e]
	if !needed {
		return text, true
	}
	stored, err := codec.NewEncoder().String(text)
	return stored, err == nil
}

// CanHold returns a *Refusal unless the file at a path can be given a new text
// in the encoding that it has.
func (f File) CanHold(path, text string) error {
	switch {
	case f.Size > MaxRead:
		return &Refusal{path, overLimit}
	case f.Encoding == Unknown:
		return &Refusal{path, NotText}
	case f.Encoding != Windows1252:
		return nil
	}
	for _, r := range text {
		if _, fits := charmap.Windows1252.EncodeRune(r); !fits {
			return &Refusal{path, fmt.Sprintf("is saved as Windows-1252, which has no %#U; save it as UTF-8", r)}
		}
	}
	stored, _ := f.Encoding.encode(text) // every character fits
	if Decode(stored).Text != text {
		return &Refusal{path, "is saved as Windows-1252, and would not read back as that; save it as UTF-8"}
	}
	return nil
}

// encodeForStorage returns the bytes that give the file a new text. A text that its
// encoding cannot hold, such as a person's own version of it, is stored as UTF-8.
func (f File) encodeForStorage(text string) string {
	stored, fits := f.Encoding.encode(text)
	if !fits || !utf8.ValidString(text) {
		return text
	}
	return stored
}
