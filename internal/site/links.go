package site

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"adrbot/internal/decisionlog/record"
	"adrbot/internal/site/document"
	"adrbot/internal/site/picture"
	"adrbot/internal/text/files"
)

// links implements document.Links for one record.
type links struct {
	*builder
	from *page
	// err is the first failure to write an image.
	err error
}

// Link gives an address only if it is a page of the site, or is on the web or for mail.
func (l *links) Link(target string) document.Link {
	if label, isLabel := strings.CutPrefix(target, document.LabelScheme); isLabel {
		return l.toPage(l.from.Repo.targets[strings.ToLower(label)], "")
	}
	address, err := parseTarget(target)
	switch {
	case err != nil:
		return document.Link{}
	case address.Scheme == "mailto":
		return document.Link{URL: address.String()}
	case address.Scheme == "" && address.Host == "":
		return l.toFile(l.resolve(address.Path), address)
	case address.Scheme == "":
		address.Scheme = "https"
	}
	if address.Scheme != "https" && address.Scheme != "http" || address.Host == "" {
		return document.Link{}
	}
	if repo, file := l.onTheWeb(address); repo != nil && repo.byPath[file] != nil {
		return l.toPage(repo.byPath[file], address.Fragment)
	}
	return document.Link{URL: address.String()}
}

// parseTarget also takes a percent sign that escapes nothing, as browsers do.
func parseTarget(target string) (*url.URL, error) {
	target = strings.TrimSpace(target)
	if address, err := url.Parse(target); err == nil {
		return address, nil
	}
	return url.Parse(strings.ReplaceAll(target, "%", "%25"))
}

// resolve turns the path of a link into one from the repository's root.
func (l *links) resolve(file string) string {
	switch {
	case file == "":
		return l.from.record.Path
	case strings.HasPrefix(file, "/"):
		return path.Join(".", file[1:])
	}
	return path.Join(path.Dir(l.from.record.Path), file)
}

// onTheWeb finds the file that an address names on the main branch of one of
// the site's repositories. An address with a commit in it means that version, and stays.
func (l *links) onTheWeb(address *url.URL) (*repository, string) {
	home, rest, found := strings.Cut(address.Path, "/blob/")
	branch, file, _ := strings.Cut(rest, "/")
	if !found || !slices.Contains([]string{"HEAD", "main", "master", "trunk", "develop"}, branch) {
		return nil, ""
	}
	for _, repo := range l.repos {
		if strings.EqualFold(repo.Web, "https://"+address.Host+home) {
			return repo, file
		}
	}
	return nil, ""
}

func (l *links) toFile(file string, address *url.URL) document.Link {
	repo := l.from.Repo
	if entry := repo.byPath[file+"#"+strings.ToLower(address.Fragment)]; entry != nil {
		return l.toPage(entry, "")
	}
	if file == l.from.record.Path && address.Fragment != "" {
		return document.Link{URL: "#" + address.EscapedFragment()}
	}
	_, exists := files.Lookup(repo.Tree, file)
	other := repo.byPath[file]
	if other == nil && !exists {
		// The link is to a record's folder, to its page in another site, or to where it stood before.
		other = repo.byName[stem(file)]
	}
	switch {
	case other != nil:
		return l.toPage(other, address.Fragment)
	case repo.isListOfLog(file):
		return document.Link{URL: rootFrom(l.from.Name) + l.listOf(repo)}
	case repo.Web != "" && (exists || len(files.Under(repo.Tree, file)) > 0):
		suffix := url.URL{RawQuery: address.RawQuery, Fragment: address.Fragment}
		return document.Link{URL: repo.webURL("blob", file) + suffix.String()}
	}
	return document.Link{}
}

// isListOfLog reports whether a path is a log itself, or the front page of its folder.
func (r *repository) isListOfLog(file string) bool {
	for _, log := range r.Logs {
		if file == log.Dir || log.Dir != "." && path.Dir(file) == log.Dir && record.IsFrontPage(file) {
			return true
		}
	}
	return false
}

func (l *links) toPage(p *page, fragment string) document.Link {
	if p == nil {
		return document.Link{}
	}
	// Another repository's pages may be written already, so they cannot list this link.
	if p != l.from && p.Repo == l.from.Repo && !slices.Contains(l.from.mentions, p) {
		l.from.mentions = append(l.from.mentions, p)
	}
	address := url.URL{Path: rootFrom(l.from.Name) + p.Name, Fragment: fragment}
	return document.Link{URL: address.String(), Title: p.Title}
}

// Mention links the label of another record of the same log.
func (l *links) Mention(label string) document.Link {
	other := l.from.Repo.byLabel[logLabel{l.from.log, labelKey(label)}]
	if other == l.from {
		return document.Link{}
	}
	return l.toPage(other, "")
}

// copiedImage is the name of an image in the site, or why it has none.
type copiedImage struct {
	name string
	err  error
}

// Image copies an image of the record's own repository into the site.
func (l *links) Image(target string) string {
	address, err := parseTarget(target)
	if err != nil {
		return ""
	}
	repo, file := l.from.Repo, l.resolve(address.Path)
	if address.Scheme != "" || address.Host != "" {
		repo, file = l.onTheWeb(address)
	}
	if repo != l.from.Repo {
		return ""
	}
	repo.imagesMutex.Lock()
	defer repo.imagesMutex.Unlock()
	image, known := repo.images[file]
	if !known {
		image = l.copyImage(file)
		repo.images[file] = image
	}
	if image.err != nil {
		l.from.warn("the image %s is not shown: %v", file, image.err)
		return ""
	}
	return escapePath(rootFrom(l.from.Name) + image.name)
}

func (l *links) copyImage(file string) copiedImage {
	repo := l.from.Repo
	entry, listed := files.Lookup(repo.Tree, file)
	switch {
	case !listed:
		return copiedImage{err: errors.New("it is not a file of the repository")}
	case entry.Special:
		return copiedImage{err: errors.New("it is not a regular file")}
	}
	data, err := repo.ReadImage(file)
	if err != nil {
		return copiedImage{err: err}
	}
	data, extension, err := picture.Clean(data)
	if err != nil {
		return copiedImage{err: err}
	}
	// The digest of its path keeps apart the images that share a name.
	digest := sha256.Sum256([]byte(file))
	name := fmt.Sprintf("%s/images/%s-%x%s", repo.Dir, segment(strings.TrimSuffix(path.Base(file), path.Ext(file))), digest[:4], extension)
	if l.err == nil {
		l.err = l.out.Write(name, data)
	}
	return copiedImage{name: name}
}
