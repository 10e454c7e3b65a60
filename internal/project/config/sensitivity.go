package config

// Sensitivity says how readily something is taken for a decision.
type Sensitivity int

// The sensitivities. A higher one finds more decisions, and raises more that are none.
const (
	Normal Sensitivity = iota
	Low
	High
)

func (s Sensitivity) String() string { return [...]string{"normal", "low", "high"}[s] }

// DecisionLabels returns the labels that mark a pull request as a decision.
func (c Config) DecisionLabels() []string {
	if c.Labels == nil {
		return []string{"adr", "decision"}
	}
	return c.Labels
}
