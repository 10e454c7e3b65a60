// Package picture checks that a file is an image, and makes it safe to publish.
package picture

import (
	"bytes"
	"errors"
)

// MaxBytes is the size of the largest image that is published.
const MaxBytes = 16 << 20

// signatures are the bytes by which each format is known, and where they stand.
var signatures = []struct {
	extension string
	offset    int
	bytes     string
}{
	{".png", 0, "\x89PNG\r\n\x1a\n"},
	{".jpg", 0, "\xff\xd8\xff"},
	{".gif", 0, "GIF8"},
	{".webp", 8, "WEBP"},
	{".avif", 4, "ftypavif"},
}

// Clean returns the bytes to publish, and the extension that their format has.
// It goes by the content, since a file's name may say anything.
func Clean(data []byte) (cleaned []byte, extension string, err error) {
	if len(data) > MaxBytes {
		return nil, "", errors.New("it is over the limit of 16 MiB for an image")
	}
	for _, s := range signatures {
		if bytes.HasPrefix(data[min(s.offset, len(data)):], []byte(s.bytes)) {
			return data, s.extension, nil
		}
	}
	if !bytes.Contains(data, []byte("<svg")) {
		return nil, "", errNoImage
	}
	cleaned, err = cleanSVG(data)
	return cleaned, ".svg", err
}

var errNoImage = errors.New("it is not a PNG, JPEG, GIF, WebP, AVIF or SVG image")
