package logdir

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/words"
)

var (
	docsFolders  = words.NewSet("doc docs documentation dokumentation wiki")
	docsWrappers = words.NewSet("architecture design site website content src")
	// foreignFolders hold other people's files, copies, a site's page templates, or files that only show what a log looks like.
	foreignFolders = words.NewSet("node_modules vendor third_party third-party thirdparty site-packages bower_components .venv venv .git " +
		"_templates .templates testdata fixtures __fixtures__ test tests __tests__ e2e-tests integration-tests templates template skeleton skills commands versioned_docs i18n " +
		"archetypes layouts _layouts _includes partials themes issue_template pull_request_template discussion_template")
	// seriesFolders hold numbered or dated files that are something else.
	seriesFolders = words.NewSet("_posts posts blog blogs news migrations migration migrate changelog changelogs changes .changeset changelog.d newsfragments " +
		"releases release-notes releasenotes meetings minutes meeting-notes rfc rfcs proposals keps peps eips specs plans tasks issues " +
		"tutorial tutorials lessons chapters exercises handoff handoffs handover incidents postmortems")
	// asideFolders stand in a log and hold no records.
	asideFolders = words.NewSet("assets images img figures diagrams attachments templates template _templates media static")
	// archiveFolders share the sequence of the folder above.
	archiveFolders = words.NewSet("archive archived _archive legacy old superseded deprecated retired accepted proposed rejected draft drafts")

	logWords = words.NewSet("adr adrs madr madrs decisions decisionlog decisionrecords architecturedecisions " +
		"entscheidungen architekturentscheidungen decisiones decisoes decisões décisions decisioni beslissingen") //nolint:misspell // Spanish
	logQualifiers = words.NewSet("architecture architectural arch design technical tech engineering project product any key docs doc " +
		"record records log logs register journal de arquitectura arquitetura")
	templateWords      = words.NewSet("template templates vorlage plantilla modelo modele modèle skeleton テンプレート")
	templateQualifiers = words.NewSet("adr madr decision record architecture architectural md markdown short long full minimal bare simple new blank example " +
		"n nn nnn nnnn x xx xxx xxxx yyyy mm dd yyyymmdd")
	placeholders = words.NewSet("nnn nnnn xxx xxxx yyyy yyyymmdd")
)

// wordsOf cuts "01_ArchitectureDecisionLog" into architecture, decision and log.
func wordsOf(name string) []string {
	isGap := func(r rune) bool { return !unicode.IsLetter(r) }
	if strings.ToLower(name) == name {
		return strings.FieldsFunc(name, isGap)
	}
	var spaced strings.Builder
	var last rune
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(last) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		last = r
	}
	return strings.FieldsFunc(spaced.String(), isGap)
}

// namesLog reports whether a folder's or a file's name says that it is a log.
// "decision-records" does; "decision-tree" and "adr-tools" do not.
func namesLog(name string) bool {
	lower := strings.ToLower(name)
	if !strings.Contains(lower, "adr") && !strings.Contains(lower, "cis") && !strings.Contains(lower, "ent") && !strings.Contains(lower, "bes") {
		return false
	}
	all := wordsOf(name)
	says := false
	for i, word := range all {
		switch {
		case logWords[word], word == "decision":
			says = true
		case !logQualifiers[word] && (says || i > 0):
			return false // only its first word may be the project's own
		}
	}
	return says
}

func namesTemplate(file string) bool {
	all := wordsOf(strings.TrimSuffix(path.Base(file), path.Ext(file)))
	opensWithPlaceholder := len(all) > 0 && placeholders[all[0]]
	hasOneAfterADR := len(all) > 1 && all[0] == "adr" && placeholders[all[1]]
	if opensWithPlaceholder || hasOneAfterADR {
		return true
	}
	if !slices.ContainsFunc(all, func(word string) bool { return templateWords[word] }) {
		return false
	}
	name := record.ReadName(file)
	if name.Date == "" && (name.Number == 0 || strings.Trim(name.Digits, "9") == "" && len(name.Digits) > 2) {
		return true
	}
	return !slices.ContainsFunc(wordsOf(name.Slug), func(word string) bool { return !templateWords[word] && !templateQualifiers[word] })
}

const (
	ledgerName   = "0000-not-logged.md"
	ledgerSuffix = "-not-logged.md"
)

func namesLedger(file string) bool {
	return len(file) > len(ledgerSuffix) && strings.EqualFold(file[len(file)-len(ledgerSuffix):], ledgerSuffix) && record.ReadName(file).Number == 0
}

// series reduces a prefix to what tells one sequence from another, so that
// "ADR-007" and "0008" are in the same one, and "API-001" is not.
func series(prefix string) string {
	if prefix == "" {
		return ""
	}
	return strings.Join(slices.DeleteFunc(wordsOf(prefix), func(word string) bool { return word == "adr" || word == "decision" }), "-")
}

func saysADR(prefix string) bool { return prefix != "" && slices.Contains(wordsOf(prefix), "adr") }
