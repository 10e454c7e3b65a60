package lookup

import (
	"path"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/files"
	"adrbot/internal/text/prose"
)

// cited returns the files and folders that a record names. A name counts if the
// repository has it, or if it leads to one of the paths that were asked about,
// which may be new.
func (c *Catalog) cited(r *Record, asked []string) []string {
	var paths []string
	eachName(r.Text, func(name string, isCode bool) {
		found := c.resolve(r, name, isCode, asked)
		isEvidence := func(e adr.Evidence) bool { return e.Anchor.Path == found }
		if found != "" && !slices.Contains(paths, found) && !c.inLog(found) && !slices.ContainsFunc(r.Evidence, isEvidence) {
			paths = append(paths, found)
		}
	})
	return paths
}

// eachName visits the words of a text that could name a file: those with a slash
// or a dot inside, and those that open a code span.
func eachName(text string, visit func(name string, isCode bool)) {
	for at := 0; at < len(text); at++ {
		if text[at] != '/' && text[at] != '.' && text[at] != '`' {
			continue
		}
		word := nameAround(text, at+1)
		name := word.Of(text)
		isCode := strings.HasSuffix(text[:word.Start], "`") && word.End < len(text) && text[word.End] != ' '
		hasSign := strings.Contains(name, "/") || strings.Contains(strings.TrimSuffix(name, "."), ".")
		if name != "" && (hasSign || isCode) {
			visit(strings.Trim(strings.TrimRight(name, "."), "+"), isCode)
		}
		at = word.End - 1
	}
}

// nameAround returns the run of a name's characters on both sides of an offset.
func nameAround(text string, at int) prose.Span {
	word := prose.Span{Start: at, End: at}
	for word.Start > 0 && inName[text[word.Start-1]] {
		word.Start--
	}
	for word.End < len(text) && inName[text[word.End]] {
		word.End++
	}
	return word
}

var inName = func() (table [256]bool) {
	for _, b := range []byte("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./@+") {
		table[b] = true
	}
	for b := 0xc3; b <= 0xc5; b++ { // these open the accented Latin letters
		table[b] = true
	}
	for b := 0x80; b <= 0xbf; b++ {
		table[b] = true
	}
	return table
}()

// resolve finds the one path that a name stands for. A folder ends in a slash.
func (c *Catalog) resolve(r *Record, name string, isCode bool, asked []string) string {
	if strings.HasPrefix(name, "//") { // the rest of a web address
		return c.existing(pathInAddress(name), nil)
	}
	if strings.HasPrefix(name, "./") || strings.HasPrefix(name, "../") {
		if found := c.existing(path.Join(path.Dir(r.Path), name), asked); found != "" {
			return found
		}
	}
	isPlain := !strings.ContainsAny(name, "/.")
	name = path.Clean(strings.TrimPrefix(name, "/"))
	if found := c.existing(name, asked); found != "" {
		return found
	}
	if isPlain && !isTypeName(name) {
		return ""
	}
	if found := c.endingIn(name); found != "" || !isCode || strings.Contains(name, "/") {
		return found
	}
	module := strings.ReplaceAll(name, ".", "/") // as Python and Java write a path
	if found := c.existing(module+".py", nil); found != "" || isPlain {
		return found
	}
	return c.endingIn(module)
}

// pathInAddress returns the path in a forge's address of a file or a folder.
func pathInAddress(address string) string {
	for _, view := range []string{"/blob/", "/tree/"} {
		if _, rest, found := strings.Cut(address, view); found {
			_, file, _ := strings.Cut(rest, "/")
			return path.Clean(file)
		}
	}
	return "."
}

// existing returns the file or the folder at a path from the root, or "".
func (c *Catalog) existing(name string, asked []string) string {
	if name == "." {
		return ""
	}
	if _, isFile := files.Lookup(c.tree, name); isFile || slices.Contains(asked, name) {
		return name
	}
	folder := name + "/"
	if len(files.Under(c.tree, name)) > 0 || slices.ContainsFunc(asked, func(p string) bool { return strings.HasPrefix(p, folder) }) {
		return folder
	}
	return ""
}

// isTypeName reports whether a word is in camel case with a capital, as are the
// types that have a file of their own name.
func isTypeName(word string) bool {
	return word[0] >= 'A' && word[0] <= 'Z' && word[1:] != strings.ToLower(word[1:]) && word != strings.ToUpper(word)
}

// endingIn returns the only path that ends in a name, or "" if none or several do.
func (c *Catalog) endingIn(name string) string {
	if c.names == nil {
		c.names = byLastPart(c.tree)
	}
	found := ""
	for _, candidate := range c.names[path.Base(name)] {
		if strings.Contains(name, "/") && !strings.HasSuffix(strings.TrimSuffix(candidate, "/"), "/"+name) {
			continue
		}
		if found != "" {
			return ""
		}
		found = candidate
	}
	return found
}

// byLastPart files each path under its name, and a type's file under the type's too.
func byLastPart(tree files.Tree) map[string][]string {
	names := make(map[string][]string, len(tree.List()))
	previous := ""
	for _, entry := range tree.List() {
		folder, name := path.Split(entry.Path)
		names[name] = append(names[name], entry.Path)
		if typeName := strings.TrimSuffix(name, path.Ext(name)); typeName != name && typeName != "" && isTypeName(typeName) {
			names[typeName] = append(names[typeName], entry.Path)
		}
		// The list is sorted, so a folder is new unless the last file was inside it.
		for ; !strings.HasPrefix(previous, folder); folder, _ = path.Split(strings.TrimSuffix(folder, "/")) {
			names[path.Base(folder)] = append(names[path.Base(folder)], folder)
		}
		previous = entry.Path
	}
	return names
}
