package learn

import "embed"

// Role is what a sentence of a description does for a record.
type Role int

// The roles.
const (
	Background  Role = iota // how things stood, or what was wrong
	Statement               // what was chosen, or what is good about it
	Consequence             // what follows from the choice
	Detail                  // true and harmless, and nobody would miss it
	Aside                   // what a maintainer would delete
	RoleCount
)

// Name is that of the role's model, and of its file.
func (r Role) Name() string {
	return "role-" + [RoleCount]string{"background", "statement", "consequence", "detail", "aside"}[r]
}

//go:embed weights/role-*.tsv
var roleFiles embed.FS

// roleModels each say whether a sentence has one role.
var roleModels = func() (models [RoleCount]func() *Model) {
	for role := range RoleCount {
		models[role] = lazily(func() string {
			file, _ := roleFiles.ReadFile("weights/" + role.Name() + ".tsv") // a test reads each
			return string(file)
		})
	}
	return models
}()

// RoleShares says how likely a sentence is to have each role. The shares add up to about [One].
func RoleShares(f Features) [RoleCount]int {
	vector := roleModels[0]().Vector(f) // they all know the same features
	var scores [RoleCount]int
	sum := 1
	for role, model := range roleModels {
		scores[role] = model().scoreOf(vector)
		sum += scores[role]
	}
	for role := range scores {
		scores[role] = scores[role] * One / sum
	}
	return scores
}
