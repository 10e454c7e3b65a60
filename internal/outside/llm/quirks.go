package llm

// quirks are the ways in which a server needs a request to differ from the
// usual one. No one form suits every server, so they are learned from its replies.
type quirks uint8

const (
	// newLimitField sends max_completion_tokens. OpenAI's reasoning models refuse
	// max_tokens, Ollama reads nothing else, and Gemini refuses the two together.
	newLimitField quirks = 1 << iota
	noTemperature
	// noSchemaField asks only for JSON, and puts the schema in the instructions.
	noSchemaField
	// roomToThink raises the limit on the reply's tokens.
	roomToThink
	// noThinking asks for no thinking, unless noEffortField says that the server refuses the request.
	noThinking
	noEffortField
)

func (q quirks) with(more quirks) quirks { return q | more }

func (q quirks) has(one quirks) bool { return q&one != 0 }
