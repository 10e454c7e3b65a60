package adr

// AsRules returns the same text at tier D, for the marker blocks inside a file
// of a higher tier. It can be cited, and never quoted.
func (s *Source) AsRules() *Source {
	origin := s.origin
	origin.Tier = TierD
	return &Source{origin, s.doc}
}
