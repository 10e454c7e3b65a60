package notes

import (
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/tech"
)

// team matches the ways in which a project's people speak of themselves.
const team = `(?:we|(?:this|the|our) (?:\S+ )?(?:project|repo|repository|codebase|library|team))(?: have|'ve)? (?:\w+ly |now |always |only |also )?`

var (
	speaksForTeam = stating(`\b` + team + `(?:uses?|follows?|adheres? to|rel(?:y|ies) on|prefers?|chose|chosen|picked|decided|switched|moved|migrated|replaced|went|opted|settled|keeps?|stores?|standardi[sz]ed?)\b`)
	teamAdopts    = lazy.Regexp(`^` + team + `(?:uses?|follows?|adheres? to|rel(?:y|ies) on) `)
	handledWith   = lazy.Regexp(`^((?:\S+ ){1,3})(?:is|are) (?:managed|formatted|linted|versioned|enforced) (?:with|by|using|via) `)
	// fronted matches a purpose, a cause or a remark that stands before the statement.
	fronted = lazy.Regexp(`^(?:to|in order to|because|since|at|like)\s[^,;:]+,\s+(we|this project)\s`)
)

// adopted reads "We follow X" and "Releases are managed with X".
func adopted(statement string) (name, subject string) {
	statement = choice.Bare(statement)
	outline := words.Outline(statement)
	if at := teamAdopts().FindStringIndex(outline); at != nil {
		return choice.Option(statement[at[1]:])
	}
	if at := handledWith().FindStringSubmatchIndex(outline); at != nil {
		name, _ = choice.Option(statement[at[1]:])
		return name, strings.TrimSpace(statement[:at[3]])
	}
	return "", ""
}

// commonPlatforms are used by nearly every project, so naming one is no choice.
var commonPlatforms = words.NewSet("github gitlab git slack discord pull issues discussions english codeowners conduct")

// teamTool finds the team saying which tool or standard it has taken up.
func teamTool(it item) string {
	name, _ := adopted(it.statement)
	if name == "" && speaksForTeam(it) != "" {
		name = it.choice.Chosen
	}
	names := tech.In(name)
	switch {
	case slices.ContainsFunc(words.Split(name), func(word string) bool { return commonPlatforms[word] }) && !strings.Contains(name, " Actions"):
		return ""
	case len(names) > 0 && (names[0].Family != "language" || len(words.Stems(strings.TrimRight(name, "0123456789.x+ "))) > 1):
		return names[0].ID
	case len(names) > 0 || choice.States(name) || name != it.choice.Chosen:
		return ""
	}
	if first := strings.TrimPrefix(name, "the "); words.Capitalised(first) && !strings.HasPrefix(it.statement, first) {
		return name
	}
	return ""
}
