package interview

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"adrbot/internal/conversation/command"
)

// maxPaths is how many paths a person can give one record.
const maxPaths = 20

// typedPath matches one path of a list. One with spaces goes between backticks.
var typedPath = regexp.MustCompile("`[^`\n]+`|[^\\s,;`]+")

// readPaths reads the text of `/adr set ROW paths`. "none" gives an empty list.
func readPaths(text string) ([]string, error) {
	if strings.EqualFold(strings.Trim(text, " ."), "none") {
		return []string{}, nil
	}
	typed := slices.DeleteFunc(typedPath.FindAllString(text, -1), func(word string) bool { return word == "and" || word == "-" })
	for i := range typed {
		typed[i] = strings.Trim(typed[i], "`")
	}
	return CleanPaths(typed)
}

// CleanPaths checks the folders, files or globs that a person says a record
// governs, and writes each from the repository's root. Its error is Markdown.
func CleanPaths(typed []string) ([]string, error) {
	var paths []string
	for _, given := range typed {
		clean := strings.TrimLeft(path.Clean(strings.ReplaceAll(strings.TrimSpace(given), `\`, "/")), "/")
		_, badGlob := path.Match(clean, "")
		switch {
		case clean == "" || clean == ".":
			clean = "**"
		case clean == ".." || strings.HasPrefix(clean, "../") || strings.Contains(given, "://"):
			return nil, fmt.Errorf("%s is not inside the repository", command.Shown(given))
		case badGlob != nil || len(clean) > maxName || strings.ContainsAny(clean, "`\n<>"):
			return nil, fmt.Errorf("%s is not a folder, a file or a glob", command.Shown(given))
		case strings.HasSuffix(given, "/"):
			clean += "/"
		}
		if !slices.Contains(paths, clean) {
			paths = append(paths, clean)
		}
	}
	if len(paths) == 0 {
		return nil, errors.New("no path is given")
	}
	if len(paths) > maxPaths {
		return nil, fmt.Errorf("a record takes at most %d paths", maxPaths)
	}
	return paths, nil
}
