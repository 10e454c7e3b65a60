package reconcile

import (
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/claim"
	"adrbot/miner/internal/reason"
)

// traces is the supporting evidence, indexed by its words and by the change it names.
type traces struct {
	all   []adr.Trace
	index claim.Index
	// terms holds those of each trace's text, which is compared with many decisions.
	terms map[string][]string
}

func indexTraces(all []adr.Trace) traces {
	t := traces{slices.Clone(all), claim.Index{}, map[string][]string{}}
	slices.SortStableFunc(t.all, func(a, b adr.Trace) int {
		return strings.Compare(string(a.At.Origin.Date)+a.At.Origin.Name(), string(b.At.Origin.Date)+b.At.Origin.Name())
	})
	for i, trace := range t.all {
		t.terms[trace.Text] = claim.TextTerms(trace.Text)
		terms := slices.Concat(t.terms[trace.Text], claim.TextTerms(trace.Reason.Text()))
		t.index.Add(i, append(slices.Compact(slices.Sorted(slices.Values(terms))), claim.AnchorTerms(trace.Of)...))
	}
	return t
}

// near returns the traces of some kinds that may bear on a decision, oldest first.
func (t traces) near(d *decision, kinds ...adr.TraceKind) []adr.Trace {
	var found []adr.Trace
	for _, i := range t.index.Near(d.entry.Terms()) {
		if slices.Contains(kinds, t.all[i].Kind) {
			found = append(found, t.all[i])
		}
	}
	return found
}

// isAbout reports whether a trace names one of the decision's changes, or says the same.
func (t traces) isAbout(trace adr.Trace, d *decision) bool {
	if d.cites(trace.Of) {
		return true
	}
	if trace.Kind != adr.Shipped && words.Lower(choice.Bare(trace.Text)) == words.Lower(d.Title) {
		return true
	}
	if !d.entry.NamedBy(t.terms[trace.Text]) {
		return false
	}
	f := choice.Read(choice.ParseTitle(trace.Text).Text)
	return f.Form != "" && claim.Of(f.Claim()).Same(d.entry.Key)
}

// addSupport adds the changelog entry that reports a decision, and the reasons
// that a PRD gives for it.
func (t traces) addSupport(d *decision) {
	entries := t.near(d, adr.Shipped)
	if i := slices.IndexFunc(entries, func(entry adr.Trace) bool { return t.isAbout(entry, d) }); i >= 0 {
		// A changelog never predates a merge; it can only improve on a guess.
		var date adr.Date
		if d.Approximate || d.Date == "" {
			date = entries[i].At.Origin.Date
		}
		d.corroborate(entries[i].At, date)
	}
	arguments := t.near(d, adr.Argued)
	if len(arguments) == 0 || d.Why() == adr.Stated {
		return
	}
	topic := reason.About(d.Title, choice.Choice{Subject: d.Claim.Subject, Chosen: d.Claim.Chosen, Rejected: d.Claim.Rejected})
	for _, trace := range arguments {
		if against, ok := topic.Supports(trace.Reason.Text()); ok && d.entry.NamesAnOption(trace.Reason.Text()) {
			if d.Why() == adr.Unconfirmed {
				d.Reasons = nil
			}
			d.addReason(adr.Reason{Quote: trace.Reason, Against: against})
			d.corroborate(trace.At, "")
			d.addSignal("reason-in-prd", trace.At.Origin.Name())
		}
	}
}
