package adr

import (
	"path"
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
)

// maxClaimed is how many folders a record is given without being asked.
const maxClaimed = 2

// ClaimedFolders is [Folders] for a new record with some title, which states them as
// a fact. So it gives none unless the change plainly lives in one or two folders.
// The deleted files are among the changed ones.
func ClaimedFolders(title string, changed, deleted []string) []string {
	changed = slices.DeleteFunc(slices.Clone(changed), func(file string) bool { return IsRoutine(file) || sideProduct().MatchString(file) })
	isDeleted := map[string]bool{}
	for _, file := range deleted {
		isDeleted[file] = true
	}
	kept := slices.DeleteFunc(slices.Clone(changed), func(file string) bool { return isDeleted[file] })
	if onlyRemoves := 3*len(kept) < len(changed); onlyRemoves {
		return nil
	}
	return mainFolders(title, governed(title, kept))
}

// sideProduct matches the files that follow a change to something else: vendored
// modules, pinned requirements, tests' data and the notes of releases.
var sideProduct = lazy.Regexp(`^vendor/|(?:^|/)(?:requirements|testdata)/|/releases/.*\.(?:md|rst|txt)$`)

// fileKind says what a file is for.
type fileKind int

const (
	codeFile fileKind = iota
	testFile
	documentFile
	automationFile // it tells a service such as CI what to do
	settingsFile   // it stands at the root, and configures a tool for the whole repository
	copiedFile     // it is another project's
)

var (
	testPath     = lazy.Regexp(`(?i)(?:^|/)(?:tests?|testing|testsuite|__tests__|spec|e2e|fixtures|bench(?:es|marks)?|[\w-]+[_-]tests?)/`)
	documentPath = lazy.Regexp(`(?i)(?:^|/)(?:docs?|examples|demos?|samples|debug|website)/`)
	copiedPath   = lazy.Regexp(`(?i)(?:^|/)(?:_?vendor\w*|third[_-]party)/`)
	// rootSettings are matched against the names of files at the root.
	rootSettings = []string{".*", "*.toml", "*.ini", "*.cfg", "*.json", "*.yml", "*.yaml", "*.in", "*file", "*file.*", "*.config.*"}
)

func kindOf(file string) fileKind {
	folder, name := path.Split(file)
	switch {
	case folder == "" && matchesAny(rootSettings, name):
		return settingsFile
	case strings.HasPrefix(folder, "."):
		return automationFile
	case copiedPath().MatchString(folder):
		return copiedFile
	case testPath().MatchString(folder), matchesAny(companionFiles, name):
		return testFile
	case documentPath().MatchString(folder), MarkupOf(name) != "":
		return documentFile
	}
	return codeFile
}

// governed picks the files that a decision is about. It gives none if that is unclear.
func governed(title string, files []string) []string {
	of := map[fileKind][]string{}
	for _, file := range files {
		of[kindOf(file)] = append(of[kindOf(file)], file)
	}
	if kind, isNamed := subjectOf(title); isNamed {
		if 2*len(of[kind]) > len(files) {
			return of[kind]
		}
		return nil
	}
	// One test or page may only have had to follow a change to a manifest.
	const several = 3
	code := len(of[codeFile])
	for _, kind := range []fileKind{testFile, documentFile} {
		if code == 0 && len(of[kind]) >= several && isNearlyAll(len(of[kind]), files) {
			return of[kind]
		}
	}
	const manyMore = 5
	followsCompanions := manyMore*code < len(of[testFile])+len(of[documentFile])
	followsTools := code <= len(of[settingsFile])+len(of[automationFile])+len(of[copiedFile])
	if followsCompanions || followsTools || slices.ContainsFunc(of[settingsFile], setsRules) {
		return nil
	}
	return of[codeFile]
}

// setsRules reports whether settings at the root are of the kind that a linter or a formatter has.
func setsRules(file string) bool { return strings.HasPrefix(file, ".") }

var (
	aboutTests      = lazy.Regexp(`(?i)\b(?:tests?|testing|fixtures?|snapshots?|e2e)\b`)
	aboutDocuments  = lazy.Regexp(`(?i)\b(?:docs?|documentation|website|guide|examples)\b`)
	aboutAutomation = lazy.Regexp(`(?i)\b(?:ci|workflows?|(?:github|gh) actions|runners?|issue (?:\w+ )?templates?)\b`)
)

// subjectOf returns the kind of file that a title speaks of, if that is not code.
func subjectOf(title string) (fileKind, bool) {
	switch {
	case aboutAutomation().MatchString(title):
		return automationFile, true
	case aboutTests().MatchString(title):
		return testFile, true
	case aboutDocuments().MatchString(title):
		return documentFile, true
	}
	return codeFile, false
}

// mainFolders returns the one or two folders that hold nearly all of some files.
// A folder that was touched in passing is not one of them. If the title names
// such a folder, the count of files is no guide.
func mainFolders(title string, files []string) []string {
	var folders []string
	rest := slices.Clone(files)
	for _, folder := range sumUp(files) {
		outside := slices.DeleteFunc(slices.Clone(rest), func(file string) bool { return strings.HasPrefix(file, folder) })
		count := len(rest) - len(outside)
		isInPassing := 6*count < len(files) || count == 1 && len(files) > 1
		if strings.HasSuffix(folder, "/") && !isInPassing {
			folders, rest = append(folders, folder), outside
		}
	}
	if len(folders) > maxClaimed || !isNearlyAll(len(files)-len(rest), files) || namesAnother(title, folders, rest) {
		return nil
	}
	return folders
}

func isNearlyAll(count int, files []string) bool { return 10*count >= 9*len(files) }

// namesAnother reports whether a title names a folder that leads to some files, and to none of some folders.
func namesAnother(title string, folders, files []string) bool {
	said, claimed := strings.Fields(strings.ReplaceAll(title, "`", "")), strings.Split(strings.Join(folders, ""), "/")
	isNamed := func(name string) bool { return slices.Contains(said, name) && !slices.Contains(claimed, name) }
	return slices.ContainsFunc(files, func(file string) bool { return slices.ContainsFunc(strings.Split(path.Dir(file), "/"), isNamed) })
}
