package forge

// Permission is access to repositories that the App asks for.
type Permission struct {
	Name, Level string // as GitHub's API spells them
	For         string // completes "to …"
}

// Permissions are all that the App uses.
var Permissions = []Permission{
	{"metadata", "read", "see who may give commands"},
	{"contents", "write", "read history, and commit records to a branch"},
	{"pull_requests", "write", "comment on pull requests, and open the one with the records"},
	{"issues", "write", "hear commands, and keep the Decision log issue"},
	{"checks", "write", "warn when a change contradicts a record"},
}

// Subscriptions are the webhook events that the App asks for. Those about
// installations come unasked.
var Subscriptions = []string{"issue_comment", "pull_request", "push", "repository"}
