// Package render keeps the names that it was released with. The code behind them
// is in [records], which writes records from templates, and in [chat], which
// writes adrbot's side of a conversation. New code imports those packages.
package render

import (
	"adrbot/internal/conversation/chat"
	"adrbot/internal/outside/forge"
	"adrbot/internal/text/files"
	"adrbot/render/records"
)

type (
	// Folder is [records.Folder].
	Folder = records.Folder
	// Position is [records.Position].
	Position = records.Position
	// Template is [records.Template].
	Template = records.Template
	// Templates is [records.Templates].
	Templates = records.Templates
	// Page is [chat.Page].
	Page = chat.Page
)

const (
	// IssueBody is [chat.IssueBody].
	IssueBody = chat.IssueBody
	// Shipped is [chat.Shipped].
	Shipped = chat.Shipped
)

// LoadTemplates calls [records.LoadTemplates].
func LoadTemplates(tree files.Tree, folder Folder) (*Templates, error) {
	return records.LoadTemplates(tree, folder)
}

// Pushed calls [chat.Pushed].
func Pushed(by forge.User) string { return chat.Pushed(by) }

// Unread calls [chat.Unread].
func Unread(by forge.User, warnings []string) string { return chat.Unread(by, warnings) }

// TickedBy calls [chat.TickedBy].
func TickedBy(by forge.User, commands []string) string { return chat.TickedBy(by, commands) }

// BadConfig calls [chat.BadConfig].
func BadConfig(problem error, haveEarlier bool) string { return chat.BadConfig(problem, haveEarlier) }

// Failure calls [chat.Failure].
func Failure(cause error) string { return chat.Failure(cause) }
