package adr

// Draft is a record that a person has asked for and that has no number yet.
type Draft struct {
	// Candidate holds the content, with people's answers applied. On a supersession, its
	// Record is the one superseded.
	Candidate Candidate `json:"candidate"`
	Status    Status    `json:"status"`
	// Retitled says that a person worded the title, so the record states the decision in those words.
	Retitled bool `json:"retitled,omitempty"`
	// Arranged says that a person has placed some passages, and so has seen and kept the others.
	Arranged bool `json:"arranged,omitempty"`
	// Framework is the template asked for by name, if any.
	Framework string `json:"framework,omitempty"`
	// Sections holds what people gave for other sections of the template, by
	// the section's name in lower-case kebab.
	Sections map[string]Quote `json:"sections,omitempty"`
	// AlsoSupersedes are the further records that it replaces.
	AlsoSupersedes []Ref `json:"also_supersedes,omitempty"`
	// WhyNow says why a superseded decision changed when it did.
	WhyNow Quote `json:"why_now,omitzero"`
	// By is who asked for the record. They confirmed any reason from a commit
	// message, and did not remember one that is missing.
	By Person `json:"by"`
}

// Supersedes lists every record that the draft replaces.
func (d Draft) Supersedes() []Ref {
	if d.Candidate.Record == nil {
		return nil
	}
	return append([]Ref{*d.Candidate.Record}, d.AlsoSupersedes...)
}
