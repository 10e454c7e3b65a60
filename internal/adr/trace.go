package adr

// TraceKind says what a trace shows.
type TraceKind string

// The kinds of trace.
const (
	Shipped  TraceKind = "shipped"  // a changelog says that something was done
	Reverted TraceKind = "reverted" // a change was taken back
	Restored TraceKind = "restored" // and put back again
	Argued   TraceKind = "argued"   // a PRD gives a reason
	InUse    TraceKind = "in-use"   // the package or tool that a change chose is still there
	Removed  TraceKind = "removed"  // it has gone, and Reason states the fact
	// LoggedLater says that the record at the path in Text was written after the change in Of.
	LoggedLater TraceKind = "logged-later"
)

// Trace is evidence that raises no candidate itself, but bears on one that may
// be found elsewhere.
type Trace struct {
	Kind TraceKind `json:"kind"`
	At   Citation  `json:"at"`
	// Text is the changelog's entry, or the title of the change taken back.
	Text string `json:"text,omitempty"`
	// Subject is that of the commit that removed a package, a tool or a part.
	Subject string `json:"subject,omitempty"`
	// Of is the change that the trace is about, where it says.
	Of     Anchor `json:"of,omitzero"`
	Reason Quote  `json:"reason,omitzero"`
}
