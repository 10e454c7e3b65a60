package command

// SaysNothing reports whether an answer to "why?" gives no reason: it is empty,
// says that nobody knows, or only says where to look.
func SaysNothing(answer string) bool {
	answer = normalized(answer)
	return answer == "" || notKnown().MatchString(answer) || pointsAtSource().MatchString(answer)
}
