package mcpserver

import (
	"context"
	"errors"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"adrbot/app"
	"adrbot/internal/text/prose"
)

// logInput has no field for a reason, a context or a consequence in the agent's
// words, and the schema that is derived from it refuses any other field.
type logInput struct {
	Title    string   `json:"title" jsonschema:"the decision as a short statement, with no reason: Use pgx"`
	Chosen   string   `json:"chosen" jsonschema:"the name of the option that won: pgx"`
	Rejected []string `json:"rejected" jsonschema:"the names of the options that were weighed and lost; at least one"`
	Paths    []string `json:"paths,omitempty" jsonschema:"the folders, files or globs that the decision governs, from the repository's root"`
	Distinct bool     `json:"distinct,omitempty" jsonschema:"write it although it looks like an existing record"`
	quote
}

type logged struct {
	Path    string `json:"path"`
	Summary string `json:"summary"`
	Reason  string `json:"reason,omitempty"`
	Note    string `json:"note"`
}

// question names our one request for input, and reasonField and confirmField are its form's.
const question, reasonField, confirmField = "why", "reason", "confirm"

// logDecision runs twice when it asks the person: the client calls it again with their reply.
func (c Checkout) logDecision(ctx context.Context, request *mcp.CallToolRequest, in logInput) (*mcp.CallToolResult, *logged, error) {
	local, err := c.Open(ctx)
	if err != nil {
		return nil, nil, briefly(err)
	}
	proposal := app.Proposal{
		Title: in.Title, Chosen: in.Chosen, Rejected: in.Rejected, Paths: in.Paths, Distinct: in.Distinct,
		Quote: in.Quote, File: in.File, Commit: in.Commit, CanAsk: showsForms(request.ClientCapabilities()),
	}
	if reply, found := request.Params.InputResponses[question].(*mcp.ElicitResult); found && proposal.CanAsk {
		if reply.Action == "cancel" {
			return nil, nil, errors.New("not written: the person cancelled it")
		}
		proposal.Reply = readReply(reply)
	}
	proposed, err := local.Propose(ctx, proposal)
	if err != nil {
		return nil, nil, briefly(fmt.Errorf("not written: %s", prose.Flatten(err.Error())))
	}
	if proposed.Question != "" {
		return &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{question: form(proposed)}}, nil, nil
	}
	out := &logged{Path: proposed.Path, Summary: proposed.Summary, Reason: clip(proposed.Reason, maxReason), Note: "It is in the work tree, for the person to review and commit."}
	if proposed.Reason == "" {
		out.Note += " It says that its reason was not stated. Do not edit one in: only the person can."
	}
	if proposed.Reason == "" && in.Commit != "" {
		out.Note += " The commit's words are cited, but nobody confirmed them as the reason."
	}
	return nil, out, nil
}

// showsForms reports whether a client can ask its user. One that names no mode has forms.
func showsForms(client *mcp.ClientCapabilities) bool {
	return client != nil && client.Elicitation != nil && (client.Elicitation.Form != nil || client.Elicitation.URL == nil)
}

// form asks the person for the reason. No field has a default, so no words are put in their mouth.
func form(proposed app.Proposed) *mcp.ElicitParams {
	fields := map[string]any{reasonField: map[string]any{
		"type": "string", "title": "The reason", "description": "In your own words. Left empty, it is recorded as not stated.",
	}}
	if proposed.Unconfirmed != "" {
		fields[confirmField] = map[string]any{"type": "boolean", "title": "The commit's words are the reason"}
	}
	return &mcp.ElicitParams{Mode: "form", Message: proposed.Question, RequestedSchema: map[string]any{"type": "object", "properties": fields}}
}

func readReply(result *mcp.ElicitResult) *app.Reply {
	if result.Action != "accept" {
		return &app.Reply{}
	}
	reason, _ := result.Content[reasonField].(string)
	confirmed, _ := result.Content[confirmField].(bool)
	return &app.Reply{Answered: true, Confirmed: confirmed, Reason: reason}
}
