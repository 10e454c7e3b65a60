package content

import (
	"regexp"
	"strings"

	"adrbot/internal/text/prose"
)

// maxNameWords is the length beyond which an option is a description.
const maxNameWords = 8

var (
	// picking is a verb that only says that what follows was chosen.
	picking  = regexp.MustCompile(`(?i)^(?:we(?: will|'ll)? )?(?:use|adopt|choose|chose|pick|prefer|go with|(?:switch|move|migrate) to) +`)
	denial   = regexp.MustCompile(`^(?:not to|to have no) `)
	codeSpan = regexp.MustCompile("`[^`]+`")
	// ordinary matches an opening whose capital only starts a sentence.
	ordinary = regexp.MustCompile(`^(?:An?|The|One|Two|Our|No|Plain|Manual|Separate|Single|Custom|Raw|Local|` +
		`Managed|Hosted|Shared|Signed|Embedded|Generated|Vendored|Dedicated|Distributed|Centrali[sz]ed|Stored|Nested|Fixed|Pinned) +\p{Ll}`)
	// clause matches what would not read as the object of "chose": an order, a
	// verb (but not "-ing") with its object, or a sentence.
	clause = regexp.MustCompile(`(?i)^(?:we|i|it|they|do|don['’]t|never|always|only|just|not|in|at|on|under|via|` +
		`add|allow|avoid|ban|create|define|delete|deploy|disable|drop|embed|enable|enforce|expose|extract|generate|give|` +
		`have|implement|introduce|keep|leave|let|make|migrate|move|pin|publish|put|reject|remove|rename|replace|require|` +
		`retain|rewrite|run|send|serve|ship|skip|standardi[sz]e|stay|stick|stop|store|switch|take|treat|upgrade|use|wrap|write) ` +
		`|^\S*[^g ] (?:the|an?|all|every|each|our|everything|it|them)\b` +
		`| (?:is|are|was|were|will|should|must|can|cannot|has|have|over|instead of|rather than|because) ` +
		`|[.!?;:,] |[!?]$`)
)

// choice is the sentence that opens the decision. The miner reads it back.
func (c *Content) choice() string {
	chosen := c.object(c.draft.Candidate.Claim.Chosen)
	switch title := c.draft.Candidate.Title; {
	case chosen != "":
	case picking.MatchString(title):
		chosen = c.object(title)
	default:
		chosen = "“" + c.phrase(title) + "”"
	}
	var rejected []string
	for _, option := range c.rejected() {
		// "Not to use X" has said what lost, and "over X" would turn it round.
		if !denial.MatchString(chosen) || !strings.Contains(essence(chosen), essence(option)) {
			rejected = append(rejected, c.object(option))
		}
	}
	if len(rejected) == 0 {
		return "We chose " + chosen + "."
	}
	return "We chose " + chosen + " over " + list(rejected) + "."
}

// rejected lists the options that lost, each once.
func (c *Content) rejected() []string {
	var options []string
	seen := map[string]bool{}
	for _, option := range c.draft.Candidate.Claim.Rejected {
		if key := essence(option); c.phrase(option) != "" && !seen[key] {
			options, seen[key] = append(options, option), true
		}
	}
	return options
}

// phrase makes a part of the claim safe inside a sentence.
func (c *Content) phrase(text string) string {
	return c.inline(strings.TrimRight(text, ".,;: \t\r\n"), c.draft.Candidate.Primary.Origin)
}

// object words an option so that it can follow "chose" or "over". Whatever is
// not a name goes in quotation marks, inside which anything reads as one.
func (c *Content) object(option string) string {
	whole := c.phrase(option)
	name := picking.ReplaceAllString(whole, "")
	plain := prose.Plain(codeSpan.ReplaceAllString(name, "code"))
	length := len(strings.Fields(plain))
	switch {
	case strings.HasPrefix(strings.TrimPrefix(plain, "not "), "to ") && !strings.Contains(plain, " over "):
	case clause.MatchString(plain) || length > maxNameWords:
		return "“" + whole + "”"
	case ordinary.MatchString(name):
		return strings.ToLower(name[:1]) + name[1:]
	case length > 1 && capitalised(name) && essence(name) == essence(c.draft.Candidate.Title):
		return "“" + whole + "”"
	}
	return name
}
